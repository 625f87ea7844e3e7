// The file in which a project lists its accepted findings.
import { z } from 'zod';
import { type Format, InputError, parseVersioned, rewriteJson } from '../../../base/text/index.ts';
import { type AcceptedFinding, entryName } from './accepted.ts';

/** In the top of a mod's folder. The name is hidden, so it is never packed or installed. */
export const ACCEPTED_FILE = '.sounds-accepted.json';

const NAME = 'whirlkart-accepted-findings';
const schema = z.strictObject({
  format: z.literal(NAME),
  version: z.literal(1),
  findings: z.record(z.string(), z.int().min(1)),
});
const FORMAT: Format<z.output<typeof schema>> = { name: NAME, version: 1, schema };

export function parseAccepted(content: Uint8Array | string): AcceptedFinding[] {
  const otherKind = 'this is not a list of accepted findings; name another file';
  const { data, lineOf } = parseVersioned(content, [FORMAT], otherKind);
  return Object.entries(data.findings).map(([name, count]) => {
    const [, code, about] = /^([a-z-]+): (.*)$/s.exec(name) ?? [];
    if (code) return { code, about, count };
    const message =
      'an entry must be a code, a colon, a space and what it is about; correct or remove it';
    throw new InputError(message, { line: lineOf(['findings', name]) });
  });
}

/**
 * The file's text, with one entry a line, in an order that is the same on every system. Comments
 * in `earlier`, such as why a finding is accepted, stay with their entries.
 */
export function formatAccepted(entries: readonly AcceptedFinding[], earlier?: string): string {
  const sorted = entries
    .map((entry) => [entryName(entry), entry.count] as const)
    .sort(([first], [second]) => (first < second ? -1 : 1));
  const value = { format: NAME, version: 1, findings: Object.fromEntries(sorted) };
  const hasEntries = earlier !== undefined && parseAccepted(earlier).length > 0;
  return hasEntries ? rewriteJson(earlier, value) : `${JSON.stringify(value, null, 2)}\n`;
}
