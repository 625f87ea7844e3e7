import { dsvFormat } from 'd3-dsv';
import { InputError, lineAt } from '../../../text/index.ts';
import { checkPointCount, quoted } from '../source.ts';

const DELIMITERS = ['\t', ';', ',', '|', ' '];
const SNIFFED_CHARACTERS = 20_000;
const MAX_ROW_CHARACTERS = 100_000;
const MAX_NUMBER_CHARACTERS = 64;
const PLAIN = {
  '.': /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^[+-]?(\d+,?\d*|,\d+)(e[+-]?\d+)?$/i,
};
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/,
};

export type DecimalMark = '.' | ',';

export interface Row {
  readonly line: number;
  /** Trimmed, and without empty ones at the end. */
  readonly cells: readonly string[];
}

export function parseNumber(cell: string, mark: DecimalMark): number | undefined {
  if (cell.length > MAX_NUMBER_CHARACTERS) return undefined;
  const text = cell.replace(/^'|°$/g, '').replace(/^[−–]/, '-');
  let value = Number.NaN;
  if (PLAIN[mark].test(text)) value = Number(text.replace(',', '.'));
  else if (GROUPED[mark].test(text)) {
    value = Number(text.replace(mark === '.' ? /[^\d.-]/g : /[^\d,-]/g, '').replace(',', '.'));
  }
  return Number.isFinite(value) ? value : undefined;
}

export function isNumber(cell: string): boolean {
  return (parseNumber(cell, '.') ?? parseNumber(cell, ',')) !== undefined;
}

/** "1,234" alone could be either, so the cells that can only be read one way decide. */
export function decimalMarkOf(rows: readonly Row[], columns: readonly number[]): DecimalMark {
  const votes = { '.': 0, ',': 0 };
  let doubtful: { cell: string; line: number } | undefined;
  let hasWholeNumbers = false;
  for (const { cells, line } of rows) {
    for (const cell of columns.map((column) => cells[column] ?? '')) {
      const [withPoint, withComma] = [parseNumber(cell, '.'), parseNumber(cell, ',')];
      if (withPoint === withComma) hasWholeNumbers ||= Math.abs(withPoint ?? 0) > 0;
      else if (withComma === undefined) votes['.']++;
      else if (withPoint === undefined) votes[',']++;
      else doubtful ??= { cell, line };
    }
  }
  if (votes['.'] + votes[','] > 0) return votes[','] > votes['.'] ? ',' : '.';
  if (!doubtful?.cell.includes(',')) return '.';
  if (!hasWholeNumbers) return ',';
  throw new InputError(
    `the comma in ${quoted(doubtful.cell)} may mark decimals or thousands; save without either`,
    { line: doubtful.line },
  );
}

function splitRows(text: string, delimiter: string): Row[] {
  // A comment's own quotes must not open a cell, and a space before a quote must not hide one.
  const tidy = text
    .replace(/^#.*/gm, (comment) => comment.replaceAll('"', ''))
    .replace(/([,;]) {1,8}"/g, '$1"');
  const rows: Row[] = [];
  let line = 1;
  dsvFormat(delimiter).parseRows(tidy, (raw) => {
    const cells = raw.map((cell) => cell.trim()).filter((cell) => cell || delimiter !== ' ');
    while (cells.at(-1) === '') cells.pop();
    if (cells.length > 0) checkPointCount(rows.push({ line, cells }) - 1);
    for (const cell of raw) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    line++;
    return undefined;
  });
  return rows;
}

/** The delimiter that gives the most rows of numbers, and among those the fewest other cells. */
function delimiterOf(text: string): string {
  const head = text.slice(0, SNIFFED_CHARACTERS);
  const scores = DELIMITERS.map((delimiter) =>
    splitRows(head, delimiter).reduce((score, { cells }) => {
      const numbers = cells.filter(isNumber).length;
      return numbers < 2 ? score : score + 1 + 0.1 * (numbers / cells.length);
    }, 0),
  );
  // Decimal commas also split into numbers, so the rarer delimiters win a near tie.
  const best = Math.max(...scores);
  return DELIMITERS[scores.findIndex((score) => score >= best * 0.9)];
}

/** The rows that are not blank, whichever delimiter the file has. */
export function readTable(text: string): Row[] {
  const longRow = text.search(new RegExp(`^[^\\n]{${MAX_ROW_CHARACTERS}}`, 'm'));
  if (longRow !== -1) {
    throw new InputError(
      `this row has over ${MAX_ROW_CHARACTERS} characters; give one point a row`,
      {
        line: lineAt(text, longRow),
      },
    );
  }
  const rows = splitRows(text, delimiterOf(text));
  const last = rows.at(-1);
  if (last?.cells.at(-1)?.includes('\n') && !/"[\s,;|]*$/.test(text.slice(-200))) {
    throw new InputError('a quote is opened and never closed; remove it', { line: last.line });
  }
  return rows;
}
