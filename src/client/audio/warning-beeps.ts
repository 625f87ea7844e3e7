import { lerp } from '../../base/math/index.ts';
import { seekerWarning } from '../../game/play/index.ts';
import { type Kart, type Race, TICKS_PER_SECOND } from '../../game/race/index.ts';

const GAP_SECONDS = { far: 0.6, near: 0.09 };
const NEAR_RATE = 1.3;

/** Times the beeps that warn one kart of a seeker. They quicken and rise as it comes nearer. */
export class WarningBeeps {
  readonly #race: Race;
  readonly #kart: Kart;
  #lastTick = -Infinity;

  constructor(race: Race, kart: Kart) {
    this.#race = race;
    this.#kart = kart;
  }

  /** Returns the speed at which to play a beep, if one is due. */
  take(): number | undefined {
    const { tick } = this.#race;
    const warning = seekerWarning(this.#race, this.#kart);
    if (!warning) return undefined;
    const gapSeconds = lerp(GAP_SECONDS.far, GAP_SECONDS.near, warning.nearness);
    // A replay can go back in time.
    if (Math.abs(tick - this.#lastTick) < gapSeconds * TICKS_PER_SECOND) return undefined;
    this.#lastTick = tick;
    return lerp(1, NEAR_RATE, warning.nearness);
  }
}
