// Decides which effects play. Nothing here draws.
import { moveTowards } from '../../../base/math/index.ts';
import type { Effect } from '../../../game/content/index.ts';
import type { DrawnFrame, ItemLook, RaceEvent } from '../../../game/play/index.ts';
import type { EffectTarget } from './effect-target.ts';

const DEFAULT_SECONDS = 0.3;
const SWELL_SECONDS = 0.16;

function allows<Value>(list: readonly Value[] | undefined, value: Value | undefined): boolean {
  return !list || (value !== undefined && list.includes(value));
}

/**
 * Returns how far an effect's conditions hold, from 0 to 1. An event's own values count before the
 * target's state, which may have changed since the event.
 */
function match({ when, source }: Effect, target: EffectTarget, event?: RaceEvent): number {
  const impact = event && 'metresPerSecond' in event ? event.metresPerSecond : 0;
  const holds =
    target.isThere &&
    target.source === source &&
    allows(when.driftTier, event?.type === 'drift' ? event.tier : target.driftTier) &&
    allows(when.boost, event?.type === 'boost' ? event.kind : target.boost) &&
    allows(when.item, event && 'item' in event ? event.item : target.item?.id) &&
    allows(when.surface, target.surface) &&
    target.metresPerSecond >= (when.minMetresPerSecond ?? 0) &&
    target.metresPerSecond <= (when.maxMetresPerSecond ?? Infinity) &&
    impact >= (when.minImpactMetresPerSecond ?? 0);
  if (!holds) return 0;
  let share = 1;
  if (when.is) for (const state of when.is) share *= levelOf(state, target, event);
  if (when.isNot) for (const state of when.isNot) share *= 1 - levelOf(state, target, event);
  return share;
}

function levelOf(
  state: keyof EffectTarget['states'],
  target: EffectTarget,
  event?: RaceEvent,
): number {
  if (state === 'shielded' && event?.type === 'hit') return Number(event.shielded);
  return target.states[state] ?? 0;
}

/** The state of one effect on one target. */
export class EffectInstance {
  readonly effect: Effect;
  readonly target: EffectTarget;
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

  constructor(effect: Effect, target: EffectTarget) {
    this.effect = effect;
    this.target = target;
    this.seconds = effect.on || effect.onCue ? (effect.seconds ?? DEFAULT_SECONDS) : undefined;
  }

  /**
   * Advances by one frame. After a cut, a change of state does not count as a beginning or an end.
   */
  step(frame: DrawnFrame, isCut: boolean): void {
    const { on, onCue } = this.effect;
    const level = on && on !== 'end' ? 0 : match(this.effect, this.target);
    const holds = level > 0;
    const changes = holds !== this.#held && !isCut;
    this.#held = holds;
    this.ageSeconds += frame.seconds;
    if (holds) this.item = this.target.item;
    if (this.seconds === undefined) {
      this.begins = changes && holds;
      if (this.begins || isCut) this.ageSeconds = 0;
      this.flow = level;
    } else {
      if (onCue) this.begins = holds && this.target.cues.includes(onCue);
      else this.begins = on === 'end' ? changes && !holds : this.#isTriggeredByEvent(frame);
      if (this.begins) this.ageSeconds = 0;
      else if (isCut) this.ageSeconds = Infinity;
      this.flow = Number(this.ageSeconds < this.seconds);
    }
    const swell = isCut ? 1 : frame.seconds / SWELL_SECONDS;
    this.strength = moveTowards(this.strength, this.flow, swell);
  }

  #isTriggeredByEvent({ events, drawn }: DrawnFrame): boolean {
    const { effect, target } = this;
    for (const event of events) {
      if (event.type !== effect.on || event.kart !== target.kart) continue;
      if (match(effect, target, event) === 0) continue;
      this.other = event.type === 'bump' ? event.other : -1;
      this.item = target.item;
      if ('item' in event) this.item = drawn.items.find(({ id }) => id === event.item);
      return true;
    }
    return false;
  }
}

/** Makes an instance of each effect that could ever play on this target. */
export function instancesFor(
  effects: readonly Effect[],
  target: EffectTarget,
  sources: readonly Effect['source'][],
): EffectInstance[] {
  return effects
    .filter(({ enabled, source }) => enabled && sources.includes(source))
    .filter(({ karts }) => allows(karts, target.kartId))
    .filter(({ drivers }) => allows(drivers, target.driverId))
    .map((effect) => new EffectInstance(effect, target));
}
