import { countBots, findCup } from '../../game/content/index.ts';
import { freeRoam } from '../../game/modes/index.ts';
import { BOT_INPUT, packInput } from '../../game/race/index.ts';
import type { Choices } from './choices.ts';
import type { Platform } from './platform.ts';
import type { RacePresenter } from './race-presenter.ts';
import { Series } from './series.ts';
import type { Session } from './session.ts';
import { PARKED, Turntable } from './turntable.ts';

/** Takes the karts past the start's gantry, whose sign would lie under the title. */
const LEAD_SECONDS = 3;

/** Bots driving round the chosen track, or the player's kart by itself on a turntable. */
type BackdropKind = 'driving' | 'garage';

/** What is drawn behind the menu, the form for joining a room, and the lobby. */
export class Backdrop {
  readonly #platform: Platform;
  readonly #choices: Choices;
  readonly #presenter: RacePresenter;
  readonly #turntable = new Turntable();
  #shown:
    | { readonly key: string; readonly kind: BackdropKind; readonly session: Session }
    | undefined;

  constructor(platform: Platform, choices: Choices, presenter: RacePresenter) {
    this.#platform = platform;
    this.#choices = choices;
    this.#presenter = presenter;
  }

  /** It carries on undisturbed if it already shows this, for the same choices. */
  show(kind: BackdropKind = 'driving'): void {
    const { content } = this.#platform;
    const { current } = this.#choices;
    const bots = kind === 'garage' ? 0 : countBots({ ...current, seating: 'solo' }, 1);
    const track =
      current.series === 'cup' ? findCup(content, current.cup).tracks[0] : current.track;
    const choice = {
      ...current,
      mode: freeRoam.id,
      options: {},
      series: 'single',
      seating: 'solo',
      track,
    } as const;
    const key = JSON.stringify([kind, bots, choice]);
    if (this.#shown?.key === key && this.#shown.session === this.#presenter.session) return;
    const race = new Series(content, choice).startRace(this.#presenter.tracks, bots);
    if (kind === 'garage') race.live.skipCountdown(packInput({}));
    else race.live.skipCountdown(BOT_INPUT, LEAD_SECONDS);
    this.#shown = { key, kind, session: this.#presenter.open(race, { isHeard: false }) };
  }

  frame(seconds: number): void {
    const { controls, renderer, settings } = this.#platform;
    const presenter = this.#presenter;
    controls.isDriving = false;
    const isGarage = this.#shown?.kind === 'garage';
    const frame = presenter.advance(seconds, isGarage ? [PARKED] : []);
    const { reducedMotion } = settings.settings;
    presenter.present(
      isGarage ? this.#turntable.present(frame, renderer.aspect, reducedMotion) : frame,
      seconds,
    );
  }
}
