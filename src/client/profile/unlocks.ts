import type { ClassChoice, Content } from '../../game/content/index.ts';
import { modesFor } from '../../game/modes/index.ts';
import { MAX_KARTS } from '../../game/race/index.ts';
import { CONTESTS, type Contest, contestKey, contestsIn } from './contests.ts';
import type { Profile } from './format.ts';

export type LockKind = 'page' | 'cup' | 'kart' | 'driver';

/** A player who ends `cup` at `rank` or better, in any contest, unlocks what `opens` lists. */
export interface Reward {
  readonly cup: string;
  readonly rank: number;
  readonly opens: Readonly<Partial<Record<LockKind, readonly string[]>>>;
}

export const ANY_RANK = MAX_KARTS;

/**
 * Whatever no reward names is unlocked from the start, including every track and all that a mod
 * adds.
 */
export const REWARDS: readonly Reward[] = [
  {
    cup: 'breeze',
    rank: ANY_RANK,
    opens: {
      page: ['trial', 'records'],
      cup: ['gale'],
      kart: ['haywain', 'coracle', 'swift'],
      driver: ['dabble'],
    },
  },
  { cup: 'breeze', rank: 3, opens: { kart: ['firecracker', 'milk-float'], driver: ['truffle'] } },
  {
    cup: 'gale',
    rank: ANY_RANK,
    opens: {
      page: ['roam'],
      cup: ['whirlwind'],
      kart: ['dodgem', 'bluebottle', 'tumbleweed'],
      driver: ['pixel'],
    },
  },
  { cup: 'gale', rank: 3, opens: { kart: ['marlin', 'boiler'], driver: ['cinder'] } },
  { cup: 'whirlwind', rank: 1, opens: { kart: ['meteor', 'thimble'] } },
];

/** The best rank at any skill, in one class or else in all of them. */
export function bestRank({ cups }: Profile, cup: string, raced?: ClassChoice): number | undefined {
  const keys = raced ? contestsIn(raced) : CONTESTS;
  const ranks = Object.hasOwn(cups, cup) ? keys.flatMap((key) => cups[cup][key] ?? []) : [];
  return ranks.length > 0 ? Math.min(...ranks) : undefined;
}

const isEarned = (profile: Profile, { cup, rank }: Reward): boolean =>
  (bestRank(profile, cup) ?? Infinity) <= rank;

/** Returns the reward that would unlock this thing, or nothing if it is not locked. */
export function lockOn(profile: Profile, kind: LockKind, id: string): Reward | undefined {
  if (profile.settings.unlocksAll) return undefined;
  return REWARDS.find((reward) => reward.opens[kind]?.includes(id) && !isEarned(profile, reward));
}

/** All that a mod adds is open from the start, and so is the first mode that can use its arenas. */
export function lockOnPage(
  profile: Profile,
  page: string,
  { tracks }: Content,
): Reward | undefined {
  const isWayToTrack = tracks.some((track) => modesFor(track)[0].id === page);
  return isWayToTrack ? undefined : lockOn(profile, 'page', page);
}

/** Writes a cup's result into the profile, and gives the rewards that it newly earns. */
export function noteCup(profile: Profile, cup: string, contest: Contest, rank: number): Reward[] {
  const unearned = REWARDS.filter((reward) => !isEarned(profile, reward));
  const ranks = Object.hasOwn(profile.cups, cup) ? profile.cups[cup] : {};
  const key = contestKey(contest);
  profile.cups[cup] = { ...ranks, [key]: Math.min(rank, ranks[key] ?? rank) };
  return unearned.filter((reward) => isEarned(profile, reward));
}
