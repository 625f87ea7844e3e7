// The repairs of one text file. Each changes only the bytes that are at fault.
import { decodeFile, encodeWindows1252, spliceText } from '../../../base/text/index.ts';
import { type Audit, excerpt, type Found } from '../audit/finding.ts';
import { OTHER_AUDIO } from '../audit/sound-files.ts';
import { type BankDocument, soundPath, stemOf } from '../bank/index.ts';
import type { TdfDocument, TdfField } from '../tdf/index.ts';
import { repairNumbers } from './numbering.ts';
import { repairPunctuation } from './punctuation.ts';
import type { RepairNote, TextEdit } from './repair.ts';

type Setting = Pick<Audit, 'files' | 'additions'>;
type Repairer = (source: BankDocument, found: readonly Found[], setting: Setting) => TextEdit[];

export interface TextOutcome {
  /** Absent where nothing could be repaired. */
  readonly bytes?: Uint8Array;
  readonly repairs: readonly RepairNote[];
  readonly left: readonly RepairNote[];
}

function newValue({ key, value, valueStart, line }: TdfField, wanted: string): TextEdit {
  const message = `change ${excerpt(key)}=${excerpt(value)} to ${excerpt(wanted)}`;
  return {
    line,
    message,
    splices: [{ start: valueStart, end: valueStart + value.length, insert: wanted }],
  };
}

/** The line goes too, if nothing else is on it. */
function removeField(
  { source: { text } }: TdfDocument,
  { key, start, end, line }: TdfField,
): TextEdit {
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const [rest] = /^[ \t]*\r?\n/.exec(text.slice(end)) ?? [];
  const isAlone = rest !== undefined && /^[ \t]*$/.test(text.slice(lineStart, start));
  const splice = isAlone ? { start: lineStart, end: end + rest.length } : { start, end };
  const message = `remove ${excerpt(key)}, which is set again to the same value`;
  return { line, message, splices: [{ ...splice, insert: '' }] };
}

const removeRepeats: Repairer = ({ document }, found) =>
  found.flatMap(({ severity, field }) =>
    severity === 'note' && field ? removeField(document, field) : [],
  );

const switchFlagsOn: Repairer = (_, found) =>
  found.flatMap(({ field }) =>
    field && /^(?:true|yes|on)$/i.test(field.value) ? newValue(field, '1') : [],
  );

/** TA opens the .wav whatever the extension says, so leaving it out changes nothing that is heard. */
const removeExtensions: Repairer = ({ role, document }, found, { files }) => {
  const lines = new Set(found.map(({ line }) => line));
  const namesSound = ({ key }: TdfField): boolean =>
    role === 'categories' ? !/text$/i.test(key) : /^sound(?:start|hit|water)?$/i.test(key);
  return document.sections
    .flatMap(({ byKey }) => [...byKey.values()])
    .filter((field) => lines.has(field.line) && namesSound(field))
    .flatMap((field) => {
      const [, name] = /^([^.\r\n=]*[^.\s])\.\w+$/.exec(field.value) ?? [];
      const isConverted =
        OTHER_AUDIO.test(field.value) && files.find(soundPath(stemOf(field.value)));
      return name && (/\.wav$/i.test(field.value) || isConverted) ? newValue(field, name) : [];
    });
};

const mendPunctuation: Repairer = ({ document }, found) =>
  found.flatMap((finding) => repairPunctuation(document, finding));

const closeGaps: Repairer = ({ role, document }, found, { additions }) => {
  if (role !== 'categories') return [];
  return repairNumbers(
    document,
    found,
    additions.has(role) ? (additions.get(role) ?? 'unknown') : undefined,
  );
};

/** In order: each may change what the later ones find, so only one is made before the next check. */
const REPAIRERS: readonly (readonly [codes: readonly string[], Repairer])[] = [
  [['missing-semicolon', 'stray-text', 'syntax-error'], mendPunctuation],
  [['variant-gap', 'unknown-key'], closeGaps],
  [['false-flag'], switchFlagsOn],
  [['written-extension'], removeExtensions],
  [['repeated-key'], removeRepeats],
];

export const TEXT_CODES = ['misread-encoding', ...REPAIRERS.flatMap(([codes]) => codes)];

function repairEncoding({ source }: TdfDocument, { code, file, line }: Found): TextOutcome {
  const note = (message: string): RepairNote[] => [{ code, file, line, message }];
  const bytes = encodeWindows1252(source.text);
  // Text that was garbled earlier can give bytes that read as UTF-8 once more.
  if (bytes && decodeFile(bytes).text === source.text) {
    const isMarkOnly = bytes.length + source.markBytes === source.bytes.length;
    const repair = isMarkOnly ? 'remove the byte order mark' : 'save it as Windows-1252';
    return { bytes, repairs: note(repair), left: [] };
  }
  if (source.encoding === 'utf-8' && source.markBytes > 0) {
    return {
      bytes: source.bytes.slice(source.markBytes),
      repairs: note('remove the byte order mark'),
      left: [],
    };
  }
  const lacking = [...new Set(source.text)].find((character) => !encodeWindows1252(character));
  const cause = lacking ? `Windows-1252 has no ${lacking}` : 'the text seems to be garbled already';
  return { repairs: [], left: note(`${cause}; reword it`) };
}

/** Makes the first kind of repair that the file needs. */
export function repairText(
  source: BankDocument,
  found: readonly Found[],
  setting: Setting,
): TextOutcome {
  const { file, document } = source;
  const misread = found.find(({ code }) => code === 'misread-encoding');
  const encoded = misread && repairEncoding(document, misread);
  if (encoded?.bytes) return encoded;
  const left = [...(encoded?.left ?? [])];
  for (const [codes, repairer] of REPAIRERS) {
    const ofKind = found.filter(({ code }) => codes.includes(code));
    if (ofKind.length === 0) continue;
    const codesByLine = new Map(ofKind.map(({ line, code }) => [line, code]));
    const noteOf = ({ line, message }: TextEdit): RepairNote => ({
      code: codesByLine.get(line) ?? codes[0],
      file: file.path,
      line,
      message,
    });
    const edits = repairer(source, ofKind, setting);
    const made = edits.filter(({ splices }) => splices.length > 0);
    left.push(...edits.filter(({ splices }) => splices.length === 0).map(noteOf));
    const splices = made
      .flatMap((edit) => edit.splices)
      .sort((first, second) => first.start - second.start);
    const edited = made.length > 0 && spliceText(document.source, splices);
    if (edited) return { bytes: edited.bytes, repairs: made.map(noteOf), left };
  }
  return { repairs: [], left };
}
