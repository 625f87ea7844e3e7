import type { Place } from '../problem.ts';
import type { SoundEvent } from './events.ts';

/** A value that names something else, with the line that it stands on. */
export interface Reference {
  /** As it is written, up to the length that the game keeps. */
  readonly value: string;
  readonly place: Place;
}

export interface SoundReference extends Reference {
  /** In lower case and without an extension: the file is `sounds/<stem>.wav`. Empty is silence. */
  readonly stem: string;
}

export interface Variant extends SoundReference {
  /** The line's key in lower case, such as `select2`. */
  readonly key: string;
  readonly caption: string;
}

export interface Category {
  readonly name: string;
  readonly place: Place;
  /** Only events with a variant are present. */
  readonly events: Readonly<Partial<Record<SoundEvent, readonly Variant[]>>>;
}

export const WEAPON_KEYS = [
  'weapon1',
  'weapon2',
  'weapon3',
  'explodeas',
  'selfdestructas',
] as const;
export type WeaponKey = (typeof WEAPON_KEYS)[number];

export interface Unit {
  /** Its `UnitName`. */
  readonly name: string;
  /** Its `Name`, as players see it. */
  readonly title: string;
  readonly description: string;
  readonly place: Place;
  readonly soundCategory: Reference | undefined;
  readonly weapons: Readonly<Partial<Record<WeaponKey, Reference>>>;
}

export const WEAPON_SOUND_KEYS = ['soundstart', 'soundhit', 'soundwater'] as const;
export type WeaponSoundKey = (typeof WEAPON_SOUND_KEYS)[number];

export interface Weapon {
  /** Its section's name. */
  readonly name: string;
  readonly title: string;
  readonly id: number | undefined;
  readonly place: Place;
  /** An absent key is silence: `soundwater` does not fall back on `soundhit`. */
  readonly sounds: Readonly<Partial<Record<WeaponSoundKey, SoundReference>>>;
  /** Whether `soundstart` plays for each shot of a burst, or only for the first. */
  readonly soundTrigger: boolean;
  readonly burst: number;
  readonly burstRateSeconds: number;
}

/** A section of allsound.tdf. */
export interface InterfaceSound {
  readonly name: string;
  readonly place: Place;
  readonly sound: SoundReference;
}

/**
 * A bank as plain data, which can be sent as JSON. Of two entries with one name, the first counts.
 */
export interface BankData {
  readonly units: readonly Unit[];
  /** In the order that gives them their numbers. */
  readonly categories: readonly Category[];
  readonly weapons: readonly Weapon[];
  readonly interfaceSounds: readonly InterfaceSound[];
}
