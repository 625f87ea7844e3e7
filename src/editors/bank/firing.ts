import {
  firingSeconds,
  type SoundReference,
  type Weapon,
  type WeaponSoundKey,
} from '../../ta/index.ts';
import type { Cue } from '../shell/player.ts';
import { fileFor, type Project } from '../shell/project.ts';

export type Ground = 'land' | 'water';

/** The key that is heard when a shot comes down. Neither stands in for the other. */
export const impactKey = (ground: Ground): WeaponSoundKey =>
  ground === 'water' ? 'soundwater' : 'soundhit';

/** When each shot of a burst leaves, whether or not it is heard. */
export const shotSeconds = (weapon: Weapon): number[] =>
  firingSeconds({ ...weapon, soundTrigger: true });

/** Every sound of one firing: `soundstart` as `soundtrigger` has it, and each shot's impact. */
export function firingCues(
  project: Project,
  weapon: Weapon,
  ground: Ground,
  flightSeconds: number,
): Cue[] {
  const cue = (sound: SoundReference | undefined, afterSeconds: number): Cue => ({
    file: fileFor(project, sound),
    owner: sound,
    afterSeconds,
  });
  const impact = weapon.sounds[impactKey(ground)];
  return [
    ...firingSeconds(weapon).map((seconds) => cue(weapon.sounds.soundstart, seconds)),
    ...shotSeconds(weapon).map((seconds) => cue(impact, seconds + flightSeconds)),
  ];
}

export function describeBurst({ burst, burstRateSeconds, soundTrigger }: Weapon): string {
  if (burst <= 1) return 'One shot at a time.';
  const heard = soundTrigger
    ? 'soundtrigger is on, so each'
    : 'soundtrigger is off, so only the first';
  return `${burst} shots, ${burstRateSeconds} s apart. ${heard} plays soundstart.`;
}
