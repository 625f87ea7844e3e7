// The flags of `serve` that turn analytics on.
import { randomBytes } from 'node:crypto';
import { type Command, InvalidArgumentError } from 'commander';
import { readFile } from '../base/files/index.ts';
import { decodeText, InputError } from '../base/text/index.ts';
import type { AnalyticsSettings } from '../server/index.ts';

const KEY_VARIABLE = 'WHIRLKART_ANALYTICS_KEY';
const LEAST_KEY_CHARACTERS = 16;
const MOST_SCRIPT_BYTES = 5_000_000;

export interface AnalyticsFlags {
  readonly analytics?: boolean;
  readonly analyticsScript?: string;
  readonly analyticsOrigin?: string[];
}

/** It goes into a header, so nothing but an origin passes. */
function addOrigin(text: string, earlier: string[] = []): string[] {
  const { origin = '' } = URL.canParse(text) ? new URL(text) : {};
  if (/^https?:\/\/[\w.:[\]-]+$/.test(origin)) return [...earlier, origin];
  throw new InvalidArgumentError('Give an origin such as https://stats.example.com.');
}

export function addAnalyticsOptions(command: Command): void {
  command
    .option('--analytics', 'store the events of players who agree, and chart them')
    .option('--analytics-script <file>', 'a module of adapters for Sensors Data, PostHog or others')
    .option('--analytics-origin <url>', 'one that the script may contact (repeatable)', addOrigin);
}

export function analyticsOf(flags: AnalyticsFlags): AnalyticsSettings {
  const { analyticsScript: file, analyticsOrigin: origins = [] } = flags;
  const key = process.env[KEY_VARIABLE]?.trim() || randomBytes(18).toString('base64url');
  if (flags.analytics && key.length < LEAST_KEY_CHARACTERS)
    throw new InputError(`${KEY_VARIABLE} needs at least ${LEAST_KEY_CHARACTERS} characters`);
  return {
    key: flags.analytics ? key : undefined,
    script: file === undefined ? undefined : decodeText(readFile(file, MOST_SCRIPT_BYTES)),
    origins,
  };
}
