import { dsvFormat } from 'd3-dsv';
import { InputError, lineAt } from '../../../../../base/text/index.ts';

const MAX_ROW_CHARACTERS = 100_000;

export interface Row {
  readonly line: number;
  /** Trimmed, and without empty ones at the end. */
  readonly cells: readonly string[];
}

export function checkRowLengths(text: string): void {
  for (let [start, line] = [0, 1]; start < text.length; line++) {
    const found = text.indexOf('\n', start);
    const end = found === -1 ? text.length : found;
    if (end - start >= MAX_ROW_CHARACTERS) {
      const message = `this row has over ${MAX_ROW_CHARACTERS} characters; give one point a row`;
      throw new InputError(message, { line });
    }
    start = end + 1;
  }
}

/** Mends the quotes that would hide cells from a parser that follows the standard. */
export function tidyQuotes(text: string): string {
  return (
    text
      .replace(/^#.*/gm, (comment) => comment.replaceAll('"', ''))
      .replace(/([,;]) {1,8}"/g, '$1"')
      // RaceCapture heads each column "Name"|"unit"|least|most|rate.
      .replace(/^"Interval"\|"ms"\|.*/, (header) => header.replace(/"\|"([^"]*)"[^,]*/g, ' ($1)"'))
  );
}

/** Visits the rows that are not blank, and keeps none, since a log has many cells of no use. */
export function eachRow(text: string, delimiter: string, visit: (row: Row) => void): void {
  const hasQuotes = text.includes('"');
  let line = 1;
  dsvFormat(delimiter).parseRows(text, (raw) => {
    const start = line++;
    // A log has millions of cells, so they are trimmed in place.
    for (let at = 0; at < raw.length; at++) {
      if (hasQuotes && raw[at].includes('\n')) line += lineAt(raw[at], raw[at].length) - 1;
      raw[at] = raw[at].trim();
    }
    const cells = delimiter === ' ' ? raw.filter(Boolean) : raw;
    while (cells.at(-1) === '') cells.pop();
    if (cells.length > 0) visit({ line: start, cells });
    return undefined;
  });
}

/** A quote that is never closed takes the rest of the file into one cell. */
export function checkQuotesClose(text: string, { cells, line }: Row): void {
  if (!cells.at(-1)?.includes('\n') || /"[\s,;|]*$/.test(text.slice(-200))) return;
  throw new InputError('a quote is opened and never closed; remove it', { line });
}
