import { CameraDirector } from '../../camera/index.ts';
import type { Keyboard } from '../../input/index.ts';
import { type Content, drawRivals, entrantOf, type Racer, racerOf } from '../../mods/index.ts';
import { LocalRace, Programme, type RaceFrame, Rewind, type Theatre } from '../../play/index.ts';
import {
  activeBoost,
  COUNTDOWN_TICKS,
  createRace,
  type Kart,
  type RaceEvent,
  TICK_SECONDS,
} from '../../race/index.ts';
import { createFrame, createRaycast, type Frame, frameAt, type Track } from '../../track/index.ts';
import type { RaceChoice } from '../../ui/index.ts';
import type { Series } from './series.ts';

const RECENT_EVENTS = 16;
const HARD_CRASH_METRES_PER_SECOND = 24;
const HIT_SHAKE = 0.7;
/** After the finish, the orbit gives way to trackside cameras. */
const ORBIT_SECONDS = 7;

/** How a session opens: at once, with the track's intro, or as the backdrop of the menu. */
export type Opening = 'direct' | 'intro' | 'backdrop';

export interface SessionOptions {
  readonly content: Content;
  readonly track: Track;
  readonly choice: RaceChoice;
  readonly series: Series;
  readonly opening: Opening;
  readonly theatre: Theatre;
}

/** One race from the player's seat. */
export class Session {
  readonly racers: readonly Racer[];
  readonly local: LocalRace;
  readonly player: Kart;
  readonly camera: CameraDirector;
  readonly programme: Programme;
  /** The player's own, oldest first. */
  recentEvents: readonly RaceEvent[] = [];
  readonly #rewind: Rewind;
  #orbitSeconds = 0;

  constructor(options: SessionOptions) {
    const { content, track, choice, series, opening } = options;
    const { mode } = choice;
    const { seed } = series;
    const bots = mode === 'trial' || mode === 'roam' ? 0 : choice.bots;
    const player = {
      ...racerOf(content, choice.kart, choice.driver),
      name: 'You',
      voice: choice.voice,
    };
    // The player starts at the back, with everyone still to pass.
    this.racers = [...drawRivals(content, bots, seed, player), player];
    const race = createRace(track, {
      entrants: this.racers.map((racer) => entrantOf(racer, choice.skill)),
      laps: mode === 'roam' || opening === 'backdrop' ? 0 : choice.laps,
      items: choice.items && mode !== 'trial' ? content.items : [],
      seed,
    });
    this.local = new LocalRace(race, track);
    this.player = race.karts[bots];
    this.camera = new CameraDirector({
      raycast: createRaycast(track),
      roadAhead: (metres) => this.#roadAhead(metres),
    });

    if (race.rules.laps === 0) {
      this.local.advance(COUNTDOWN_TICKS * TICK_SECONDS, bots, () => undefined);
    }
    this.#rewind = new Rewind(this.local, bots);
    this.programme = new Programme(options.theatre, {
      live: this.local,
      player: this.player,
      rewind: this.#rewind,
      hasIntro: opening === 'intro' && race.rules.laps > 0,
      finalOrder: () => series.finalOrder(this.local),
    });
  }

  #roadAhead(aheadMetres: number): Frame {
    const { route, metres } = this.player.location;
    return frameAt(createFrame(), this.local.track.routes[route], metres + aheadMetres, 0);
  }

  /** Without a keyboard, a bot drives the player's kart. */
  advance(seconds: number, keyboard: Keyboard | undefined): RaceFrame {
    const { local, player, programme } = this;
    const events = local.advance(programme.isInIntro ? 0 : seconds, player.index, () => {
      const input = keyboard?.read();
      this.#rewind.note(local.race, input);
      return input;
    });
    this.#changeShots(seconds);
    for (const event of events) if (event.kart === player.index) this.#notice(event);
    const camera = this.camera.update(local.poses[player.index], seconds, {
      driftSide: player.drift.side,
      boosting: activeBoost(player) !== undefined,
      flying: player.mode === 'flight',
      lookBack: keyboard?.isDown('lookBack') && !player.progress.finished,
    });
    return (
      programme.advance(seconds, camera) ?? {
        race: local.race,
        poses: local.poses,
        tickShare: local.tickShare,
        camera,
        seconds,
        events,
        focus: player.index,
      }
    );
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
