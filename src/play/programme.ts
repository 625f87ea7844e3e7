import type { CameraView } from '../camera/index.ts';
import type { CutsceneFrame, CutscenePlayer, Timeline } from '../cutscene/index.ts';
import { type Cast, findScene, ROLES, type SceneKind } from '../mods/index.ts';
import {
  COUNTDOWN_TICKS,
  finishSeconds,
  type Kart,
  raceSeconds,
  TICKS_PER_SECOND,
} from '../race/index.ts';
import type { LocalRace } from './local-race.ts';
import { ceremony } from './podium.ts';
import type { Rewind } from './rewind.ts';
import { type RaceFrame, type Stage, stageFrame } from './stage.ts';

/** Time to enjoy the finish, and to take a finger off the keys before one of them means "skip". */
const AFTER_FINISH_SECONDS = 2;

/** Where scenes are shown. */
export interface Theatre {
  readonly cutscenes: readonly Timeline[];
  readonly player: CutscenePlayer;
  /** The timeline with its sounds chosen for this cast. They start to load. */
  score(timeline: Timeline, cast: Cast): Timeline;
  isOpen(): boolean;
}

export interface Occasion {
  readonly live: LocalRace;
  readonly player: Kart;
  readonly rewind: Pick<Rewind, 'at'>;
  readonly hasIntro: boolean;
  /** Every kart, best first, if there is to be a podium. It is asked as the podium is due. */
  finalOrder(): readonly number[] | undefined;
}

export interface SceneFrame extends CutsceneFrame {
  readonly kind: SceneKind;
  readonly cast: Cast;
}

/**
 * The scenes round one race: an intro, a replay of the finish, and a podium. They only ever read
 * the live race, so no slow motion, stall or skip can hold it up.
 */
export class Programme {
  /** What is on screen in place of the race. */
  scene: SceneFrame | undefined;
  readonly #theatre: Theatre;
  readonly #occasion: Occasion;
  #stage: Stage | undefined;
  #next: SceneKind | 'results';
  #finish: Timeline | undefined;

  constructor(theatre: Theatre, occasion: Occasion) {
    this.#theatre = theatre;
    this.#occasion = occasion;
    this.#next = occasion.hasIntro ? 'intro' : 'finish';
    theatre.player.stop();
  }

  get isInIntro(): boolean {
    return this.#next === 'intro' || this.#stage?.kind === 'intro';
  }

  /** Nothing is left but the results. */
  get isOver(): boolean {
    return this.#next === 'results' && !this.#stage;
  }

  skip(): void {
    this.#theatre.player.skip();
  }

  /** Once a frame, after the race has moved. Gives a frame to show instead of the race's own. */
  advance(seconds: number, chase: CameraView): RaceFrame | undefined {
    this.scene = undefined;
    if (!this.#stage) this.#startWhatIsDue();
    const stage = this.#stage;
    const cut = stage && this.#theatre.player.update(seconds);
    if (!stage || !cut) return undefined;
    if (cut.hasEnded) {
      this.#stage = undefined;
      return this.advance(0, chase);
    }
    this.scene = { ...cut, kind: stage.kind, cast: stage.cast };
    return stageFrame(stage, cut, chase);
  }

  #stageOf(kind: SceneKind, at: Stage['at'], order: readonly number[] = []): Stage {
    const { index } = this.#occasion.player;
    const cast = Object.fromEntries(
      [index, ...order].slice(0, 4).map((kart, at) => [ROLES[at], kart]),
    );
    return { kind, cast, at, focus: order[0] ?? index, side: 1 };
  }

  #timelineFor({ kind, cast }: Pick<Stage, 'kind' | 'cast'>): Timeline | undefined {
    const { cutscenes, score, isOpen } = this.#theatre;
    const timeline = isOpen()
      ? findScene(cutscenes, kind, this.#occasion.live.track.id)
      : undefined;
    return timeline && score(timeline, cast);
  }

  #play(stage: Stage, timeline: Timeline | undefined): void {
    if (!timeline) return;
    this.#stage = stage;
    this.#theatre.player.play(timeline);
  }

  #startWhatIsDue(): void {
    const { live, player } = this.#occasion;
    if (this.#next === 'intro') {
      this.#next = 'finish';
      const stage = this.#stageOf('intro', () => ({ local: live, events: [] }));
      this.#play(stage, this.#timelineFor(stage));
    }
    const crossingSeconds = finishSeconds(player);
    if (crossingSeconds === undefined) return;
    if (this.#next === 'finish') {
      this.#finish ??= this.#timelineFor({ kind: 'finish', cast: { player: player.index } });
      if (raceSeconds(live.race) < crossingSeconds + AFTER_FINISH_SECONDS) return;
      this.#next = 'podium';
      if (this.#finish) this.#playFinish(this.#finish, crossingSeconds);
    }
    if (this.#next === 'podium' && !this.#stage) {
      this.#next = 'results';
      this.#playPodium();
    }
  }

  #playFinish(timeline: Timeline, crossingSeconds: number): void {
    const { rewind, player } = this.#occasion;
    const cue = timeline.cues.find(({ name }) => name === 'crossing')?.frame ?? 0;
    const crossingTicks = COUNTDOWN_TICKS + crossingSeconds * TICKS_PER_SECOND;
    const stage = this.#stageOf('finish', (seconds) =>
      rewind.at(crossingTicks + (seconds - cue / timeline.framesPerSecond) * TICKS_PER_SECOND),
    );
    // Shots beside the kart are taken from the middle of the road, clear of the barrier.
    const { location } = rewind.at(crossingTicks).local.race.karts[player.index];
    this.#play({ ...stage, side: location.leftMetres > 0 ? -1 : 1 }, timeline);
  }

  #playPodium(): void {
    const { live, finalOrder } = this.#occasion;
    const order = this.#theatre.isOpen() ? finalOrder() : undefined;
    if (!order) return;
    const local = ceremony(live.race, live.track, order);
    const stage = this.#stageOf('podium', () => ({ local, events: [] }), order);
    this.#play(stage, this.#timelineFor(stage));
  }
}
