// A check as a project sees it, beside the findings that it has accepted.
import { groupBy, totalsBy } from '../../../base/math/index.ts';
import type { FileSource } from '../source.ts';
import { type AcceptedFinding, entryName } from './accepted.ts';
import { auditBank, type CheckOptions, guessTarget, type Target, toReport } from './check.ts';
import type { BankInSetting, Finding } from './finding.ts';

export interface ReviewOptions extends CheckOptions {
  /** Codes. Findings and accepted entries of other kinds are left alone. */
  readonly only?: readonly string[] | undefined;
}

export interface Review {
  readonly target: Target;
  readonly problems: readonly Finding[];
  /** Accepted entries that no longer occur, or not as often. Each has the count that is spare. */
  readonly stale: readonly AcceptedFinding[];
}

const isAmong = ({ only }: ReviewOptions, { code }: Pick<Finding, 'code'>): boolean =>
  only?.includes(code) ?? true;

export function reviewBank(loaded: BankInSetting, options: ReviewOptions = {}): Review {
  const { target = guessTarget(loaded), accepted = [] } = options;
  const found = auditBank(loaded, { target, accepted }).found.filter((it) => isAmong(options, it));
  const counts = totalsBy(found, entryName, () => 1);
  const stale = accepted
    .map((entry) => ({ ...entry, count: entry.count - (counts.get(entryName(entry)) ?? 0) }))
    .filter((entry) => isAmong(options, entry) && entry.count > 0);
  return { target, problems: toReport(found), stale };
}

/**
 * The list once today's errors and warnings are accepted, without the entries that no longer occur.
 * A note fails no check, so it is added only where `only` asks for its kind.
 */
export function planAcceptance(
  loaded: BankInSetting,
  options: ReviewOptions = {},
): AcceptedFinding[] {
  const { accepted = [], only } = options;
  const isWanted = ({ severity, needsBase, accepted }: Finding): boolean =>
    accepted || severity !== 'note' || (only !== undefined && !needsBase);
  const wanted = auditBank(loaded, options).found.filter(
    (it) => isAmong(options, it) && isWanted(it),
  );
  return [
    ...accepted.filter((entry) => !isAmong(options, entry)),
    ...[...groupBy(wanted, entryName).values()].map((all) => ({
      code: all[0].code,
      about: all[0].about,
      count: all.length,
    })),
  ];
}

/** Whether a check with these findings passes. Strictly, a warning fails it too. */
export function passes(problems: readonly Finding[], isStrict = false): boolean {
  return problems.every(
    ({ severity, accepted }) =>
      accepted || severity === 'note' || (severity === 'warning' && !isStrict),
  );
}

/** The folder or the archive that the mod itself is, apart from any base game. */
export function modLayerOf({ files, loadBase }: BankInSetting): FileSource | undefined {
  const games = new Set(loadBase?.().files.layers.map(({ name }) => name));
  return files.layers.find(({ name }) => !games.has(name));
}
