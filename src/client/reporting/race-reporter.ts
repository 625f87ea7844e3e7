import type { GameEvents } from '../../game/net/index.ts';
import { type ActiveRace, LocalRace, type RaceFrame } from '../../game/play/index.ts';
import { finishSeconds, raceSeconds } from '../../game/race/index.ts';
import type { Analytics } from './analytics.ts';
import { log } from './log.ts';

/** A longer frame means that the page was hidden, so it does not count towards the frame rate. */
const LONGEST_FRAME_SECONDS = 5;
const LEAST_MEASURED_SECONDS = 2;

export interface RaceFacts {
  readonly mode: string;
  /** The kind of device that the player drives with. */
  readonly controls: string;
}

/**
 * A room's race outlasts a page, so its id comes from what every page is told about it. The kart
 * tells apart two tabs of one browser. A local race may have its seed again after a restart.
 */
function attemptOf({ plan, live }: ActiveRace, kart: number): string {
  if (live instanceof LocalRace) return Math.floor(Math.random() * 2 ** 52).toString(36);
  return `${plan.seed.toString(36)}-${kart}`;
}

/** Reports one race that the player drives in, to the log and to analytics. */
export class RaceReporter {
  readonly #activeRace: ActiveRace;
  readonly #analytics: Analytics;
  readonly #race: Omit<GameEvents['race_quit'], 'seconds' | 'reason'>;
  readonly #kart: number;
  #frames = 0;
  #seconds = 0;
  #quality = '';
  #isClosed = false;

  constructor(activeRace: ActiveRace, kart: number, facts: RaceFacts, analytics: Analytics) {
    const { plan } = activeRace;
    this.#activeRace = activeRace;
    this.#analytics = analytics;
    this.#kart = kart;
    const options = Object.entries(plan.options).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${value}`,
    );
    this.#race = {
      track: plan.track.id,
      mode: facts.mode,
      rules: plan.mode,
      options: options.join(','),
      class: plan.speedClass,
      mirror: plan.mirror ? 'on' : 'off',
      attempt: attemptOf(activeRace, kart),
    };
    const { kart: ride, driver } = plan.racers[kart];
    const start = { ...this.#race, ...facts, kart: ride.id, driver: driver.id };
    log.race.info('start', { ...start, seed: plan.seed });
    analytics.track('race_start', start);
  }

  note({ events }: RaceFrame, frameSeconds: number, quality: string): void {
    if (this.#isClosed) return;
    if (frameSeconds > 0 && frameSeconds < LONGEST_FRAME_SECONDS) {
      this.#frames++;
      this.#seconds += frameSeconds;
    }
    if (quality !== this.#quality) log.view.info('quality is', quality);
    this.#quality = quality;
    for (const event of events)
      if (event.kart === this.#kart) log.race[event.type === 'rescue' ? 'info' : 'debug'](event);
    const { confirmed, isOver } = this.#activeRace.live;
    if (isOver || confirmed.karts[this.#kart].progress.finished) this.close();
  }

  /** Reports the end of the race. If the player has not finished, that counts as quitting. */
  close(): void {
    this.reportSoFar();
    this.#isClosed = true;
  }

  /**
   * Reports the race as if it ended now, because the page is going away. The browser's Back button
   * may bring the page back as it was, and a later report then overrules this one.
   */
  reportSoFar(): void {
    if (this.#isClosed) return;
    const { confirmed, isOver } = this.#activeRace.live;
    const kart = confirmed.karts[this.#kart];
    const finish = finishSeconds(kart);
    const seconds = Number((finish ?? Math.max(0, raceSeconds(confirmed))).toFixed(2));
    const end = { ...this.#race, seconds };
    log.race.info(finish === undefined ? 'quit' : 'finish', end);
    const reason = isOver ? 'outOfTime' : 'left';
    if (finish === undefined) this.#analytics.track('race_quit', { ...end, reason });
    else this.#analytics.track('race_finish', { ...end, place: kart.progress.place });
    if (this.#seconds < LEAST_MEASURED_SECONDS) return;
    const fps = Number((this.#frames / this.#seconds).toFixed(1));
    this.#analytics.track('frame_rate', { track: end.track, quality: this.#quality, fps });
    this.#frames = this.#seconds = 0;
  }
}
