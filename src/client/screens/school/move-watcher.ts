import {
  canTrail,
  type Kart,
  type Race,
  type RaceEvent,
  TICKS_PER_SECOND,
} from '../../../game/race/index.ts';
import type { Move } from '../../profile/index.ts';

/** How often a move must be done to be known, and be passed up for its lesson to open. */
const TIMES: Readonly<Record<Move, { readonly done: number; readonly missed: number }>> = {
  // These two can happen by accident, and in a pack the slipstream often does.
  trick: { done: 2, missed: 3 },
  slipstream: { done: 5, missed: 3 },
  shield: { done: 1, missed: 1 },
  throw: { done: 1, missed: 2 },
};
/** A hop is shorter than this. */
const JUMP_TICKS = TICKS_PER_SECOND / 2;
const NEARLY_TOWED_SHARE = 0.25;
/** A trap could have been thrown at a rival who is this near ahead. */
const THROW_REACH_METRES = 40;

function kindOf({ rules }: Race, item: string): string | undefined {
  return rules.items.find(({ id }) => id === item)?.effect.kind;
}

/** The move that an event completes. Ask in the event's own frame, while a thrown trap is in the air. */
export function moveDoneBy(event: RaceEvent, race: Race): Move | undefined {
  if (event.type === 'boost' && (event.kind === 'trick' || event.kind === 'slipstream'))
    return event.kind;
  if (event.type === 'block') return 'shield';
  const isThrown =
    event.type === 'use' &&
    kindOf(race, event.item) === 'trap' &&
    race.hazards.some(
      ({ item, owner, airTicks }) => item >= 0 && owner === event.kart && airTicks > 0,
    );
  return isThrown ? 'throw' : undefined;
}

/** Watches a player race, to find the moves that they know and those that they could use. */
export class MoveWatcher {
  readonly #report: (move: Move, stage: 'open' | 'known') => void;
  /** The counts run on from one race to the next, until the page closes. */
  readonly #counts = new Map<string, number>();
  #kart: Kart | undefined;
  /** What the previous frame showed. */
  #isInPlainJump = false;
  #wasNearlyTowed = false;

  constructor(report: (move: Move, stage: 'open' | 'known') => void) {
    this.#report = report;
  }

  /** Call it in each frame in which the player drives. */
  watch(race: Race, kart: Kart, events: readonly RaceEvent[]): void {
    if (kart !== this.#kart) this.#isInPlainJump = this.#wasNearlyTowed = false;
    this.#kart = kart;
    for (const event of events) {
      if (event.kart !== kart.index) continue;
      const done = moveDoneBy(event, race);
      const move = done ?? this.#moveMissedBy(event, race, kart);
      if (move) this.#count(move, done ? 'done' : 'missed');
      if (done === 'slipstream') this.#wasNearlyTowed = false;
    }
    const { mode, airTicks, trick, slipstream } = kart;
    this.#isInPlainJump = mode === 'air' && airTicks >= JUMP_TICKS && trick.ticks === 0;
    if (this.#wasNearlyTowed && slipstream.share === 0) this.#count('slipstream', 'missed');
    this.#wasNearlyTowed = slipstream.share > (this.#wasNearlyTowed ? 0 : NEARLY_TOWED_SHARE);
  }

  #moveMissedBy(event: RaceEvent, race: Race, { gear, progress }: Kart): Move | undefined {
    if (event.type === 'land') return this.#isInPlainJump ? 'trick' : undefined;
    if (event.type === 'hit' && !event.shielded && kindOf(race, event.item) === 'seeker') {
      const held = race.rules.items[gear.item];
      return held && gear.rollTicks === 0 && canTrail(held.effect) ? 'shield' : undefined;
    }
    if (event.type !== 'use' || kindOf(race, event.item) !== 'trap') return undefined;
    const leads = race.karts.map((rival) => rival.progress.metres - progress.metres);
    return leads.some((metres) => metres > 0 && metres < THROW_REACH_METRES) ? 'throw' : undefined;
  }

  #count(move: Move, outcome: 'done' | 'missed'): void {
    const key = `${move} ${outcome}`;
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    if (count >= TIMES[move][outcome]) this.#report(move, outcome === 'done' ? 'known' : 'open');
  }
}
