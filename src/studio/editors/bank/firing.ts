import {
  firingSeconds,
  type SoundReference,
  type Weapon,
  type WeaponSoundKey,
} from '../../../kit/ta/index.ts';
import type { Cue } from '../shell/player.ts';
import { fileFor, type Project } from '../shell/project.ts';

export const GROUNDS = ['land', 'water'] as const;
export type Ground = (typeof GROUNDS)[number];

/** Long enough to tell the shot from its hit. */
export const FLIGHT_SECONDS = 0.6;

/** Returns the key that plays when a shot lands. Neither key falls back on the other. */
const impactKey = (ground: Ground): WeaponSoundKey =>
  ground === 'water' ? 'soundwater' : 'soundhit';

/** When each shot of a burst leaves, whether or not it is heard. */
export const shotSeconds = (weapon: Weapon): number[] =>
  firingSeconds({ ...weapon, soundTrigger: true });

/**
 * One key that the game reads, and when. A key without a sound is kept, so that it can be reported.
 */
export interface TimedSound {
  readonly afterSeconds: number;
  readonly key: string;
  readonly sound: SoundReference | undefined;
  readonly caption?: string;
}

/** Every sound of one firing: `soundstart` as `soundtrigger` has it, and each shot's impact. */
export function firingSounds(weapon: Weapon, ground: Ground): TimedSound[] {
  const timedSound = (key: WeaponSoundKey, afterSeconds: number): TimedSound => ({
    afterSeconds,
    key,
    sound: weapon.sounds[key],
  });
  return [
    ...firingSeconds(weapon).map((seconds) => timedSound('soundstart', seconds)),
    ...shotSeconds(weapon).map((seconds) =>
      timedSound(impactKey(ground), seconds + FLIGHT_SECONDS),
    ),
  ];
}

export const cuesOf = (project: Project, timedSounds: readonly TimedSound[]): Cue[] =>
  timedSounds.map(({ sound, afterSeconds }) => ({
    file: fileFor(project, sound),
    owner: sound,
    afterSeconds,
  }));

export function describeBurst({ burst, burstRateSeconds, soundTrigger }: Weapon): string {
  if (burst <= 1) return 'One shot at a time.';
  const heard = soundTrigger
    ? 'With soundtrigger on, each'
    : 'With soundtrigger off, only the first';
  return `${burst} shots, ${Number(burstRateSeconds.toFixed(3))} s apart. ${heard} plays soundstart.`;
}
