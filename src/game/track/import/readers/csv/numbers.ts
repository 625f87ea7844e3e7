import { InputError } from '../../../../../base/text/index.ts';
import { quoted } from '../../source.ts';
import type { Row } from './table.ts';

const MAX_NUMBER_CHARACTERS = 64;
const SIMPLE = /^[+-]?\d+(\.\d+)?$/;
const PLAIN = {
  '.': /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^[+-]?(\d+,?\d*|,\d+)(e[+-]?\d+)?$/i,
};
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/,
};

/** Degrees, then perhaps minutes and seconds, with a sign or a hemisphere on either side. */
const ANGLE =
  /^([NSEW]?) *([-+−]?)([\d.]+)(?:[°º˚: ]+([\d.]+)(?:['′’: ]+([\d.]+))?)?[°º˚'′’"″” ]*([NSEW]?)$/;

export type DecimalMark = '.' | ',';

export function parseNumber(cell: string, mark: DecimalMark): number | undefined {
  if (cell.length > MAX_NUMBER_CHARACTERS) return undefined;
  // Nearly every cell of a log is like this.
  if (mark === '.' && SIMPLE.test(cell)) return Number(cell);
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

/** An angle that is not a plain number, such as `40.37N`, `S 33.9` or `40°22'21.7"N`. */
export function parseAngle(cell: string): { degrees: number; hemisphere: string } | undefined {
  if (cell.length > MAX_NUMBER_CHARACTERS) return undefined;
  const parts = ANGLE.exec(cell.toUpperCase().replace(',', '.'));
  if (!parts) return undefined;
  const [, before, sign, whole, minutes = '0', seconds = '0', after] = parts;
  const size = Number(whole) + Number(minutes) / 60 + Number(seconds) / 3600;
  const isSound = size >= 0 && Number(minutes) <= 60 && Number(seconds) <= 60 && !(before && after);
  if (!isSound) return undefined;
  return { degrees: sign === '' || sign === '+' ? size : -size, hemisphere: before || after };
}

/** Whether a cell is a number, or an angle that could not be a time of day. */
export function isValue(cell: string): boolean {
  return isNumber(cell) || (/[NSEW°º˚]/i.test(cell) && parseAngle(cell) !== undefined);
}

/** "1,234" alone could be either, so the cells that can only be read one way decide. */
export function decimalMarkOf(rows: readonly Row[]): DecimalMark {
  const votes = { '.': 0, ',': 0 };
  let doubtful: { cell: string; line: number } | undefined;
  let hasWholeNumbers = false;
  for (const { cells, line } of rows) {
    for (const cell of cells) {
      if (cell === '') continue;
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
