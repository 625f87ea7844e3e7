// The flags of `serve` that turn analytics on.
import { type Command, InvalidArgumentError } from 'commander';
import { readFile } from '../base/files/index.ts';
import { decodeText } from '../base/text/index.ts';
import type { AnalyticsSettings } from '../server/index.ts';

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
  return {
    collects: flags.analytics === true,
    script: file === undefined ? undefined : decodeText(readFile(file, MOST_SCRIPT_BYTES)),
    origins,
  };
}
