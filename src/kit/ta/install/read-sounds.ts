// Chooses the names that a mod's sound files get in a game.
import { InputError, inFile } from '../../../base/text/index.ts';
import { excerpt, someOf } from '../audit/finding.ts';
import { OTHER_AUDIO, readSoundFile } from '../audit/sound-files.ts';
import { KEPT_CHARACTERS, type LoadedBank, soundPath, stemOf } from '../bank/index.ts';
import { dangerInPath } from '../hpi/index.ts';
import { foldPath, type MountedFile } from '../mount/index.ts';
import { decodeSound, encodeWav, faultInGame, inspectSound, toMono } from '../sound/index.ts';
import { fileOf, haveSameBytes, type SourceFile } from '../source.ts';
import type { ModContents } from './contents.ts';

export interface SoundsOfMod {
  readonly sounds: SourceFile[];
  /** New stems, by the stems that the mod has for them. */
  readonly renamed: Map<string, string>;
}

export interface SoundSetting {
  readonly game: LoadedBank;
  /** The mods that are installed already. */
  readonly others: readonly ModContents[];
  /** The paths, in lower case, of the sounds that the mod's new lines play. */
  readonly introduced: ReadonlySet<string>;
  /** The paths that the game's keys name, whether or not it has the files. */
  readonly named: ReadonlySet<string>;
}

const SOUND_FILE = /^sounds\/.+\.wav$/;
const FOLDER = 'sounds/';

export const pathOfValue = (value: string): string => foldPath(soundPath(stemOf(value)));

/** The file as it is, or as plain PCM if the game would play it as noise or silence. */
function playable(file: MountedFile, converted: string[]): Uint8Array {
  return inFile(`${file.layer.name}/${file.path}`, () => {
    const danger = dangerInPath(file.path);
    if (danger) throw new InputError(`${danger}; rename the file`);
    const bytes = readSoundFile(file);
    inspectSound(bytes);
    if (!faultInGame(bytes)) return bytes;
    converted.push(file.path);
    const sound = decodeSound(bytes);
    return encodeWav(sound.channels.length > 2 ? toMono(sound) : sound);
  });
}

/**
 * A file that a new line plays is that line's own, so it gets a free name if its name is taken. Any
 * other file with the name of one of the game's is there to replace it.
 */
export function readSounds(mod: LoadedBank, setting: SoundSetting, notes: string[]): SoundsOfMod {
  const { game, others, introduced, named } = setting;
  const installed = new Map(
    others.flatMap(({ sounds }) => sounds.map((file) => [foldPath(file.path), file] as const)),
  );
  const found: SoundsOfMod = { sounds: [], renamed: new Map() };
  const [converted, unused, foreign]: string[][] = [[], [], []];
  const isInGame = (path: string): boolean => named.has(path) || Boolean(game.files.find(path));

  function isFreeFor(path: string, bytes: Uint8Array): boolean {
    const holders = [game.files.find(path), installed.get(path)].filter((it) => it !== undefined);
    const isWaitedFor = named.has(path) && !game.files.find(path);
    return !isWaitedFor && holders.every((holder) => haveSameBytes(holder, bytes));
  }

  function freeStem(stem: string, bytes: Uint8Array): string {
    const taken = new Set(found.renamed.values());
    for (let number = 2; ; number++) {
      const ending = `_${number}`;
      const free = stem.slice(0, KEPT_CHARACTERS.voice - ending.length) + ending;
      const path = soundPath(free);
      if (!taken.has(free) && !mod.files.find(path) && isFreeFor(path, bytes)) return free;
    }
  }

  for (const file of mod.files.files()) {
    const path = foldPath(file.path);
    if (path.startsWith(FOLDER) && OTHER_AUDIO.test(path)) foreign.push(file.path);
    if (!SOUND_FILE.test(path)) continue;
    if (!introduced.has(path) && !isInGame(path)) {
      // A new unit's script can play a sound that no table names.
      const mayBeScripted = mod.bank.data.units.some(({ name }) => !game.bank.unit(name));
      if (mayBeScripted && !installed.has(path))
        found.sounds.push(fileOf(path, playable(file, converted)));
      else unused.push(file.path);
      continue;
    }
    const own = game.files.find(path);
    if (!introduced.has(path) && own && haveSameBytes(own, readSoundFile(file))) continue;
    const bytes = playable(file, converted);
    if (!introduced.has(path) || isFreeFor(path, bytes)) {
      found.sounds.push(fileOf(path, bytes));
      continue;
    }
    const stem = stemOf(path.slice(FOLDER.length));
    const free = freeStem(stem, bytes);
    found.renamed.set(stem, free);
    found.sounds.push(fileOf(soundPath(free), bytes));
    notes.push(
      `${excerpt(stem)} is installed as ${excerpt(free)}, since another sound has its name`,
    );
  }
  // A line that borrows another mod's sound must outlast that mod.
  for (const path of introduced) {
    const borrowed = !mod.files.find(path) && !game.files.find(path) && installed.get(path);
    if (borrowed) found.sounds.push(borrowed);
  }
  if (converted.length > 0)
    notes.push(`converted to a kind that TA plays: ${someOf(converted, 4)}`);
  if (unused.length > 0) notes.push(`left out, since no key plays it: ${someOf(unused, 4)}`);
  if (foreign.length > 0) {
    notes.push(
      `left out, since TA plays only WAV: ${someOf(foreign, 4)}; "sounds add" converts recordings`,
    );
  }
  return found;
}
