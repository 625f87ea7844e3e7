import { type ActiveRace, MOST_FRAME_SECONDS, type RaceFrame } from '../../game/play/index.ts';
import type { SoundEvent } from '../../kit/ta/index.ts';
import type { InputSource } from '../input/index.ts';
import type { RaceFacts } from '../reporting/index.ts';
import type { Platform } from './platform.ts';
import { Session } from './session.ts';
import { TrackCache } from './track-cache.ts';
import type { Trials } from './trial.ts';

export interface OpenOptions {
  /** Behind the menu, the menu's music plays in place of the race's sound. */
  readonly isHeard: boolean;
  /** The run is recorded, and has a ghost beside it. */
  readonly isTrial?: boolean;
  /** A backdrop's track has arrived. The player has done nothing, so a ghost on its way still counts. */
  readonly isLate?: boolean;
  /** Without these, the race is left out of analytics and of bug reports. */
  readonly facts?: RaceFacts | undefined;
}

/** Draws and sounds one race at a time. Every screen has one, if only as its backdrop. */
export class RacePresenter {
  readonly tracks: TrackCache;
  /** The first screen opens a race before anything reads this. */
  session!: Session;
  readonly #platform: Platform;
  readonly #trials: Trials;

  constructor(platform: Platform, trials: Trials) {
    this.#platform = platform;
    this.#trials = trials;
    this.tracks = new TrackCache(platform.meshes);
  }

  open(race: ActiveRace, { isHeard, isTrial, isLate, facts }: OpenOptions): Session {
    const { scenes, reporter, renderer, audio, pictures } = this.#platform;
    pictures.setPaused(isHeard);
    if (isHeard) this.tracks.cancelLoads();
    if (!isLate) this.#trials.enter(isTrial ? race : undefined);
    this.session = new Session(race, scenes, (state, tick) => {
      this.#trials.beforeTick(state, tick);
      reporter.beforeTick(state, tick);
    });
    reporter.enter(race, facts);
    renderer.load(race.live.track, race.plan.racers);
    if (isHeard) this.listen();
    else audio.enter(undefined);
    return this.session;
  }

  /** The race is heard from the kart that the first camera follows. */
  listen(): void {
    const { live, activeRace, player } = this.session;
    const { race, track } = live;
    this.#platform.audio.enter({
      race,
      track,
      racers: activeRace.plan.racers,
      player: player.index,
      otherPlayers: activeRace.otherPlayers,
    });
  }

  /** Has the player's driver speak. */
  say(event: SoundEvent): void {
    const { activeRace, player } = this.session;
    this.#platform.audio.say(activeRace.plan.racers[player.index], event);
  }

  /** A bot drives for each seat that has no input. */
  advance(seconds: number, inputs: readonly InputSource[]): RaceFrame {
    this.session.reducedMotion = this.#platform.settings.settings.reducedMotion;
    this.session.aspect = this.#platform.renderer.aspect;
    return this.session.advance(seconds, ...inputs);
  }

  /** `seconds` is the frame's true length, even while the race is held still. */
  present(frame: RaceFrame, seconds: number, isHeldStill = false): void {
    const { renderer, reporter, audio, settings, pictures } = this.#platform;
    pictures.makeAsked();
    renderer.draw(frame, this.#trials.ghostAt(frame), seconds, settings.settings);
    reporter.onFrame(frame, isHeldStill ? 0 : seconds, renderer.quality);
    const heard = isHeldStill ? undefined : frame;
    audio.frame(Math.min(MOST_FRAME_SECONDS, seconds), heard, this.session.scenes.scene?.timeline);
  }
}
