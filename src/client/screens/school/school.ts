import { type Content, type Racer, startRace } from '../../../game/content/index.ts';
import { freeRoam } from '../../../game/modes/index.ts';
import { type ActiveRace, LocalRace } from '../../../game/play/index.ts';
import {
  COUNTDOWN_TICKS,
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
import { isFitFor, recordRunUps } from './run-ups.ts';

const PRAISE_SECONDS = 2.6;

export interface SchoolOptions {
  readonly definition: TrackDefinition;
  readonly track: SplineTrack;
  readonly items: Content['items'];
  readonly racer: Racer;
  readonly pilot: PlayerInput;
  /** The kart has been put back, so the camera must not sweep after it. */
  onCut(): void;
  onStep(lesson: string, index: number, outcome: 'shown' | 'done' | 'skipped'): void;
}

/** One go through the lessons. It stands between the player and a race of one. */
export class School implements InputSource {
  readonly activeRace: ActiveRace;
  isOver = false;
  readonly #options: SchoolOptions;
  readonly #live: LocalRace;
  readonly #gate = new LessonGate<SchoolInput>();
  readonly #runUps: Map<SchoolLesson, Race>;
  /** The lesson in hand, or the next. */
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
      skill: 'easy',
      items,
      seed: 1,
    } as const;
    this.#options = options;
    this.#live = new LocalRace(startRace(plan, track), track);
    this.#live.run(COUNTDOWN_TICKS * TICK_SECONDS, () => ({ inputs: [packInput({})] }));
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

  /** Once a frame, before the race moves. Gives how far it may move. */
  pace(frameSeconds: number): number {
    // In a pause nothing is asked of the player, whose hands are on the menu.
    if (frameSeconds === 0 || this.isOver) return frameSeconds;
    const { pilot, track } = this.#options;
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
      if (step.seconds === 0) pilot.forgetTaps();
      if (!isFitFor(lesson, kart, track)) this.#putBack(lesson);
    }
    return step.seconds;
  }

  /** The player is leaving. */
  leave(): void {
    const lesson = LESSONS.at(this.#index);
    if (lesson) this.#options.onStep(lesson.id, this.#index, 'skipped');
  }

  #isDoing(input: SchoolInput): boolean {
    const { pilot } = this.#options;
    if (input === 'letGo') return !pilot.isHeld('drift');
    if (input === 'accelerate' && pilot.acceleratesItself) return true;
    // A press may be over within one frame, but a hold cannot.
    return this.#gate.lesson?.holdSeconds ? pilot.isHeld(input) : pilot.wasDown(input);
  }

  #begin(lesson: SchoolLesson): void {
    const { race } = this.#live;
    const [kart] = race.karts;
    if (!isFitFor(lesson, kart, this.#options.track)) this.#putBack(lesson);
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
    // Poses lie between two ticks, and the earlier is still where the kart was.
    this.#live.run(TICK_SECONDS, () => ({ inputs: [packInput({ throttle: 1 })] }));
    this.#options.onCut();
  }

  read(): KartInput {
    const input = this.#options.pilot.read();
    const gate = this.#gate;
    const lesson = gate.lesson as SchoolLesson | undefined;
    if (lesson?.needsRunUp) input.throttle = 1;
    if (!gate.allows('left') || !gate.allows('right')) input.steer = 0;
    input.drift &&= gate.allows('drift');
    input.rescue &&= !lesson;
    return input;
  }

  isHeld(action: Parameters<InputSource['isHeld']>[0]): boolean {
    return this.#options.pilot.isHeld(action);
  }

  onKartEvent(event: RaceEvent): void {
    this.#options.pilot.onKartEvent(event);
  }
}
