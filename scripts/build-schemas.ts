// Writes each format's JSON Schema into dist/schemas/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { FORMAT_NAMES, formatSchemaFile } from '../src/game/content/index.ts';

const folder = new URL('../dist/schemas/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const name of FORMAT_NAMES)
  writeFileSync(new URL(`${name.replace('whirlkart-', '')}.json`, folder), formatSchemaFile(name));
