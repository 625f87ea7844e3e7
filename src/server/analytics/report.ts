// The charts on the host's page. Each chart is also a table.
import { groupBy } from '../../base/math/index.ts';
import type { Content } from '../../game/content/index.ts';
import { freeRoam, lapRace } from '../../game/modes/index.ts';
import type { Figures, RaceGroup, RaceOutcome } from './figures.ts';
import { meanSeconds, type RaceTally, tallyRaces, tallySteps } from './tallies.ts';

export const PERIODS_DAYS = [1, 7, 30, 180];
const ERRORS_SHOWN = 20;

interface Column<Row> {
  readonly heading: string;
  figure(row: Row): number | undefined;
  /** What a full bar stands for, if not the column's largest figure. */
  readonly full?: number;
}

const asText = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function chart<Row extends { label: string }>(
  caption: string,
  rows: readonly Row[],
  columns: readonly Column<Row>[],
): string {
  if (rows.length === 0) return '<p>Nothing yet.</p>';
  const fulls = columns.map(
    (column) => column.full ?? Math.max(...rows.map((row) => column.figure(row) ?? 0)),
  );
  const cell = (row: Row, column: Column<Row>, full: number): string => {
    const figure = column.figure(row);
    if (figure === undefined) return '<td>–</td>';
    const share = Math.min(100, Math.round((100 * figure) / (full || 1)));
    return `<td><span style="--share:${share}%">${Math.round(figure)}</span></td>`;
  };
  const headings = columns.map(({ heading }) => `<th scope="col">${heading}</th>`).join('');
  const lines = rows.map(
    (row) =>
      `<tr><th scope="row">${asText(row.label)}</th>${columns.map((each, index) => cell(row, each, fulls[index])).join('')}</tr>`,
  );
  return `<table><caption>${asText(caption)}</caption><thead><tr><td></td>${headings}</tr></thead>
<tbody>${lines.join('\n')}</tbody></table>`;
}

function funnels(figures: Figures): string {
  const chapters = [...new Set(figures.steps.map(({ chapter }) => chapter))]
    .map((chapter) => ({ chapter, rows: tallySteps(figures, chapter) }))
    .toSorted(
      (first, second) =>
        second.rows[0].reached - first.rows[0].reached ||
        first.chapter.localeCompare(second.chapter),
    );
  const charts = chapters.map(({ chapter, rows }) => {
    const full = rows[0].reached;
    return chart(chapter, rows, [
      { heading: 'Players who reached it', figure: ({ reached }) => reached },
      { heading: 'Finished it', full, figure: ({ done }) => done },
      { heading: 'Skipped from here', full, figure: ({ skipped }) => skipped },
      { heading: 'Let off by a fault', full, figure: ({ released }) => released },
      { heading: 'Left here', full, figure: ({ shown }) => shown },
    ]);
  });
  return charts.join('\n') || '<p>Nothing yet.</p>';
}

interface RaceRow extends RaceTally {
  readonly label: string;
  readonly groups: readonly RaceGroup[];
}

/** A free roam without a time limit cannot be finished, so leaving it is not quitting. */
const isEndless = ({ mode, rules, options }: RaceGroup): boolean =>
  (rules || mode) === freeRoam.id && options === '';

/** Gives such as "cup, trial, laps 3, fast class". Only races of one kind have times that can be compared. */
function kindOf({ mode, rules, options, speedClass, mirror }: RaceGroup): string {
  const isImplied = rules === mode || rules === lapRace.id;
  const words = [mode, isImplied ? '' : rules, ...options.replaceAll('=', ' ').split(',')];
  if (speedClass && speedClass !== 'normal') words.push(`${speedClass} class`);
  if (mirror) words.push('mirror');
  return words.filter((word) => word !== '').join(', ');
}

function outcomeColumns(rows: readonly RaceRow[]): Column<RaceRow>[] {
  const full = Math.max(...rows.map(({ started }) => started));
  return [
    { heading: 'Started', figure: ({ started }) => started },
    { heading: 'Finished', full, figure: ({ finished }) => finished },
    { heading: 'Quit', full, figure: ({ quit }) => quit },
    { heading: 'Out of time', full, figure: ({ outOfTime }) => outOfTime },
    { heading: 'End not heard', full, figure: ({ unknown }) => unknown },
  ];
}

function trackCharts({ races, frameRates }: Figures, content: Content): string {
  const nameOf = ({ track }: RaceGroup): string =>
    content.tracks.find(({ id }) => id === track)?.name ?? track;
  const rowsOf = (all: readonly RaceGroup[], kind: (group: RaceGroup) => string): RaceRow[] =>
    [...groupBy(all, (group) => `${group.track} ${kind(group)}`).values()]
      .map((groups) => ({
        ...tallyRaces(groups),
        label: [nameOf(groups[0]), kind(groups[0])].filter((part) => part !== '').join(': '),
        groups,
      }))
      .toSorted((first, second) => first.label.localeCompare(second.label));
  const mostStarted = (rows: readonly RaceRow[]): RaceRow[] =>
    rows.toSorted((first, second) => second.started - first.started);
  const seconds = (heading: string, ...outcomes: RaceOutcome[]): Column<RaceRow> => ({
    heading,
    figure: ({ groups }) => meanSeconds(groups, ...outcomes),
  });
  const frameRate: Column<RaceRow> = {
    heading: 'Mean frames a second',
    full: 60,
    figure: ({ groups }) => frameRates.find(({ subject }) => subject === groups[0].track)?.mean,
  };
  const withEnd = races.filter((group) => !isEndless(group));
  const tracks = mostStarted(rowsOf(withEnd, () => ''));
  const kinds = rowsOf(withEnd, kindOf);
  const roams = mostStarted(rowsOf(races.filter(isEndless), () => ''));
  const charts = [
    tracks.length > 0 && chart('Races', tracks, [...outcomeColumns(tracks), frameRate]),
    kinds.length > 0 &&
      chart('Races of each kind', kinds, [
        ...outcomeColumns(kinds),
        seconds('Mean seconds to finish', 'finished'),
        seconds('Mean seconds to quit', 'quit'),
      ]),
    roams.length > 0 &&
      chart('Free roam', roams, [
        { heading: 'Visits', figure: ({ started }) => started },
        seconds('Mean seconds', 'finished', 'quit'),
        frameRate,
      ]),
  ];
  return charts.filter(Boolean).join('\n') || '<p>Nothing yet.</p>';
}

function errorChart({ errors }: Figures): string {
  const rows = errors.slice(0, ERRORS_SHOWN).map((group) => ({ ...group, label: group.subject }));
  const caption = `The commonest${rows.length < errors.length ? ` ${rows.length} of ${errors.length}` : ''}`;
  return chart(caption, rows, [
    { heading: 'Page loads that had it', figure: ({ events }) => events },
    { heading: 'Players', figure: ({ visitors }) => visitors },
  ]);
}

function allCharts(figures: Figures, content: Content): string {
  const warning = '<p>There are too many kinds of event to chart, so the rarest are left out.</p>';
  return `${figures.isCut ? warning : ''}<h2>Tracks</h2>${trackCharts(figures, content)}
<h2>Tutorial funnel</h2>${funnels(figures)}
<h2>Errors</h2>${errorChart(figures)}`;
}

export function reportPage(figures: Figures, content: Content, days: number): string {
  const links = PERIODS_DAYS.map((period) => {
    const label = period === 1 ? 'Today' : `${period} days`;
    return `<a href="?days=${period}"${period === days ? ' aria-current="page"' : ''}>${label}</a>`;
  });
  return `<h2>Charts</h2><nav aria-label="Periods">${links.join('')}</nav>
<p>Only players who agreed are counted. Days are in UTC.</p>
${allCharts(figures, content)}`;
}
