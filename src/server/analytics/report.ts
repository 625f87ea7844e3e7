// The charts on the host's page. Each chart is also a table.
import type { Content } from '../../game/content/index.ts';
import type { GameEvents } from '../../game/net/index.ts';
import type { Group } from './figures.ts';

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
  const cell = (row: Row, column: Column<Row>): string => {
    const figure = column.figure(row);
    if (figure === undefined) return '<td>–</td>';
    const full = column.full ?? Math.max(...rows.map((each) => column.figure(each) ?? 0));
    const share = Math.min(100, Math.round((100 * figure) / (full || 1)));
    return `<td><span style="--share:${share}%">${Math.round(figure)}</span></td>`;
  };
  const headings = columns.map(({ heading }) => `<th scope="col">${heading}</th>`).join('');
  const lines = rows.map(
    (row) =>
      `<tr><th scope="row">${asText(row.label)}</th>${columns.map((each) => cell(row, each)).join('')}</tr>`,
  );
  return `<table><caption>${asText(caption)}</caption><thead><tr><td></td>${headings}</tr></thead>
<tbody>${lines.join('\n')}</tbody></table>`;
}

function funnels(steps: readonly Group[]): string {
  const shown = steps.filter(({ outcome }) => outcome === 'shown');
  const charts = [...new Set(shown.map(({ subject }) => subject))].map((chapter) => {
    const rows = shown
      .filter(({ subject }) => subject === chapter)
      .toSorted((first, second) => first.mean - second.mean)
      .map(({ step, visitors }) => ({ label: step, visitors }));
    const full = Math.max(...rows.map(({ visitors }) => visitors));
    const column = (heading: string, wanted: string): Column<{ label: string }> => ({
      heading,
      full,
      figure: ({ label }) =>
        steps.find(
          (each) => each.subject === chapter && each.step === label && each.outcome === wanted,
        )?.visitors ?? 0,
    });
    const columns = [
      column('Players who reached it', 'shown'),
      column('Finished it', 'done'),
      column('Skipped from here', 'skipped'),
    ];
    return chart(chapter, rows, columns);
  });
  return charts.join('\n') || '<p>Nothing yet.</p>';
}

export type Figures = Record<keyof GameEvents, readonly Group[]>;

function trackChart(figures: Figures, content: Content): string {
  const rows = figures.race_start.map(({ subject }) => ({
    id: subject,
    label: content.tracks.find(({ id }) => id === subject)?.name ?? subject,
  }));
  const of = (name: keyof Figures, { id }: { id: string }): Group | undefined =>
    figures[name].find(({ subject }) => subject === id);
  const full = figures.race_start[0]?.events;
  return chart('Races', rows, [
    { heading: 'Started', figure: (row) => of('race_start', row)?.events },
    { heading: 'Finished', full, figure: (row) => of('race_finish', row)?.events ?? 0 },
    { heading: 'Quit', full, figure: (row) => of('race_quit', row)?.events ?? 0 },
    { heading: 'Mean seconds to finish', figure: (row) => of('race_finish', row)?.mean },
    { heading: 'Mean seconds to quit', figure: (row) => of('race_quit', row)?.mean },
    { heading: 'Mean frames a second', full: 60, figure: (row) => of('frame_rate', row)?.mean },
  ]);
}

export function reportPage(figures: Figures, content: Content, days: number): string {
  const links = PERIODS_DAYS.map((period) => {
    const label = period === 1 ? 'Today' : `${period} days`;
    return `<a href="?days=${period}"${period === days ? ' aria-current="page"' : ''}>${label}</a>`;
  });
  const errors = figures.error.slice(0, ERRORS_SHOWN).map((it) => ({ ...it, label: it.subject }));
  const errorChart = chart('The commonest', errors, [
    { heading: 'Times', figure: ({ events }) => events },
    { heading: 'Players', figure: ({ visitors }) => visitors },
  ]);
  return `<h2>Charts</h2><nav aria-label="Periods">${links.join('')}</nav>
<p>Only players who agreed are counted. Days are in UTC.</p>
<h2>Tracks</h2>${trackChart(figures, content)}
<h2>Tutorial funnel</h2>${funnels(figures.tutorial_step)}
<h2>Errors</h2>${errorChart}`;
}
