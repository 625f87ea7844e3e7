import type { CameraView } from '../../kit/camera/index.ts';
import type { CutsceneFrame, CutscenePlayer, Timeline } from '../../kit/cutscene/index.ts';
import { type Cast, findScene, ROLES, type SceneKind } from '../content/index.ts';
import { COUNTDOWN_TICKS, finishSeconds, raceSeconds, TICKS_PER_SECOND } from '../race/index.ts';
import { type ActiveRace, hasPodium, podiumOrder } from './active-race.ts';
import { createPodiumRace } from './podium.ts';
import { createFinishReplay, type Rewind } from './rewind.ts';
import { type RaceFrame, type Stage, stageFrame } from './stage.ts';

/**
 * The replay waits this long, so that the player can enjoy the finish and let go of keys that would
 * skip it.
 */
const AFTER_FINISH_SECONDS = 2;

/** What is needed to play cutscenes. */
export interface SceneContext {
  readonly cutscenes: readonly Timeline[];
  readonly player: CutscenePlayer;
  /** Returns the timeline with its sounds chosen for this cast, and starts to load them. */
  prepare(timeline: Timeline, cast: Cast): Timeline;
  /** False for a player who has asked for less motion. */
  isEnabled(): boolean;
}

export interface SceneFrame extends CutsceneFrame {
  readonly kind: SceneKind;
  readonly cast: Cast;
}

/**
 * The scenes round one race: an intro, a replay of the finish, and a podium. An online race goes
 * on behind them, so no slow motion, stall or skip can hold it up.
 */
export class SceneSequence {
  /** The cutscene that is on screen in place of the race, if any. */
  scene: SceneFrame | undefined;
  readonly #sceneContext: SceneContext;
  readonly #activeRace: ActiveRace;
  readonly #rewind: Rewind;
  #stage: Stage | undefined;
  #next: SceneKind | 'results';
  #finish: Timeline | undefined;

  constructor(sceneContext: SceneContext, activeRace: ActiveRace, rewind: Rewind) {
    this.#sceneContext = sceneContext;
    this.#activeRace = activeRace;
    this.#rewind = rewind;
    this.#next = activeRace.hasIntro ? 'intro' : 'finish';
    sceneContext.player.stop();
  }

  get isInIntro(): boolean {
    return this.#next === 'intro' || this.#stage?.kind === 'intro';
  }

  /** Nothing is left but the results. */
  get isOver(): boolean {
    return this.#next === 'results' && !this.#stage;
  }

  skip(): void {
    this.#sceneContext.player.skip();
  }

  /**
   * Call this once a frame, after the race has moved. During a cutscene it returns the frame to
   * show instead of the race's own.
   */
  advance(seconds: number, chase: CameraView, aspect?: number): RaceFrame | undefined {
    this.scene = undefined;
    if (!this.#stage) this.#startWhatIsDue();
    // The intro is cut short once the server has begun the countdown.
    if (this.isInIntro && this.#activeRace.live.confirmed.tick > 0) this.skip();
    const stage = this.#stage;
    const cut = stage && this.#sceneContext.player.update(seconds);
    if (!stage || !cut) return undefined;
    if (cut.hasEnded) {
      this.#stage = undefined;
      return this.advance(0, chase, aspect);
    }
    this.scene = { ...cut, kind: stage.kind, cast: stage.cast };
    return stageFrame(stage, cut, chase, aspect);
  }

  #stageOf(kind: SceneKind, at: Stage['at'], order: readonly number[] = []): Stage {
    const { kart = order[0] ?? 0, plan } = this.#activeRace;
    const karts = [kart, ...order].slice(0, ROLES.length);
    const cast = Object.fromEntries(karts.map((index, role) => [ROLES[role], index]));
    return { kind, cast, at, focus: order[0] ?? kart, side: 1, mirror: plan.mirror };
  }

  #timelineFor({ kind, cast }: Pick<Stage, 'kind' | 'cast'>): Timeline | undefined {
    const { cutscenes, prepare, isEnabled } = this.#sceneContext;
    const timeline = isEnabled()
      ? findScene(cutscenes, kind, this.#activeRace.live.track.id)
      : undefined;
    return timeline && prepare(timeline, cast);
  }

  #play(stage: Stage, timeline: Timeline | undefined): void {
    if (!timeline) return;
    this.#stage = stage;
    this.#sceneContext.player.play(timeline);
  }

  #startWhatIsDue(): void {
    if (this.#next === 'intro') this.#startIntro();
    if (this.#next === 'finish' && !this.#stage) this.#startFinishIfDue();
    if (this.#next === 'podium' && !this.#stage) this.#startPodiumIfDue();
  }

  #startIntro(): void {
    this.#next = 'finish';
    const stage = this.#stageOf('intro', () => ({ local: this.#activeRace.live, events: [] }));
    this.#play(stage, this.#timelineFor(stage));
  }

  #startFinishIfDue(): void {
    const { live, kart, otherPlayers = [] } = this.#activeRace;
    if (kart !== undefined && otherPlayers.length > 0) {
      // A split screen has several finishes, so none is replayed.
      const times = [kart, ...otherPlayers].map((index) => finishSeconds(live.race.karts[index]));
      const lastSeconds = Math.max(...times.map((time) => time ?? Infinity));
      if (raceSeconds(live.race) >= lastSeconds + AFTER_FINISH_SECONDS) this.#next = 'podium';
      return;
    }
    const seconds = kart === undefined ? undefined : finishSeconds(live.confirmed.karts[kart]);
    if (kart === undefined || seconds === undefined) {
      if (live.isOver) this.#next = 'podium';
      return;
    }
    this.#finish ??= this.#timelineFor({ kind: 'finish', cast: { player: kart } });
    if (raceSeconds(live.race) < seconds + AFTER_FINISH_SECONDS) return;
    this.#next = 'podium';
    const timeline = this.#finish;
    if (!timeline || !this.#rewind.hasFinish) return;
    // The podium is prepared now, so that its music can be made while the finish plays.
    if (hasPodium(this.#activeRace)) this.#timelineFor({ kind: 'podium', cast: {} });

    const crossingTicks = COUNTDOWN_TICKS + seconds * TICKS_PER_SECOND;
    const stage = this.#stageOf('finish', createFinishReplay(this.#rewind, seconds, timeline));
    // Shots beside the kart are taken from the middle of the road, clear of the barrier.
    const { location } = this.#rewind.at(crossingTicks).local.race.karts[kart];
    this.#play({ ...stage, side: location.leftMetres > 0 ? -1 : 1 }, timeline);
  }

  #startPodiumIfDue(): void {
    const { live } = this.#activeRace;
    if (!this.#sceneContext.isEnabled() || !hasPodium(this.#activeRace)) {
      this.#next = 'results';
      return;
    }
    live.finishWithBots?.();
    const order = podiumOrder(this.#activeRace);
    if (!order) return;
    this.#next = 'results';
    const local = createPodiumRace(live.race, live.track, order);
    const stage = this.#stageOf('podium', () => ({ local, events: [] }), order);
    this.#play(stage, this.#timelineFor(stage));
  }
}
