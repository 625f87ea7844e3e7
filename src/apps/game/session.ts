import { CameraDirector } from '../../camera/index.ts';
import type { Keyboard } from '../../input/index.ts';
import { wrap } from '../../math/index.ts';
import {
  type Contest,
  type LiveRace,
  MOST_FRAME_SECONDS,
  Programme,
  type RaceFrame,
  Rewind,
  type Theatre,
} from '../../play/index.ts';
import { activeBoost, type Kart, packInput, type RaceEvent } from '../../race/index.ts';
import { createFrame, createRaycast, type Frame, frameAt } from '../../track/index.ts';

const RECENT_EVENTS = 16;
const HARD_CRASH_METRES_PER_SECOND = 24;
const HIT_SHAKE = 0.7;
/** After the finish, the orbit gives way to trackside cameras. */
const ORBIT_SECONDS = 7;

/** One race from the player's seat, or from a spectator's. */
export class Session {
  readonly contest: Contest;
  readonly live: LiveRace;
  readonly camera: CameraDirector;
  readonly programme: Programme;
  /** The kart that is driven, or watched. */
  player: Kart;
  /** That kart's own, oldest first. */
  recentEvents: readonly RaceEvent[] = [];
  readonly #rewind: Rewind;
  #orbitSeconds = 0;

  constructor(contest: Contest, theatre: Theatre, onTick?: LiveRace['onTick']) {
    const { live, kart = live.race.karts.length - 1 } = contest;
    this.contest = contest;
    this.live = live;
    this.player = live.race.karts[kart];
    this.camera = new CameraDirector({
      raycast: createRaycast(live.track),
      roadAhead: (metres) => this.#roadAhead(metres),
    });
    this.#rewind = new Rewind(live.confirmed, live.track, kart);
    this.programme = new Programme(theatre, contest, this.#rewind);
    live.onTick = (race, tick): void => {
      this.#rewind.note(race, tick);
      onTick?.(race, tick);
    };
  }

  /** A spectator moves on to the kart some places behind or ahead. */
  watchAnother(places: number): void {
    const { karts } = this.live.race;
    const place = wrap(this.player.progress.place - 1 + places, karts.length) + 1;
    this.player = karts.find(({ progress }) => progress.place === place) ?? this.player;
    this.recentEvents = [];
    this.#orbitSeconds = 0;
    this.camera.play('chase', 0);
    this.camera.chase.cut();
  }

  #roadAhead(aheadMetres: number): Frame {
    const { route, metres } = this.player.location;
    return frameAt(createFrame(), this.live.track.routes[route], metres + aheadMetres, 0);
  }

  /** Takes the frame's true length. Without a keyboard, a bot drives the player's kart. */
  advance(frameSeconds: number, keyboard: Keyboard | undefined): RaceFrame {
    const { live, player, programme } = this;
    const raceSeconds = programme.isInIntro ? 0 : frameSeconds;
    const events = live.advance(raceSeconds, () => packInput(keyboard?.read()));
    const seconds = Math.min(MOST_FRAME_SECONDS, frameSeconds);
    this.#changeShots(seconds);
    for (const event of events) if (event.kart === player.index) this.#notice(event);
    const { race, poses, tickShare } = live;
    const camera = this.camera.update(poses[player.index], seconds, {
      driftSide: player.drift.side,
      boosting: activeBoost(player) !== undefined,
      flying: player.mode === 'flight',
      lookBack: keyboard?.isDown('lookBack') && !player.progress.finished,
    });
    const staged = programme.advance(seconds, camera);
    return staged ?? { race, poses, tickShare, camera, seconds, events, focus: player.index };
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
      chase.shake(event.metresPerSecond / HARD_CRASH_METRES_PER_SECOND);
    if (event.type === 'hit' && !event.shielded) chase.shake(HIT_SHAKE);
    if (event.type === 'finish' && !chase.reducedMotion) {
      this.camera.play('orbit');
      this.#orbitSeconds = ORBIT_SECONDS;
    }
  }
}
