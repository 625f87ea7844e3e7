import type { VoiceRule } from '../../game/content/index.ts';
import type { SoundEvent } from '../../kit/ta/index.ts';

/** A driver pauses this long between lines, unless the next has a higher priority. */
const PAUSE_SECONDS = 1.2;
/** The most rivals that speak at once. More would be only noise. */
const MOST_RIVALS = 1;
/** Rivals wait this many times as long before they say the same again. */
const RIVAL_COOLDOWN_FACTOR = 2;

interface SpeakerState {
  priority: number;
  untilSeconds: number;
  readonly lastSaidSeconds: Partial<Record<SoundEvent, number>>;
}

export interface Line {
  readonly speaker: number;
  readonly isRival: boolean;
  readonly event: SoundEvent;
  readonly seconds: number;
}

/**
 * Decides who gets to speak. Total Annihilation queues its lines, but a race has moved on by the
 * time that a queued one comes up, so here a line is said at once or not at all.
 */
export class SpeechLimiter {
  readonly #rules: ReadonlyMap<SoundEvent, VoiceRule>;
  readonly #states = new Map<number, SpeakerState>();
  #rivalsUntilSeconds: number[] = [];

  constructor(rules: readonly VoiceRule[]) {
    this.#rules = new Map(rules.map((rule) => [rule.id, rule]));
  }

  /**
   * Returns whether the line may be said now. If so, it is recorded as the speaker's current line.
   */
  admit({ speaker, isRival, event, seconds }: Line, nowSeconds: number): boolean {
    const rule = this.#rules.get(event);
    if (!rule || (isRival && !rule.rivals)) return false;
    const state = this.#states.get(speaker) ?? {
      priority: 0,
      untilSeconds: -Infinity,
      lastSaidSeconds: {},
    };
    const cooldownSeconds = rule.cooldownSeconds * (isRival ? RIVAL_COOLDOWN_FACTOR : 1);
    if (nowSeconds - (state.lastSaidSeconds[event] ?? -Infinity) < cooldownSeconds) return false;
    // A line with no cooldown, such as a count, is one that must not be missed.
    const outranks =
      rule.priority > state.priority || (rule.priority === state.priority && cooldownSeconds === 0);
    if (nowSeconds < state.untilSeconds + PAUSE_SECONDS && !outranks) return false;
    if (isRival) {
      this.#rivalsUntilSeconds = this.#rivalsUntilSeconds.filter((until) => until > nowSeconds);
      if (this.#rivalsUntilSeconds.length >= MOST_RIVALS) return false;
      this.#rivalsUntilSeconds.push(nowSeconds + seconds + PAUSE_SECONDS);
    }
    state.priority = rule.priority;
    state.untilSeconds = nowSeconds + seconds;
    state.lastSaidSeconds[event] = nowSeconds;
    this.#states.set(speaker, state);
    return true;
  }
}
