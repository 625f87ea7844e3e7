// Works out the repairs that have one right answer. Nothing is written here.
import { groupBy } from '../../../base/math/index.ts';
import { reloadBank } from '../audit/as-installed.ts';
import { auditBank, guessTarget } from '../audit/check.ts';
import { type BankInSetting, counted, type Found, layerLabel, someOf } from '../audit/finding.ts';
import { modLayerOf, type ReviewOptions } from '../audit/review.ts';
import { FileSystem, foldPath } from '../mount/index.ts';
import { type FileSource, fileOf, type SourceFile } from '../source.ts';
import type { RepairNote, RepairPlan } from './repair.ts';
import { repairSounds, SOUND_CODES } from './sounds.ts';
import { repairText, TEXT_CODES } from './text.ts';

/** A repair can bring another fault to light. No file needs half as many rounds as this. */
const MOST_ROUNDS = 30;

type Stored = ReadonlyMap<string, SourceFile>;
type Written = ReadonlyMap<string, Uint8Array | undefined>;

/** The bank as it would be with these files in the mod's folder. */
function withWritten(
  loaded: BankInSetting,
  mod: FileSource | undefined,
  written: Written,
): BankInSetting {
  if (!mod || written.size === 0) return loaded;
  const files = [
    ...mod.files.filter(({ path }) => !written.has(path)),
    ...[...written].flatMap(([path, bytes]) => (bytes ? fileOf(path, bytes) : [])),
  ].sort((first, second) => (first.path < second.path ? -1 : 1));
  const layers = loaded.files.layers.map((layer) => (layer === mod ? { ...mod, files } : layer));
  return { ...loaded, ...reloadBank(loaded, new FileSystem(layers)) };
}

/** Over a patched game, the mod's units/ and the like are mounted under the game's names for them. */
function storedPath(path: string, { folders }: BankInSetting, stored: Stored): string {
  if (stored.has(path)) return path;
  const [top] = path.split('/');
  const [usual] = Object.entries(folders).find(([, name]) => name === top) ?? [];
  const wanted = usual && foldPath(usual + path.slice(top.length));
  return [...stored.keys()].find((other) => foldPath(other) === wanted) ?? path;
}

function remarksOn(elsewhere: readonly Found[], checksummed: readonly string[]): string[] {
  const archives = [...new Set(elsewhere.map(({ layer }) => layerLabel(layer)))];
  return [
    checksummed.length > 0 &&
      `This changes the multiplayer checksum of ${someOf(checksummed, 3)}, so every player needs the same version.`,
    archives.length > 0 &&
      `Nothing is repaired inside an archive, which leaves ${counted(elsewhere.length, 'finding')} in ${someOf(archives, 3)}. Unpack it with "hpi extract", repair the folder, and pack it again.`,
  ].filter((remark) => remark !== false);
}

/**
 * Only what the check reports is repaired, and only in the mod's own folder. So the base game's
 * files, the faults that were copied from them, and accepted findings all stay as they are.
 * `openFolder` lists that folder as it is stored.
 */
export async function planRepairs(
  opened: BankInSetting,
  openFolder: (name: string) => FileSource,
  options: ReviewOptions = {},
): Promise<RepairPlan> {
  const base = opened.loadBase?.();
  const loaded = { ...opened, loadBase: base && (() => base) };
  const { target = guessTarget(loaded), accepted, only } = options;
  const layer = modLayerOf(loaded);
  const mod = layer?.kind === 'folder' ? layer : undefined;
  const codes = [...TEXT_CODES, ...SOUND_CODES].filter((code) => only?.includes(code) ?? true);
  const written = new Map<string, Uint8Array | undefined>();
  const repairs: RepairNote[] = [];
  const checksummed = new Set<string>();
  const stored = new Map((mod ? openFolder(mod.name).files : []).map((file) => [file.path, file]));
  const pathOf = (path: string): string => storedPath(path, loaded, stored);
  // Read as it was checked, so that a file which changes meanwhile is not written over.
  const originals = new Map<string, Uint8Array | undefined>();
  const write = (
    path: string,
    bytes: Uint8Array | undefined,
    before = stored.get(path)?.read(),
  ): void => {
    if (!originals.has(path)) originals.set(path, before);
    written.set(path, bytes);
  };

  for (let round = 1; ; round++) {
    const { checked, found } = auditBank(withWritten(loaded, mod, written), { target, accepted });
    const open = found.filter((it) => codes.includes(it.code) && !it.accepted && !it.needsBase);
    const own = open.filter((finding) => finding.layer === mod?.name);
    const repairsBefore = repairs.length;

    const sounds = await repairSounds(
      checked,
      own.filter(({ code }) => SOUND_CODES.includes(code)),
    );
    for (const [path, bytes] of sounds.written) write(path, bytes);
    const notes: Pick<RepairPlan, 'repairs' | 'left'>[] = [sounds];
    const byFile = groupBy(own, ({ file }) => file);
    for (const source of checked.documents.filter(({ file }) => file.layer.name === mod?.name)) {
      const { role, file } = source;
      const outcome = repairText(source, byFile.get(file.path) ?? [], checked);
      notes.push(outcome);
      if (!outcome.bytes) continue;
      write(file.path, outcome.bytes, source.document.source.bytes);
      if (target === 'ta' && (role === 'unit' || role === 'weapons'))
        checksummed.add(pathOf(file.path));
    }
    for (const note of notes.flatMap((outcome) => outcome.repairs)) repairs.push(note);
    if (repairs.length > repairsBefore && round < MOST_ROUNDS) continue;

    const isGames = ({ layer }: Found): boolean => checked.baseLayers.has(layer);
    const elsewhere = open.filter((finding) => finding.layer !== mod?.name && !isGames(finding));
    const listed = (all: readonly RepairNote[]): RepairNote[] =>
      all
        .map((note) => ({ ...note, file: pathOf(note.file) }))
        .sort(
          (first, second) =>
            first.file.localeCompare(second.file, 'en') || (first.line ?? 0) - (second.line ?? 0),
        );
    return {
      repairs: listed(repairs),
      changes: [...written]
        .map(([path, after]) => ({ path: pathOf(path), before: originals.get(path), after }))
        .sort((first, second) => Number(!first.after) - Number(!second.after)),
      left: listed(notes.flatMap((outcome) => outcome.left)),
      remarks: remarksOn(elsewhere, [...checksummed]),
    };
  }
}
