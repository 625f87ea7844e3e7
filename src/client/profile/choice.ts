// What the player has picked in the menus, and what of it the profile remembers.
import { type Content, type RaceSetup, usualSetup } from '../../game/content/index.ts';
import { allModeOptions } from '../../game/modes/index.ts';
import type { Profile } from './format.ts';
import { type LockKind, lockOn } from './unlocks.ts';

/** One of those who share a split screen. */
export interface SplitPlayer {
  /** An index into `splitDevices`. */
  readonly device: number;
  readonly kart: string;
  readonly driver: string;
  /** The steering assist. It follows the setting until this player has chosen. */
  readonly assist?: boolean;
}

/** The set-up of the next race, and who the players are in it. */
export interface RaceChoice extends RaceSetup {
  readonly kart: string;
  readonly driver: string;
  /** A sound category. Without one, the driver has their own voice. */
  readonly voice: string | undefined;
  readonly splitPlayers: readonly SplitPlayer[];
}

const REMEMBERED = [
  'cup',
  'track',
  'kart',
  'driver',
  'voice',
  'bots',
  'options',
  'skill',
  'items',
  'speedClass',
  'mirror',
];

export function usualChoice(content: Content): RaceChoice {
  const [kart, driver] = [content.karts[0].id, content.drivers[0].id];
  return { ...usualSetup(content), kart, driver, voice: undefined, splitPlayers: [] };
}

export const isLocked = (profile: Profile, kind: string, id: unknown): boolean =>
  lockOn(profile, kind as LockKind, String(id)) !== undefined;

/** What was last picked, except for anything that is locked or that this host does not have. */
export function savedChoice(
  profile: Profile,
  content: Content,
  voices: readonly string[],
): Partial<RaceChoice> {
  const usual = usualChoice(content);
  const choice = { ...usual, ...profile.choice };
  for (const key of ['cup', 'track', 'kart', 'driver'] as const) {
    const isKnown = content[`${key}s`].some(({ id }) => id === choice[key]);
    if (!isKnown || isLocked(profile, key, choice[key])) choice[key] = usual[key];
  }
  const options = [...allModeOptions()].flatMap(([name, { least, most }]) => {
    const value = choice.options[name];
    return value !== undefined && value >= least && value <= most ? [[name, value]] : [];
  });
  const voice = voices.find((name) => name === choice.voice);
  const { cup, track, kart, driver, bots, skill, items, speedClass, mirror } = choice;
  return {
    cup,
    track,
    kart,
    driver,
    voice,
    bots,
    skill,
    items,
    speedClass,
    mirror,
    options: Object.fromEntries(options),
  };
}

/**
 * Writes a change into the profile. A locked choice can be looked at in the menu, but is not
 * remembered.
 */
export function rememberChoice(profile: Profile, change: Partial<RaceChoice>): void {
  const kept = Object.entries(change).filter(
    ([key, value]) => REMEMBERED.includes(key) && !isLocked(profile, key, value),
  );
  Object.assign(profile.choice, Object.fromEntries(kept));
}
