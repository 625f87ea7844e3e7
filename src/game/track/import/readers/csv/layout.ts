// Finds a CSV file's delimiter, its header, and the row at which its data starts.
import { InputError } from '../../../../../base/text/index.ts';
import { checkPointCount } from '../../source.ts';
import { FORMATS } from '../foreign.ts';
import { type Columns, findColumns, namesAngle, namesMotion } from './columns.ts';
import { guessNames, MAX_COLUMNS_GUESSED } from './guess-columns.ts';
import { MOTION_ONLY } from './motion.ts';
import { isNumber, isValue } from './numbers.ts';
import { checkQuotesClose, eachRow, type Row } from './table.ts';

const DELIMITERS = ['\t', ';', ',', '|', ' '];
const SNIFFED = { characters: 200_000, rows: 1000 };
const MAX_HEADER_COLUMNS = 2000;
const SPREADSHEET_ERROR = /^#(N\/A|NV|[\p{Lu}/0]+[!?]|#{2,})$/u;

export interface Layout {
  readonly delimiter: string;
  /** Best first. */
  readonly readings: readonly Columns[];
  readonly header?: Header | undefined;
  readonly firstDataLine: number;
  readonly notes: readonly string[];
}

interface Header {
  readonly names: readonly string[];
  readonly line: number;
}

/** The start of a file, as one delimiter splits it. */
interface Sample {
  readonly delimiter: string;
  readonly header: Header | undefined;
  /** Those under the header, if there is one. */
  readonly rows: readonly Row[];
}

export const isComment = ({ cells }: Row): boolean =>
  /^(#|\/\/|%)/.test(cells[0]) && !(SPREADSHEET_ERROR.test(cells[0]) && cells.some(isNumber));
const valuesIn = (row: Row): number => (isComment(row) ? 0 : row.cells.filter(isValue).length);

/** A `#` before the first name is a cell of its own where spaces are the delimiter. */
function namesIn({ cells }: Row, dataColumns: number): readonly string[] {
  const names = cells.slice(0, MAX_HEADER_COLUMNS);
  const ownCells = names[0] === '#' && names.length > dataColumns ? names.slice(1) : names;
  // A spreadsheet keeps a comment's own delimiter when it saves the numbers with another.
  return ownCells.length === 1 ? ownCells[0].split(/[,;\t]/, MAX_HEADER_COLUMNS) : ownCells;
}

/** A preamble may have a small table of its own, so the header is the one with the most rows. */
function sampleOf(head: string, delimiter: string): Sample {
  const rows: Row[] = [];
  eachRow(head, delimiter, (row) => rows.length < SNIFFED.rows && rows.push(row));
  const values = rows.map(valuesIn);
  const dataColumns = rows[values.findLastIndex((count) => count >= 2)]?.cells.length ?? 0;
  const headers: (Header & { index: number; dataRows: number })[] = [];
  for (const [index, row] of rows.entries()) {
    const [names, last] = [namesIn(row, dataColumns), headers.at(-1)];
    const isHeader =
      values[index] <= Math.max(1, names.length / 4) && findColumns(names).length > 0;
    if (isHeader && names.join() !== last?.names.join()) {
      headers.push({ names, line: row.line, index, dataRows: 0 });
    } else if (last && values[index] > 0) last.dataRows++;
  }
  const header = headers.sort((a, b) => b.dataRows - a.dataRows).at(0);
  return { delimiter, header, rows: rows.slice(header ? header.index + 1 : 0) };
}

/** The delimiter that gives the most rows of numbers, and among those the fewest other cells. */
function bestSample(text: string): Sample {
  const head = text.slice(0, SNIFFED.characters);
  const samples = DELIMITERS.map((delimiter) => sampleOf(head, delimiter));
  const scoreOf = ({ header, rows }: Sample): number =>
    rows.reduce((score, row) => {
      const values = valuesIn(row);
      // Before the first fix, a row may hold only its time.
      const weight = values >= 2 ? 1 : header && values === 1 ? 0.01 : 0;
      return score + weight * (1 + 0.1 * (values / row.cells.length));
    }, 0);
  // Under a header, the numbers in a long preamble have no say.
  const headed = samples.filter((sample) => sample.header && scoreOf(sample) >= 3);
  const rivals = headed.length > 0 ? headed : samples;
  const scores = rivals.map(scoreOf);
  // Decimal commas also split into numbers, so the rarer delimiters win a near tie.
  const best = Math.max(...scores);
  return rivals[scores.findIndex((score) => score >= best * 0.9)];
}

/** Loggers put rows of units and of sources under the names, and AiM numbers its channels. */
function isSubheading(row: Row): boolean {
  const isNumbering = row.cells.every((cell, index) => cell === (index === 0 ? '' : `${index}`));
  return valuesIn(row) === 0 || (isNumbering && row.cells.length > 3);
}

function headedLayout({ delimiter, rows }: Sample, header: Header): Layout {
  const subheadings = rows.slice(
    0,
    Math.max(
      0,
      rows.findIndex((row) => !isSubheading(row)),
    ),
  );
  const isOwnRow = ({ cells }: Row): boolean => cells.join() !== header.names.join();
  const units = subheadings.find((row) => !isComment(row) && isOwnRow(row));
  const readings = findColumns(header.names, units?.cells);
  if (readings.length === 0) throw new InputError(MOTION_ONLY, { line: header.line });
  const firstDataLine = (subheadings.at(-1) ?? header).line + 1;
  return { delimiter, readings, header, firstDataLine, notes: [] };
}

function guessedLayout(text: string, delimiter: string, firstDataLine: number): Layout {
  const rows: Row[] = [];
  eachRow(text, delimiter, (row) => {
    if (row.line < firstDataLine || isComment(row)) return;
    checkPointCount(rows.push({ ...row, cells: row.cells.slice(0, MAX_COLUMNS_GUESSED) }));
  });
  checkQuotesClose(text, rows[rows.length - 1]);
  const names = guessNames(rows);
  const notes = [
    `No header names the columns, so they were read as ${names}; --columns sets them.`,
  ];
  return { delimiter, readings: findColumns(names), firstDataLine, notes };
}

export function layoutOf(text: string, givenNames: readonly string[] | undefined): Layout {
  const sample = bestSample(text);
  const { delimiter, header, rows } = sample;
  const headed = header && !givenNames && rows.some((row) => valuesIn(row) > 0);
  if (headed) return headedLayout(sample, header);
  if (header && rows.length === 0) {
    throw new InputError('there are no rows under the header; add the points');
  }
  const firstData = rows.findIndex((row) => valuesIn(row) >= 2 && !isSubheading(row));
  if (firstData === -1) {
    throw new InputError(`there are no rows of numbers; give a lap in ${FORMATS}`);
  }
  const firstDataLine = rows[firstData].line;
  if (givenNames) {
    const readings = findColumns(givenNames);
    if (readings.length > 0) return { delimiter, readings, firstDataLine, notes: [] };
    throw new InputError('--columns names no position; include x,y or lat,lon');
  }
  const sensors = rows.slice(0, firstData).find(({ cells }) => namesMotion(cells));
  if (sensors) throw new InputError(MOTION_ONLY, { line: sensors.line });
  const above = rows[firstData - 1];
  if (above?.cells.length === rows[firstData].cells.length && namesAngle(above.cells)) {
    throw new InputError(
      'the header names only one of latitude and longitude; add the other, or give --columns',
      { line: above.line },
    );
  }
  return guessedLayout(text, delimiter, firstDataLine);
}
