import { CONSTANT, type CompiledState } from './compile.ts';
import { type EventLog, MOST_EVENTS_A_STEP } from './event-log.ts';

/** Sixty steps of 1/60 s must reach what one step of a second does, despite rounding. */
export const ROUNDING_PASSES = 1e-9;
/** The length of a pass when there is no clip to measure, or the clip is a single pose. */
const PLAIN_PASS_SECONDS = 1;
const MOST_PASSES_A_SECOND = 1e6;

/** A part of a step in which no transition happens. It is a record so that V8 boxes no number. */
export interface Span {
  /** From the start of the step. */
  fromSeconds: number;
  seconds: number;
}

/** One playback of a state. A state that restarts has two: one fades out as the other fades in. */
export class StatePlayback {
  state: CompiledState;
  /** Where in its clips it is, from 0 to 1. */
  phase = 0;
  /** How many times it has played through its clip, in either direction. */
  passes = 0;
  passesPerSecond = 0;
  weight = 0;
  /** Its weight when the present fade began. */
  fadingFrom = 0;
  /** The blend lies between this point and the next, which has `upperShare` of it. */
  lowerPoint = 0;
  upperShare = 0;
  #isFresh = true;

  constructor(state: CompiledState) {
    this.state = state;
  }

  start(state: CompiledState, values: Float64Array): void {
    this.state = state;
    this.passes = 0;
    this.weight = 0;
    this.#isFresh = true;
    this.read(values);
  }

  /** Takes its blend and its pace from the parameters. */
  read(values: Float64Array): void {
    const { points, blendParameter, speed, speedParameter, seconds, loops } = this.state;
    const value = blendParameter === CONSTANT ? 0 : values[blendParameter];
    let index = 0;
    while (index + 1 < points.length && value >= points[index + 1].at) index++;
    const lower = points[index];
    const upper = points[Math.min(index + 1, points.length - 1)];
    const share = upper === lower ? 0 : Math.max(0, (value - lower.at) / (upper.at - lower.at));
    this.lowerPoint = index;
    this.upperShare = share;

    // Blended clips share one phase, so that the feet of a walk and a run land together.
    const lowerSeconds = lower.clip?.seconds || upper.clip?.seconds || PLAIN_PASS_SECONDS;
    const upperSeconds = upper.clip?.seconds || lowerSeconds;
    const passSeconds = seconds || lowerSeconds + (upperSeconds - lowerSeconds) * share;
    const pace = (speedParameter === CONSTANT ? speed : values[speedParameter]) / passSeconds;
    this.passesPerSecond = Math.max(-MOST_PASSES_A_SECOND, Math.min(MOST_PASSES_A_SECOND, pace));
    if (this.#isFresh) this.phase = pace < 0 && !loops ? 1 : 0;
  }

  advance(span: Span, log?: EventLog): void {
    const { loops, events } = this.state;
    const from = this.phase;
    const travel = this.passesPerSecond * span.seconds;
    const wraps = loops ? Math.floor(from + travel + ROUNDING_PASSES) : 0;
    const to = loops ? from + travel - wraps : Math.max(0, Math.min(1, from + travel));
    for (let index = 0; log && index < events.length; index++) {
      const { name, at: given } = events[index];
      if (this.#isFresh && given === from) log.add(name, span.fromSeconds);
      const at = loops && given === 1 ? 0 : given;
      // Consecutive spans use the same rounding at their shared end, so no event is missed or
      // repeated.
      const edge = travel < 0 ? at + ROUNDING_PASSES : at - ROUNDING_PASSES;
      const crossings = Math.abs(wraps + Number(to >= edge) - Number(from >= edge));
      if (crossings === 0) continue;
      const isAhead = travel < 0 ? from >= edge : from < edge;
      const firstPasses = (travel < 0 ? from - at : at - from) + (isAhead ? 0 : 1);
      for (let pass = 0; pass < Math.min(crossings, MOST_EVENTS_A_STEP); pass++)
        log.add(name, span.fromSeconds + (firstPasses + pass) / Math.abs(this.passesPerSecond));
    }
    this.phase = to;
    this.passes += Math.abs(travel);
    this.#isFresh = false;
  }
}
