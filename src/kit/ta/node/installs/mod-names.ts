// Tells which installed mod a path or a name means. Two mods can have folders of the same name.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { realPathOf } from '../../../../base/files/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import { excerpt } from '../../audit/finding.ts';
import type { LoadedBank } from '../../bank/index.ts';
import { isArchiveName } from '../../hpi/index.ts';
import { foldCase } from '../../source.ts';
import { hashOf, type InstallRecord, type RecordedMod } from './record.ts';

const nameFor = (path: string): string =>
  isArchiveName(path) ? basename(path).replace(/\.\w+$/, '') : basename(path);

/** The mods that were installed from a path of that name. */
const namesakes = (mods: readonly RecordedMod[], path: string): RecordedMod[] =>
  mods.filter(({ source }) => foldCase(nameFor(source)) === foldCase(nameFor(path)));

/** The one from that very path, or else from beside it, as mymod.ufo is packed beside mymod. */
function fromSamePlace(mods: readonly RecordedMod[], path: string): RecordedMod | undefined {
  const beside = namesakes(mods, path).filter(({ source }) => dirname(source) === dirname(path));
  return beside.find(({ source }) => source === path) ?? beside[0];
}

/** A mod from elsewhere is the same one if it has moved, or if it is a copy with all of its sounds. */
export function earlierVersion(
  mods: readonly RecordedMod[],
  { files, bank }: LoadedBank,
  path: string,
): RecordedMod | undefined {
  const isSame = ({ source, sounds, voices }: RecordedMod): boolean => {
    const kept = sounds.filter((sound) => {
      const file = files.find(sound.path);
      return file && hashOf(file.read()) === sound.hash;
    });
    const isCopy =
      kept.length === sounds.length && voices.changes.every((it) => bank.category(it.section));
    return kept.length > 0 && (isCopy || !existsSync(source));
  };
  return fromSamePlace(mods, path) ?? namesakes(mods, path).find(isSame);
}

export function freeName(mods: readonly RecordedMod[], path: string): string {
  const taken = new Set(mods.map(({ name }) => foldCase(name)));
  let name = nameFor(path);
  for (let number = 2; taken.has(foldCase(name)); number++) name = `${nameFor(path)}-${number}`;
  return name;
}

/** `mod` is its name, or the path that it was installed from, which need not be there any more. */
export function findInstalled(
  { mods, isUnfinished }: InstallRecord,
  mod: string,
  game: string,
): RecordedMod[] {
  const path = realPathOf(mod);
  const placed = fromSamePlace(mods, path);
  const named = mods.find(({ name }) => foldCase(name) === foldCase(mod));
  if (placed && named && placed !== named) {
    const message = `${excerpt(mod)} may mean two mods; give ${named.source} or ${placed.source}`;
    throw new InputError(message, { file: game });
  }
  const found =
    placed ??
    named ??
    namesakes(mods, path).find(({ source }) => existsSync(path) && !existsSync(source));
  // A run that was cut short has already taken the mod off the list.
  if (found || isUnfinished) return found ? [found] : [];
  const names = mods.map(({ name }) => excerpt(name)).join(', ');
  const remedy = names ? `name one of: ${names}` : 'nor is any other mod';
  throw new InputError(`${excerpt(mod)} is not installed here; ${remedy}`, { file: game });
}
