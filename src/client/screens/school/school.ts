import { type Content, type Racer, startRace } from '../../../game/content/index.ts';
import { freeRoam } from '../../../game/modes/index.ts';
import { type ActiveRace, LocalRace } from '../../../game/play/index.ts';
import {
  copyRace,
  type KartInput,
  packInput,
  type Race,
  type RaceEvent,
  TICK_SECONDS,
} from '../../../game/race/index.ts';
import type { SplineTrack, TrackDefinition } from '../../../game/track/index.ts';
import { LessonGate, type LessonStep } from '../../../kit/tutorial/index.ts';
import type { InputSource, PlayerInput } from '../../input/index.ts';
import type { SchoolModel } from '../../ui/index.ts';
import { END_METRES, LESSONS, type SchoolInput, type SchoolLesson } from './lessons.ts';
import { isKartReadyFor, recordRunUps } from './run-ups.ts';

const PRAISE_SECONDS = 2.6;

export interface SchoolOptions {
  readonly definition: TrackDefinition;
  readonly track: SplineTrack;
  readonly items: Content['items'];
  readonly racer: Racer;
  readonly playerInput: PlayerInput;
  /** The kart has been put back, so the camera must not sweep after it. */
  onCut(): void;
  onStep(lesson: string, index: number, outcome: 'shown' | 'done' | 'skipped'): void;
}

/** One run through the driving lessons. It filters the player's input to a race with one kart. */
export class School implements InputSource {
  readonly activeRace: ActiveRace;
  isOver = false;
  readonly #options: SchoolOptions;
  readonly #live: LocalRace;
  readonly #gate = new LessonGate<SchoolInput>();
  readonly #runUps: Map<SchoolLesson, Race>;
  /** The index of the current lesson or, between lessons, of the next. */
  #index = 0;
  #step: LessonStep<SchoolInput> | undefined;
  #wasBroken = false;
  #praiseSeconds = 0;

  constructor(options: SchoolOptions) {
    const { definition, track, racer } = options;
    const boost = options.items.filter(({ effect }) => effect.kind === 'boost').slice(0, 1);
    const items = boost.length > 0 ? boost : options.items.slice(0, 1);
    const plan = {
      track: definition,
      racers: [racer],
      mode: freeRoam.id,
      options: {},
      drift: true,
      speedClass: 'normal',
      mirror: false,
      skill: 'easy',
      items,
      seed: 1,
    } as const;
    this.#options = options;
    this.#live = new LocalRace(startRace(plan, track), track);
    this.#live.skipCountdown(packInput({}));
    this.#runUps = recordRunUps(this.#live.race, track);
    this.activeRace = { plan, live: this.#live, kart: 0, cup: null, hasIntro: false };
  }

  get model(): SchoolModel {
    const lesson = this.#gate.lesson as SchoolLesson | undefined;
    const { phase = 'idle', share = 0, missing = [] } = this.#step ?? {};
    return {
      number: Math.min(this.#index + 1, LESSONS.length),
      lessons: LESSONS.length,
      prompt: lesson && { ...lesson, phase, share, missing, wasBroken: this.#wasBroken },
      passed: this.#praiseSeconds > 0 ? LESSONS[this.#index - 1].id : undefined,
      isOver: this.isOver,
    };
  }

  /**
   * Call this once a frame, before the race moves. Returns how many seconds the race may advance.
   */
  pace(frameSeconds: number): number {
    // While the game is paused, the player is using the menu, so no lesson's input is expected.
    if (frameSeconds === 0 || this.isOver) return frameSeconds;
    const { playerInput, track } = this.#options;
    const [kart] = this.#live.race.karts;
    const lesson = LESSONS.at(this.#index);
    this.#praiseSeconds -= frameSeconds;
    this.isOver = !lesson && kart.progress.metres > END_METRES;
    const isDue = kart.mode !== 'rescue' && kart.progress.metres >= (lesson?.atMetres ?? -Infinity);
    if (lesson && !this.#gate.lesson && isDue) this.#begin(lesson);
    const step = this.#gate.update(frameSeconds, (input) => this.#isDoing(input));
    this.#step = step;
    if (step.change === 'broken') this.#wasBroken = true;
    if (step.change === 'passed') this.#pass();
    if (step.phase === 'prompting' && lesson) {
      if (step.seconds === 0) playerInput.forgetTaps();
      if (!isKartReadyFor(lesson, kart, track)) this.#putBack(lesson);
    }
    return step.seconds;
  }

  /** Call this when the player leaves. If a lesson remains, it is reported as skipped. */
  leave(): 'done' | 'skipped' {
    const lesson = LESSONS.at(this.#index);
    if (lesson) this.#options.onStep(lesson.id, this.#index, 'skipped');
    return lesson ? 'skipped' : 'done';
  }

  #isDoing(input: SchoolInput): boolean {
    const { playerInput } = this.#options;
    if (input === 'letGo') return !playerInput.isHeld('drift');
    if (input === 'accelerate' && playerInput.acceleratesItself) return true;
    // A press may be over within one frame, but a hold cannot.
    return this.#gate.lesson?.holdSeconds ? playerInput.isHeld(input) : playerInput.wasDown(input);
  }

  #begin(lesson: SchoolLesson): void {
    const { race } = this.#live;
    const [kart] = race.karts;
    if (!isKartReadyFor(lesson, kart, this.#options.track)) this.#putBack(lesson);
    // The boxes may have been missed, or their item used already.
    if (lesson.inputs.includes('item') && race.rules.items.length > 0)
      Object.assign(kart.gear, { item: 0, usesLeft: 1, rollTicks: 0, buttonWasDown: false });
    this.#gate.begin(lesson);
    this.#wasBroken = false;
    this.#praiseSeconds = 0;
    this.#options.onStep(lesson.id, this.#index, 'shown');
  }

  #pass(): void {
    this.#options.onStep(LESSONS[this.#index].id, this.#index, 'done');
    this.#index++;
    this.#praiseSeconds = PRAISE_SECONDS;
    const next = LESSONS.at(this.#index);
    if (next && next.atMetres === undefined) this.#begin(next);
  }

  #putBack(lesson: SchoolLesson): void {
    const runUp = this.#runUps.get(lesson);
    if (!runUp) return;
    copyRace(this.#live.race, runUp);
    // Poses are interpolated from the previous tick, so one tick is run to forget where the kart
    // was.
    this.#live.run(TICK_SECONDS, () => ({ inputs: [packInput({ throttle: 1 })] }));
    this.#options.onCut();
  }

  read(): KartInput {
    const input = this.#options.playerInput.read();
    const gate = this.#gate;
    const lesson = gate.lesson as SchoolLesson | undefined;
    if (lesson?.needsRunUp) input.throttle = 1;
    if (!gate.allows('left') || !gate.allows('right')) input.steer = 0;
    input.drift &&= gate.allows('drift');
    input.rescue &&= !lesson;
    return input;
  }

  isHeld(action: Parameters<InputSource['isHeld']>[0]): boolean {
    return this.#options.playerInput.isHeld(action);
  }

  onKartEvent(event: RaceEvent): void {
    this.#options.playerInput.onKartEvent(event);
  }
}
