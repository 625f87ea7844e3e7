import { type Content, type Racer, startRace } from '../../../game/content/index.ts';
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
import type { DrivingAction, InputSource, PlayerInput } from '../../input/index.ts';
import type { SchoolModel } from '../../ui/index.ts';
import { type SchoolLesson, SYLLABUSES, type Syllabus, type SyllabusId } from './lessons.ts';
import { moveDoneBy } from './move-watcher.ts';
import { handItem, planLessons } from './plan.ts';
import { isKartReadyFor, recordRunUps } from './run-ups.ts';
import { Tutor, tutorFor } from './tutor.ts';

const PRAISE_SECONDS = 2.6;
const RETRY_SECONDS = 2.4;
/** After one of these, a move can no longer come off. */
const SPOILING_EVENTS: readonly RaceEvent['type'][] = ['use', 'hit', 'rescue'];

export interface SchoolOptions {
  readonly syllabus: SyllabusId;
  readonly definition: TrackDefinition;
  readonly track: SplineTrack;
  readonly content: Content;
  readonly racer: Racer;
  readonly playerInput: PlayerInput;
  /** The kart has been put back, so the camera must not sweep after it. */
  onCut(): void;
  onStep(lesson: string, index: number, outcome: 'shown' | 'done' | 'skipped'): void;
}

/** One run through a syllabus. It filters the player's input to a race of its own. */
export class School implements InputSource {
  readonly activeRace: ActiveRace;
  /** What drives each kart of the race. */
  readonly inputs: readonly InputSource[];
  isOver = false;
  readonly #options: SchoolOptions;
  readonly #syllabus: Syllabus;
  readonly #live: LocalRace;
  readonly #tutor: Tutor | undefined;
  readonly #gate = new LessonGate<DrivingAction>();
  readonly #runUps: Map<SchoolLesson, Race>;
  /** The index of the current lesson or, between lessons, of the next. */
  #index = 0;
  #lesson: SchoolLesson | undefined;
  /** The game time since the current lesson began. */
  #lessonSeconds = 0;
  #step: LessonStep<DrivingAction> | undefined;
  /** The game takes a moment to get going, so the input that satisfied the gate waits for its tick. */
  #dueInput: KartInput | undefined;
  #wasBroken = false;
  #praiseSeconds = 0;
  /** This counts down from a miss to the next try. */
  #retrySeconds = 0;

  constructor(options: SchoolOptions) {
    const { definition, track, racer, content } = options;
    const syllabus = SYLLABUSES[options.syllabus];
    const { tutor } = syllabus;
    const racers = tutor ? [racer, tutorFor(racer, content)] : [racer];
    const plan = planLessons(definition, racers, content.items);
    this.#options = options;
    this.#syllabus = syllabus;
    this.#live = new LocalRace(startRace(plan, track), track, 0, tutor ? [1] : []);
    this.#live.skipCountdown(packInput({}));
    this.#tutor = tutor && new Tutor(this.#live, track, tutor);
    this.inputs = this.#tutor ? [this, this.#tutor] : [this];
    this.#runUps = recordRunUps(this.#live.race, track, syllabus.lessons, this.#tutor);
    this.activeRace = { plan, live: this.#live, kart: 0, cup: null, hasIntro: false };
  }

  get model(): SchoolModel {
    const { syllabus } = this.#options;
    const { lessons } = this.#syllabus;
    const lesson = this.#lesson;
    const { phase = 'idle', share = 0, missing = [] } = this.#step ?? {};
    return {
      move: syllabus === 'lessons' ? undefined : syllabus,
      number: Math.min(this.#index + 1, lessons.length),
      lessons: lessons.length,
      prompt: lesson && { ...lesson, phase, share, missing, wasBroken: this.#wasBroken },
      passed: this.#praiseSeconds > 0 ? lessons[this.#index - 1].id : undefined,
      isMissed: this.#retrySeconds > 0,
      isOver: this.isOver,
    };
  }

  get isPassed(): boolean {
    return this.#index === this.#syllabus.lessons.length;
  }

  /**
   * Call this once a frame, before the race moves. Returns how many seconds the race may advance.
   */
  pace(frameSeconds: number): number {
    // While the game is paused, the player is using the menu, so no lesson's input is expected.
    if (frameSeconds === 0 || this.isOver) return frameSeconds;
    const { playerInput, track } = this.#options;
    const [kart] = this.#live.race.karts;
    this.#praiseSeconds -= frameSeconds;
    if (this.#lessonSeconds > (this.#lesson?.proof?.withinSeconds ?? Infinity)) this.#miss();
    if (!this.#lesson) this.#moveOn(frameSeconds);
    const lesson = this.#lesson;
    const step = this.#gate.update(frameSeconds, (input) => this.#isDoing(input));
    this.#step = step;
    this.#lessonSeconds += step.seconds;
    if (step.change === 'broken') this.#wasBroken = true;
    if (step.change === 'passed') this.#dueInput = { ...this.read() };
    if (step.change === 'passed' && !lesson?.proof) this.#pass();
    if (step.phase === 'prompting' && lesson) {
      if (step.seconds === 0) playerInput.forgetTaps();
      if (lesson.needsRunUp && !isKartReadyFor(lesson, kart, track)) this.#putBack(lesson);
    }
    return step.seconds;
  }

  /** Call this when the player leaves. If a lesson remains, it is reported as skipped. */
  leave(): 'done' | 'skipped' {
    const lesson = this.#syllabus.lessons.at(this.#index);
    if (lesson) this.#options.onStep(lesson.id, this.#index, 'skipped');
    return lesson ? 'skipped' : 'done';
  }

  /** Between lessons, this begins the next one when it is due, or ends the run. */
  #moveOn(frameSeconds: number): void {
    const { lessons, endMetres, holdsThrottle } = this.#syllabus;
    const [{ mode, progress }] = this.#live.race.karts;
    const next = lessons.at(this.#index);
    if (!next) {
      this.isOver = endMetres ? progress.metres > endMetres : this.#praiseSeconds <= 0;
    } else if (this.#retrySeconds > 0) {
      this.#retrySeconds -= frameSeconds;
      if (this.#retrySeconds > 0) return;
      this.#putBack(next);
      this.#begin(next);
    } else if (mode !== 'rescue') {
      const isLost = holdsThrottle && progress.wrongWay;
      if (progress.metres < (next.atMetres ?? -Infinity) && !isLost) return;
      this.#begin(next);
    }
  }

  #isDoing(input: DrivingAction): boolean {
    const { playerInput } = this.#options;
    if (this.#lesson?.isRelease) return !playerInput.isHeld(input);
    if (input === 'accelerate' && playerInput.acceleratesItself) return true;
    // A press may be over within one frame, but a hold cannot.
    return this.#lesson?.holdSeconds ? playerInput.isHeld(input) : playerInput.wasDown(input);
  }

  #begin(lesson: SchoolLesson): void {
    const [kart] = this.#live.race.karts;
    this.#lesson = lesson;
    if (!isKartReadyFor(lesson, kart, this.#options.track)) this.#putBack(lesson);
    this.#setStage(lesson);
    if (!lesson.isUnaided) this.#gate.begin(lesson);
    this.#wasBroken = false;
    this.#praiseSeconds = 0;
    this.#options.onStep(lesson.id, this.#index, 'shown');
  }

  #setStage({ gives, seekerAtSeconds }: SchoolLesson): void {
    // The boxes may have been missed, or their item used already.
    if (gives) handItem(this.#live.race.karts[0], gives);
    this.#tutor?.sendSeekerIn(seekerAtSeconds);
    this.#lessonSeconds = 0;
  }

  #pass(): void {
    const { lessons } = this.#syllabus;
    this.#lesson = undefined;
    this.#gate.cancel();
    this.#praiseSeconds = PRAISE_SECONDS;
    this.#options.onStep(lessons[this.#index].id, this.#index++, 'done');
    const next = lessons.at(this.#index);
    if (next && next.atMetres === undefined) this.#begin(next);
  }

  #miss(): void {
    this.#lesson = undefined;
    this.#gate.cancel();
    this.#tutor?.sendSeekerIn(undefined);
    this.#retrySeconds = RETRY_SECONDS;
    while (!this.#syllabus.lessons[this.#index].needsRunUp) this.#index--;
  }

  #putBack(lesson: SchoolLesson): void {
    const runUp = this.#runUps.get(lesson);
    if (!runUp) return;
    copyRace(this.#live.race, runUp);
    // Poses are interpolated from the previous tick, so one tick is run to forget where the kart
    // was.
    const inputs = this.inputs.map(() => packInput({ throttle: 1 }));
    this.#live.run(TICK_SECONDS, () => ({ inputs }));
    this.#setStage(lesson);
    this.#options.onCut();
  }

  read(): KartInput {
    const due = this.#dueInput;
    this.#dueInput = undefined;
    if (due) return due;
    const input = this.#options.playerInput.read();
    const [gate, lesson] = [this.#gate, this.#lesson];
    const mayBrake = [lesson?.keeps, ...(lesson?.inputs ?? [])].includes('brake');
    const isBraking = input.throttle < 0 && mayBrake && gate.allows('brake');
    if ((lesson?.needsRunUp || this.#syllabus.holdsThrottle) && !isBraking) input.throttle = 1;
    if (!gate.allows('left') || !gate.allows('right')) input.steer = 0;
    if (!lesson?.isRelease) {
      input.drift &&= gate.allows('drift');
      input.item &&= gate.allows('item');
    }
    input.rescue &&= !lesson;
    return input;
  }

  isHeld(action: Parameters<InputSource['isHeld']>[0]): boolean {
    return this.#options.playerInput.isHeld(action);
  }

  onKartEvent(event: RaceEvent): void {
    this.#options.playerInput.onKartEvent(event);
    const lesson = this.#lesson;
    const done = moveDoneBy(event, this.#live.race);
    if (done && done === lesson?.proof?.move) this.#pass();
    else if (lesson && this.#syllabus.holdsThrottle && SPOILING_EVENTS.includes(event.type))
      this.#miss();
  }
}
