import type { MountedFile } from '../mount/index.ts';
import type { Place } from '../problem.ts';
import { foldCase } from '../source.ts';
import { findField, readFlag, readFloat, readInteger, type TdfSection } from '../tdf/index.ts';
import { SOUND_EVENTS, type SoundEvent } from './events.ts';
import {
  type Category,
  type InterfaceSound,
  type Reference,
  type SoundReference,
  type Unit,
  type Variant,
  WEAPON_KEYS,
  WEAPON_SOUND_KEYS,
  type Weapon,
} from './records.ts';

/** How many characters the game keeps of each. */
export const KEPT_CHARACTERS = {
  unitName: 31,
  weaponName: 31,
  categoryName: 63,
  soundCategory: 99,
  voice: 63,
  interfaceName: 32,
  sound: 255,
} as const;

function placeOf({ path, layer }: MountedFile, { line }: { readonly line: number }): Place {
  return { file: path, line, layer: layer.name };
}

/** The game cuts a name at its last dot, so `boom.wav` works and `boom.v2` opens `boom.wav`. */
export function stemOf(value: string): string {
  const dot = value.lastIndexOf('.');
  return foldCase(dot < 0 ? value : value.slice(0, dot));
}

export const soundPath = (stem: string): string => `sounds/${stem}.wav`;

const textOf = (section: TdfSection, key: string): string | undefined =>
  findField(section, key)?.value;

function reference(
  file: MountedFile,
  section: TdfSection,
  key: string,
  kept: number,
): Reference | undefined {
  const field = findField(section, key);
  return field && { value: field.value.slice(0, kept), place: placeOf(file, field) };
}

function sound(
  file: MountedFile,
  section: TdfSection,
  key: string,
  kept: number,
): SoundReference | undefined {
  const found = reference(file, section, key, kept);
  return found && { ...found, stem: stemOf(found.value) };
}

/** A record with only the keys for which `read` gives something. */
function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  read: (key: Key) => Value | undefined,
): Partial<Record<Key, Value>> {
  const record: Partial<Record<Key, Value>> = {};
  for (const key of keys) {
    const value = read(key);
    if (value !== undefined) record[key] = value;
  }
  return record;
}

/** The bare key if it is there, then the numbered ones up to the first gap. */
function readVariants(
  file: MountedFile,
  section: TdfSection,
  event: SoundEvent,
): Variant[] | undefined {
  const variants: Variant[] = [];
  for (let number = 0; ; number++) {
    const key = number === 0 ? event : `${event}${number}`;
    const found = sound(file, section, key, KEPT_CHARACTERS.voice);
    const caption = textOf(section, `${key}text`)?.slice(0, KEPT_CHARACTERS.voice) ?? '';
    if (found) variants.push({ ...found, key, caption });
    else if (number > 0) return variants.length > 0 ? variants : undefined;
  }
}

export function readCategory(file: MountedFile, section: TdfSection): Category {
  return {
    name: section.name.slice(0, KEPT_CHARACTERS.categoryName),
    place: placeOf(file, section),
    events: recordOf(SOUND_EVENTS, (event) => readVariants(file, section, event)),
  };
}

export function readUnit(file: MountedFile, section: TdfSection): Unit | undefined {
  const name = textOf(section, 'unitname')?.slice(0, KEPT_CHARACTERS.unitName);
  if (!name) return undefined;
  return {
    name,
    title: textOf(section, 'name') ?? '',
    description: textOf(section, 'description') ?? '',
    place: placeOf(file, section),
    soundCategory: reference(file, section, 'soundcategory', KEPT_CHARACTERS.soundCategory),
    weapons: recordOf(WEAPON_KEYS, (key) =>
      reference(file, section, key, KEPT_CHARACTERS.weaponName),
    ),
  };
}

export function readWeapon(file: MountedFile, section: TdfSection): Weapon {
  // The game has 256 slots, but patched ones have thousands, so no upper limit is set here.
  const id = readInteger(textOf(section, 'id') || '-1');
  return {
    name: section.name.slice(0, KEPT_CHARACTERS.weaponName),
    title: textOf(section, 'name') ?? '',
    id: id < 0 ? undefined : id,
    place: placeOf(file, section),
    sounds: recordOf(WEAPON_SOUND_KEYS, (key) => sound(file, section, key, KEPT_CHARACTERS.sound)),
    soundTrigger: readFlag(textOf(section, 'soundtrigger')),
    burst: readInteger(textOf(section, 'burst')),
    burstRateSeconds: readFloat(textOf(section, 'burstrate')),
  };
}

export function readInterfaceSound(
  file: MountedFile,
  section: TdfSection,
): InterfaceSound | undefined {
  const found = sound(file, section, 'sound', KEPT_CHARACTERS.sound);
  const name = section.name.slice(0, KEPT_CHARACTERS.interfaceName);
  return found && { name, place: placeOf(file, section), sound: found };
}
