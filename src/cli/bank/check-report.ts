// The report of `sounds check`, for people.
import { sumOf } from '../../base/math/index.ts';
import {
  type BankInSetting,
  counted,
  describeTotals,
  entryName,
  type FileSystem,
  groupProblems,
  type ProblemGroup,
  type RepeatedProblem,
  type Review,
} from '../../kit/ta/index.ts';
import { print } from '../output.ts';
import { describeSpot } from './describe.ts';

/** How many different messages of a kind, and how many places of a message, a short report shows. */
const SHOWN = { error: 20, warning: 12, note: 3, places: 6, placesOfMany: 2, stale: 5 } as const;
/** Two screens. Where a report would be longer, its notes shrink to their headings. */
const ROOM = { rows: 48, columns: 80 } as const;
const ASIDE = { open: '', 'needs-base': 'needs --base, ', accepted: 'accepted ' } as const;

const rowsOf = (lines: readonly string[]): number =>
  sumOf(lines, (line) => Math.max(1, Math.ceil(line.length / ROOM.columns)));

function heading({ standing, severity, title, count, code }: ProblemGroup): string {
  return `${ASIDE[standing]}${severity}: ${title} (${count.toLocaleString('en-GB')}) [${code}]`;
}

function wholeGroup(group: ProblemGroup, files: FileSystem): string[] {
  return [
    heading(group),
    ...group.entries.flatMap(({ message, places }) => [
      `  ${message}`,
      ...places.map((place) => `      ${describeSpot(place, files)}`),
    ]),
  ];
}

function shortEntry(
  { message, brief = message, places }: RepeatedProblem,
  files: FileSystem,
): string[] {
  const shown = places.length > SHOWN.places ? places.slice(0, SHOWN.placesOfMany) : places;
  const rest = places.length - shown.length;
  const list =
    shown.map((place) => describeSpot(place, files)).join(', ') +
    (rest > 0 ? ` and ${rest} more` : '');
  const [together, apart] = [[`  ${list}: ${brief}`], [`  ${brief}`, `      ${list}`]];
  return rowsOf(together) < rowsOf(apart) ? together : apart;
}

function shortGroup(group: ProblemGroup, files: FileSystem): string[] {
  const shown = group.entries.slice(0, SHOWN[group.severity]);
  const rest = group.entries.length - shown.length;
  return [
    heading(group),
    ...shown.flatMap((entry) => shortEntry(entry, files)),
    ...(rest > 0 ? [`  and ${rest} more like these`] : []),
  ];
}

function staleLines({ stale }: Review, showsAll: boolean): string[] {
  if (stale.length === 0) return [];
  const shown = showsAll ? stale : stale.slice(0, SHOWN.stale);
  const rest = stale.length - shown.length;
  const count = sumOf(stale, (entry) => entry.count);
  return [
    `${counted(count, 'accepted finding no longer occurs', 'accepted findings no longer occur')}; --accept brings the list up to date`,
    ...shown.map((entry) => `  ${entryName(entry)}`),
    ...(rest > 0 ? [`  and ${rest} more`] : []),
  ];
}

function summary(
  { bank, loadBase }: BankInSetting,
  { target, problems }: Review,
  isCut: boolean,
): string[] {
  const contents = [
    counted(bank.data.units.length, 'unit'),
    counted(bank.data.categories.length, 'category', 'categories'),
    counted(bank.data.weapons.length, 'weapon'),
    counted(bank.data.interfaceSounds.length, 'interface sound'),
  ];
  return [
    `Checked for ${target === 'ta' ? 'TA' : 'Whirlkart'}: ${contents.join(', ')}.`,
    ...(loadBase ? ["The base game's own faults, and copies of them, are left out."] : []),
    `${describeTotals(problems)}.${isCut ? ' --all or --only CODE shows more.' : ''}`,
  ];
}

export function printReport(loaded: BankInSetting, review: Review, showsAll: boolean): void {
  const { files } = loaded;
  const all = groupProblems(review.problems);
  const needsBase = all.filter(({ code }) => code === 'needs-base');
  const groups = all.filter(
    ({ code, standing }) => code !== 'needs-base' && (showsAll || standing === 'open'),
  );
  const isCutShort = ({ standing, severity, entries }: ProblemGroup): boolean =>
    standing !== 'open' ||
    entries.length > SHOWN[severity] ||
    entries.some(({ places }) => places.length > SHOWN.places);
  const blocks = groups.map((group) => (showsAll ? wholeGroup : shortGroup)(group, files));
  let isCut = !showsAll && all.some(isCutShort);
  const lines = (): string[] =>
    [
      ...blocks,
      needsBase.map(({ entries, code }) => `note: ${entries[0].message} [${code}]`),
      staleLines(review, showsAll),
      summary(loaded, review, isCut),
    ]
      .filter((block) => block.length > 0)
      .flatMap((block, index, kept) =>
        index > 0 && (kept[index - 1].length > 1 || !blocks.includes(block))
          ? ['', ...block]
          : block,
      );
  for (let at = groups.length - 1; !showsAll && groups[at]?.severity === 'note'; at--) {
    if (rowsOf(lines()) <= ROOM.rows) break;
    blocks[at] = [heading(groups[at])];
    isCut = true;
  }
  print(lines().join('\n'));
}
