// The formats as JSON Schemas, for text editors and for the studio's forms.
import { z } from 'zod';
import { CONTROLLER, TEMPLATE } from '../../kit/anim/index.ts';
import { CONTENT_FORMATS } from './content.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const FORMATS = [...CONTENT_FORMATS, TEMPLATE, CONTROLLER];

export const FORMAT_NAMES: readonly string[] = FORMATS.map(({ name }) => name);

/**
 * Describes a format as it is written, so a key that has a default is optional. A list of one entry
 * must have its brackets in this schema.
 */
export function jsonSchemaOf(formatName: string): JsonSchema {
  const { schema } = FORMATS[FORMAT_NAMES.indexOf(formatName)];
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
}

/**
 * Writes the schema for text editors, which also allows a `$schema` key and lists of one entry
 * without brackets.
 */
export function formatSchemaFile(formatName: string): string {
  const schema = jsonSchemaOf(formatName);
  const properties = { $schema: { type: 'string' }, ...schema.properties };
  const unbracket = (_: string, part: JsonSchema | null): unknown => {
    if (!part?.mayBeOne) return part;
    const { mayBeOne: _mark, ...list } = part;
    return { anyOf: [list.items, list] };
  };
  return `${JSON.stringify({ title: formatName, ...schema, properties }, unbracket, 2)}\n`;
}
