// The findings that a project knows of, so that only new ones fail its check.
import { totalsBy } from '../../../base/math/index.ts';
import type { Finding } from './finding.ts';

/** A fault that occurs more often than `count` is new. */
export interface AcceptedFinding extends Pick<Finding, 'code' | 'about'> {
  readonly count: number;
}

export const entryName = ({ code, about }: Pick<Finding, 'code' | 'about'>): string =>
  `${code}: ${about}`;

/** Returns a function that says whether a finding is among `entries`, and counts it off. */
export function acceptanceTest(
  entries: readonly AcceptedFinding[],
): (finding: Pick<Finding, 'code' | 'about'>) => boolean {
  const left = totalsBy(entries, entryName, ({ count }) => count);
  return (finding) => {
    const count = left.get(entryName(finding)) ?? 0;
    if (count > 0) left.set(entryName(finding), count - 1);
    return count > 0;
  };
}
