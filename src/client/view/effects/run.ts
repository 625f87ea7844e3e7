// Decides which effects play. It knows nothing of drawing.
import { moveTowards } from '../../../base/math/index.ts';
import type { Effect } from '../../../game/content/index.ts';
import type { DrawnFrame, ItemLook, RaceEvent } from '../../../game/play/index.ts';
import type { Subject } from './subjects.ts';

const DEFAULT_SECONDS = 0.3;
const SWELL_SECONDS = 0.16;

function allows<Value>(list: readonly Value[] | undefined, value: Value | undefined): boolean {
  return !list || (value !== undefined && list.includes(value));
}

/** From 0 to 1. What an event says counts before the state, which may have moved on since. */
function match({ when, source }: Effect, subject: Subject, event?: RaceEvent): number {
  const impact = event && 'metresPerSecond' in event ? event.metresPerSecond : 0;
  const holds =
    subject.isThere &&
    subject.source === source &&
    allows(when.driftTier, event?.type === 'drift' ? event.tier : subject.driftTier) &&
    allows(when.boost, event?.type === 'boost' ? event.kind : subject.boost) &&
    allows(when.item, event && 'item' in event ? event.item : subject.item?.id) &&
    allows(when.surface, subject.surface) &&
    subject.metresPerSecond >= (when.minMetresPerSecond ?? 0) &&
    subject.metresPerSecond <= (when.maxMetresPerSecond ?? Infinity) &&
    impact >= (when.minImpactMetresPerSecond ?? 0);
  if (!holds) return 0;
  let share = 1;
  if (when.is) for (const state of when.is) share *= levelOf(state, subject, event);
  if (when.isNot) for (const state of when.isNot) share *= 1 - levelOf(state, subject, event);
  return share;
}

function levelOf(state: keyof Subject['states'], subject: Subject, event?: RaceEvent): number {
  if (state === 'shielded' && event?.type === 'hit') return Number(event.shielded);
  return subject.states[state] ?? 0;
}

/** One effect on one subject. */
export class Run {
  readonly effect: Effect;
  readonly subject: Subject;
  /** How long it plays once triggered. Undefined if it lasts while its conditions hold. */
  readonly seconds: number | undefined;
  /** True for the one frame in which its bursts are due. */
  begins = false;
  /** How thickly its streams flow, from 0 to 1. */
  flow = 0;
  /** Follows `flow` smoothly, for parts that grow and shrink. */
  strength = 0;
  ageSeconds = Infinity;
  item: ItemLook | undefined;
  /** The other kart of a bump, or -1. */
  other = -1;
  #held = false;

  constructor(effect: Effect, subject: Subject) {
    this.effect = effect;
    this.subject = subject;
    this.seconds = effect.on || effect.onCue ? (effect.seconds ?? DEFAULT_SECONDS) : undefined;
  }

  /** Across a cut nothing has begun or ended: things are just found as they are. */
  step(frame: DrawnFrame, isCut: boolean): void {
    const { on, onCue } = this.effect;
    const level = on && on !== 'end' ? 0 : match(this.effect, this.subject);
    const holds = level > 0;
    const changes = holds !== this.#held && !isCut;
    this.#held = holds;
    this.ageSeconds += frame.seconds;
    if (holds) this.item = this.subject.item;
    if (this.seconds === undefined) {
      this.begins = changes && holds;
      if (this.begins || isCut) this.ageSeconds = 0;
      this.flow = level;
    } else {
      if (onCue) this.begins = holds && this.subject.cues.includes(onCue);
      else this.begins = on === 'end' ? changes && !holds : this.#hears(frame);
      if (this.begins) this.ageSeconds = 0;
      else if (isCut) this.ageSeconds = Infinity;
      this.flow = Number(this.ageSeconds < this.seconds);
    }
    const swell = isCut ? 1 : frame.seconds / SWELL_SECONDS;
    this.strength = moveTowards(this.strength, this.flow, swell);
  }

  #hears({ events, drawn }: DrawnFrame): boolean {
    const { effect, subject } = this;
    for (const event of events) {
      if (event.type !== effect.on || event.kart !== subject.kart) continue;
      if (match(effect, subject, event) === 0) continue;
      this.other = event.type === 'bump' ? event.other : -1;
      this.item = subject.item;
      if ('item' in event) this.item = drawn.items.find(({ id }) => id === event.item);
      return true;
    }
    return false;
  }
}

/** One for each effect that could ever play on this subject. */
export function runsFor(
  effects: readonly Effect[],
  subject: Subject,
  sources: readonly Effect['source'][],
): Run[] {
  return effects
    .filter(({ enabled, source }) => enabled && sources.includes(source))
    .filter(({ karts }) => allows(karts, subject.kartId))
    .filter(({ drivers }) => allows(drivers, subject.driverId))
    .map((effect) => new Run(effect, subject));
}
