import {
  type Category,
  EVENT_RULES,
  pickVariant,
  type SoundEvent,
  type Weapon,
} from '../../../kit/ta/index.ts';
import type { TimedSound } from '../bank/firing.ts';

const COUNTDOWN = ['count5', 'count4', 'count3', 'count2', 'count1', 'count0'] as const;
export const COUNTDOWN_SECONDS = COUNTDOWN.length;

export function eventSound(category: Category | undefined, event: SoundEvent): TimedSound {
  const variant = pickVariant(category, event);
  const caption = variant?.caption || EVENT_RULES[event].caption;
  return { afterSeconds: 0, key: variant?.key ?? event, sound: variant, caption };
}

/** Returns the sounds of a self-destruct: a count each second, and then the blast. */
export function selfDestructSounds(category: Category | undefined, blast?: Weapon): TimedSound[] {
  const counts = COUNTDOWN.map((event, at) => ({
    ...eventSound(category, event),
    afterSeconds: at,
  }));
  return [...counts, blastSound(blast, COUNTDOWN_SECONDS)];
}

/** A unit's death plays the `soundhit` of the weapon that it explodes as. */
export function blastSound(blast: Weapon | undefined, afterSeconds = 0): TimedSound {
  return { afterSeconds, key: 'soundhit', sound: blast?.sounds.soundhit };
}
