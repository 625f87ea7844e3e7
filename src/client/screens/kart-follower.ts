import type { LiveRace } from '../../game/play/index.ts';
import { cameraFor } from '../../game/play/index.ts';
import { activeBoost, type Kart, type RaceEvent } from '../../game/race/index.ts';
import type { CameraDirector, CameraView } from '../../kit/camera/index.ts';
import type { InputSource } from '../input/index.ts';

const RECENT_EVENTS = 16;
const HARD_CRASH_METRES_PER_SECOND = 24;
const HIT_SHAKE = 0.7;
/**
 * After the finish the camera orbits the kart for this long, and then trackside cameras take over.
 */
const ORBIT_SECONDS = 7;

/** The camera and the recent events of one kart, for whoever drives or watches it at this screen. */
export class KartFollower {
  kart: Kart;
  /** The followed kart's latest events, oldest first. */
  recentEvents: readonly RaceEvent[] = [];
  readonly camera: CameraDirector;
  readonly #live: LiveRace;
  #orbitSeconds = 0;

  constructor(live: LiveRace, kart: number) {
    this.#live = live;
    this.kart = live.race.karts[kart];
    this.camera = cameraFor(live.track, () => this.kart);
  }

  follow(kart: Kart): void {
    this.kart = kart;
    this.recentEvents = [];
    this.#orbitSeconds = 0;
    this.camera.play('chase', 0);
    this.camera.chase.cut();
  }

  update(
    events: readonly RaceEvent[],
    seconds: number,
    input: InputSource | undefined,
    aspect: number,
  ): CameraView {
    const { kart } = this;
    this.#changeShots(seconds);
    for (const event of events) {
      if (event.kart !== kart.index) continue;
      this.#notice(event);
      input?.onKartEvent(event);
    }
    return this.camera.update(this.#live.poses[kart.index], seconds, {
      driftSide: kart.drift.side,
      boosting: activeBoost(kart) !== undefined,
      flying: kart.mode === 'flight',
      lookBack: input?.isHeld('lookBack') && !kart.progress.finished,
      speedScale: kart.speedScale,
      aspect,
    });
  }

  #changeShots(seconds: number): void {
    if (this.#orbitSeconds <= 0) return;
    this.#orbitSeconds -= seconds;
    if (this.#orbitSeconds <= 0) this.camera.play('trackside');
  }

  #notice(event: RaceEvent): void {
    this.recentEvents = [...this.recentEvents.slice(1 - RECENT_EVENTS), event];
    const { chase } = this.camera;
    if ('metresPerSecond' in event)
      chase.shake(event.metresPerSecond / this.kart.speedScale / HARD_CRASH_METRES_PER_SECOND);
    if (event.type === 'hit' && !event.shielded) chase.shake(HIT_SHAKE);
    if (event.type === 'finish' && !chase.reducedMotion) {
      this.camera.play('orbit');
      this.#orbitSeconds = ORBIT_SECONDS;
    }
  }
}
