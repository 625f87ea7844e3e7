import { clamp } from '../../base/math/index.ts';
import type { DilationKey } from '../stretch/index.ts';
import { type AudioEngine, dilationKeysOf } from './audio-engine.ts';
import { type CutsceneEvent, EventQueue } from './events.ts';
import { durationSeconds, type Timeline } from './format.ts';
import { GameParameters, TIME_DILATION } from './parameters.ts';
import { type ClockName, Playhead } from './playhead.ts';
import { propertyAt } from './sample.ts';

export interface PlayerOptions {
  /** The audio backend. Without one, every scene runs on frame time. */
  readonly audio?: AudioEngine | undefined;
  readonly parameters?: GameParameters | undefined;
  /** How long a timeline's first frame is held for its sound to load. The default is 1. */
  readonly loadWaitSeconds?: number | undefined;
}

/** What to draw in one frame. */
export interface CutsceneFrame {
  readonly timeline: Timeline;
  readonly seconds: number;
  /**
   * How far the timeline moved in this frame. Step particles and animation by it, to slow them too.
   */
  readonly stepSeconds: number;
  readonly timeScale: number;
  readonly clock: ClockName;
  /** How far the picture is ahead of the sound, if there is any. */
  readonly driftSeconds: number | undefined;
  readonly events: readonly CutsceneEvent[];
  /** True in the timeline's last frame. */
  readonly hasEnded: boolean;
}

/** One pass through a timeline, from its start or from a seek. */
interface Pass {
  readonly timeline: Timeline;
  readonly playhead: Playhead;
  readonly events: EventQueue;
  /** The keyed properties that are also game parameters. */
  readonly parameterNames: readonly string[];
  isSkipped: boolean;
}

/** Plays timelines one after another, and keeps the picture in step with the audio clock. */
export class CutscenePlayer {
  readonly parameters: GameParameters;
  /** For testing: when true, the picture runs on plain game time and ignores the audio clock. */
  bypass = false;
  readonly #audio: AudioEngine | undefined;
  readonly #loadWaitSeconds: number | undefined;
  readonly #stopListening: () => void;
  #pass: Pass | undefined;
  #waiting: Timeline[] = [];
  #isPaused = false;
  /** The dilation as code last set it. It holds wherever a timeline has not keyed one. */
  #liveDilation: number;
  #isWritingKey = false;

  constructor({ audio, parameters = new GameParameters(), loadWaitSeconds }: PlayerOptions = {}) {
    this.#loadWaitSeconds = loadWaitSeconds;
    this.parameters = parameters;
    this.#audio = audio;
    this.#liveDilation = parameters.get(TIME_DILATION);
    this.#stopListening = parameters.onSet(TIME_DILATION, (dilation, hasChanged) => {
      if (this.#isWritingKey) return;
      // This is recorded even if a key has already set the same value. Otherwise the older value
      // would return with the next timeline.
      this.#liveDilation = dilation;
      if (hasChanged) this.#pass?.playhead.setDilation(dilation);
    });
  }

  /** The current timeline, whether it is playing or paused. */
  get timeline(): Timeline | undefined {
    return this.#pass?.timeline;
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** Plays these one after another, in place of whatever was playing. */
  play(...timelines: readonly Timeline[]): void {
    this.#isPaused = false;
    this.#waiting = [...timelines];
    this.#begin(this.#waiting.shift(), 0);
  }

  pause(): void {
    this.#isPaused = true;
    this.#pass?.playhead.stopSound();
  }

  resume(): void {
    if (this.#isPaused) this.#pass?.playhead.startSound();
    this.#isPaused = false;
  }

  /** Cues before the new position do not fire, and those from it on fire again. */
  seek(seconds: number): void {
    if (Number.isNaN(seconds)) throw new RangeError('a position must be a number of seconds');
    const { timeline } = this;
    if (timeline) this.#begin(timeline, clamp(seconds, 0, durationSeconds(timeline)));
  }

  /** Ends the current timeline at the next update, which returns its remaining cues. */
  skip(): void {
    if (!this.#pass) return;
    this.#pass.isSkipped = true;
    this.#pass.playhead.seconds = durationSeconds(this.#pass.timeline);
    this.#pass.playhead.stopSound();
  }

  /** Drops the whole sequence. No more cues fire. */
  stop(): void {
    this.play();
  }

  dispose(): void {
    this.stop();
    this.#stopListening();
  }

  /** Call it once a frame, after the game's other updates and before drawing. */
  update(frameSeconds: number): CutsceneFrame | undefined {
    const pass = this.#pass;
    if (!pass) return undefined;
    const { timeline, playhead, isSkipped } = pass;
    const beforeSeconds = playhead.seconds;
    if (!this.#isPaused) playhead.advance(Math.max(frameSeconds || 0, 0), this.bypass);
    const { seconds, clock, driftSeconds } = playhead;
    const isHeld = this.#isPaused && !isSkipped;
    const due = isHeld ? [] : pass.events.takeUpTo(seconds);
    const frame = {
      timeline,
      seconds,
      stepSeconds: seconds - beforeSeconds,
      timeScale: 1 / playhead.curve.dilationAt(seconds),
      clock,
      driftSeconds,
      events: isSkipped ? due.map((event) => ({ ...event, isSkipped })) : due,
      hasEnded: playhead.isAtEnd && !isHeld,
    };
    this.#writeParameters(pass);
    if (frame.hasEnded && this.#pass === pass) this.#begin(this.#waiting.shift(), 0);
    return frame;
  }

  #begin(timeline: Timeline | undefined, seconds: number): void {
    this.#pass?.playhead.stopSound();
    this.#pass = undefined;
    // The dilation is reset, so that a slow motion which never ends does not affect the next scene.
    this.#writeDilation(this.#liveDilation);
    if (!timeline) return;
    const names = new Set(timeline.properties.map(({ name }) => name));
    this.#pass = {
      timeline,
      playhead: new Playhead(
        timeline,
        this.#audio,
        this.#dilationOf(timeline),
        seconds,
        this.#loadWaitSeconds,
      ),
      events: new EventQueue(timeline, seconds),
      parameterNames: [...names].filter((name) => this.parameters.has(name)),
      isSkipped: false,
    };
    if (!this.#isPaused) this.#pass.playhead.startSound();
    if (this.#waiting.length > 0) this.#audio?.load?.(this.#waiting[0]);
  }

  #dilationOf(timeline: Timeline): DilationKey[] {
    const keyed = dilationKeysOf(timeline).map(({ atSeconds, dilation }) => ({
      atSeconds,
      dilation: this.parameters.validValue(TIME_DILATION, dilation),
    }));
    return [{ atSeconds: 0, dilation: this.#liveDilation }, ...keyed];
  }

  /**
   * Updates the parameter for its readers, without changing the curve, which has the keys already.
   */
  #writeDilation(dilation: number): void {
    this.#isWritingKey = true;
    try {
      this.parameters.set(TIME_DILATION, dilation);
    } finally {
      this.#isWritingKey = false;
    }
  }

  #writeParameters({ timeline, playhead, parameterNames }: Pass): void {
    this.#writeDilation(playhead.latestDilation);
    for (const name of parameterNames) {
      this.parameters.set(name, propertyAt(timeline, name, playhead.seconds) as number);
    }
  }
}
