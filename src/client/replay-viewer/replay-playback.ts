import { clamp, wrap } from '../../base/math/index.ts';
import {
  cameraFor,
  MOST_FRAME_SECONDS,
  type RaceFrame,
  readDrawnRace,
} from '../../game/play/index.ts';
import { activeBoost, type Kart, TICKS_PER_SECOND } from '../../game/race/index.ts';
import {
  judgeRules,
  PosePlayer,
  type Replay,
  type ReplayPlayer,
  SimulatingPlayer,
  tickShareAt,
  type Verdict,
} from '../../game/replay/index.ts';
import { buildTrack, type Meshes, type Track } from '../../game/track/index.ts';
import type { CameraDirector } from '../../kit/camera/index.ts';
import type { Playback, ReplayCamera } from '../ui/index.ts';
import type { ViewFrame } from '../view/index.ts';

/** The share of each frame that is spent on verifying the replay, until that is done. */
const CHECKING = { shareOfFrame: 0.35, leastMilliseconds: 4 };

/** One replay being watched. It plays from its poses at once, and exactly once it is verified. */
export class ReplayPlayback implements Playback {
  readonly replay: Replay;
  readonly track: Track;
  player: ReplayPlayer;
  verdict: Verdict | undefined;
  ticks = 0;
  isPlaying = true;
  speed = 1;
  camera: ReplayCamera = 'chase';
  focus: number;
  readonly #director: CameraDirector;
  readonly #exact: SimulatingPlayer | undefined;
  #isCut = true;

  constructor(replay: Replay, meshes: Meshes, reducedMotion: boolean) {
    const track = buildTrack(replay.plan.track, meshes);
    this.replay = replay;
    this.track = track;
    this.player = new PosePlayer(replay, track);
    this.verdict = judgeRules(replay);
    this.#exact = this.verdict ? undefined : new SimulatingPlayer(replay, track);
    // The camera starts on the last kart of the grid, from where the whole field is in view.
    this.focus = replay.plan.racers.length - 1;
    this.#director = cameraFor(track, () => this.kart);
    this.#director.chase.reducedMotion = reducedMotion;
  }

  get kart(): Kart {
    return this.player.race.karts[this.focus];
  }

  togglePlay(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.ticks === this.replay.ticks) this.seek(0);
  }

  seek(ticks: number): void {
    this.ticks = clamp(ticks, 0, this.replay.ticks);
    this.#isCut = true;
  }

  follow(kart: number): void {
    this.focus = kart;
    this.#isCut = true;
  }

  /** Follows the kart that is `places` behind this one, or ahead of it if `places` is negative. */
  followAnother(places: number): void {
    const order = this.player.race.karts.toSorted((a, b) => a.progress.place - b.progress.place);
    this.follow(order[wrap(order.indexOf(this.kart) + places, order.length)].index);
  }

  setCamera(camera: ReplayCamera): void {
    this.camera = camera;
    this.#isCut = true;
  }

  setSpeed(speed: number): void {
    this.speed = speed;
  }

  advance(frameSeconds: number, aspect: number): RaceFrame & ViewFrame {
    const realSeconds = Math.min(MOST_FRAME_SECONDS, frameSeconds);
    this.#check(realSeconds);
    const isCut = this.#isCut;
    const seconds = this.isPlaying ? realSeconds * this.speed : 0;
    this.#isCut = false;
    this.ticks = Math.min(this.replay.ticks, this.ticks + seconds * TICKS_PER_SECOND);
    if (this.ticks === this.replay.ticks) this.isPlaying = false;
    const { player, kart, focus } = this;
    const events = player.show(this.ticks);
    if (isCut) {
      this.#director.play(this.camera === 'front' ? 'chase' : this.camera, 0);
      this.#director.chase.cut();
    }
    const camera = this.#director.update(player.poses[focus], seconds, {
      driftSide: kart.drift.side,
      boosting: activeBoost(kart) !== undefined,
      flying: kart.mode === 'flight',
      lookBack: this.camera === 'front',
      aspect,
    });
    const shown = { race: player.race, poses: player.poses, tickShare: tickShareAt(this.ticks) };
    return {
      ...shown,
      drawn: readDrawnRace({ ...shown, track: this.track }),
      camera,
      // After a cut the karts' animations are given time to settle, even in a pause.
      seconds: isCut ? MOST_FRAME_SECONDS : Math.min(MOST_FRAME_SECONDS, seconds),
      events: isCut ? [] : events,
      focus,
      isCut,
      debug: false,
    };
  }

  #check(frameSeconds: number): void {
    if (this.verdict || !this.#exact) return;
    const budget = Math.max(
      CHECKING.leastMilliseconds,
      frameSeconds * 1000 * CHECKING.shareOfFrame,
    );
    for (const until = performance.now() + budget; !this.verdict && performance.now() < until; )
      this.verdict = this.#exact.prepare();
    if (this.verdict?.valid) this.player = this.#exact;
  }
}
