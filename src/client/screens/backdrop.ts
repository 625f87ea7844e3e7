import { countBots } from '../../game/content/index.ts';
import { freeRoam } from '../../game/modes/index.ts';
import { BOT_INPUT, packInput } from '../../game/race/index.ts';
import type { TrackDefinition } from '../../game/track/index.ts';
import type { Choices } from './choices.ts';
import type { Platform } from './platform.ts';
import type { RacePresenter } from './race-presenter.ts';
import { schoolCourse } from './school/course.ts';
import { Series } from './series.ts';
import type { Session } from './session.ts';
import type { TrackLoad } from './track-cache.ts';
import { PARKED, Turntable } from './turntable.ts';

/** Takes the karts past the start's gantry, whose sign would lie under the title. */
const LEAD_SECONDS = 3;

/** Bots driving round the chosen track, or the player's kart by itself on a turntable. */
type BackdropKind = 'driving' | 'garage';

interface Shown {
  readonly key: string;
  readonly kind: BackdropKind;
  readonly track: TrackDefinition;
  readonly session: Session;
}

/** What is drawn behind the menu, the form for joining a room, and the lobby. */
export class Backdrop {
  readonly #platform: Platform;
  readonly #choices: Choices;
  readonly #presenter: RacePresenter;
  readonly #turntable = new Turntable();
  #shown: Shown | undefined;
  /** The chosen track, while its meshes are on their way and another is shown in its place. */
  #awaited: { readonly track: TrackDefinition; readonly load: TrackLoad } | undefined;

  constructor(platform: Platform, choices: Choices, presenter: RacePresenter) {
    this.#platform = platform;
    this.#choices = choices;
    this.#presenter = presenter;
  }

  /** It carries on undisturbed if it already shows this, for the same choices. */
  show(kind: BackdropKind = 'driving', isLate = false): void {
    const { tracks } = this.#presenter;
    const { current } = this.#choices;
    const { track } = new Series(this.#platform.content, current);
    if (this.#awaited?.track !== track) this.#awaited?.load.cancel();
    this.#awaited = tracks.isLoaded(track) ? undefined : { track, load: tracks.load(track) };
    if (this.#awaited) this.#showStandIn(kind);
    else this.#open(kind, track, current.mirror, isLate);
  }

  /** Shows whatever is quickest to show, and keeps to it, while a race's track is loaded. */
  linger(): void {
    this.#awaited = undefined;
    this.#showStandIn('driving');
  }

  get #isShowing(): boolean {
    return this.#shown !== undefined && this.#shown.session === this.#presenter.session;
  }

  #showStandIn(kind: BackdropKind): void {
    if (this.#isShowing && kind === 'driving' && this.#shown?.kind === kind) return;
    const { tracks } = this.#presenter;
    const drawn = this.#platform.content.tracks.find((track) => tracks.isLoaded(track));
    this.#open(kind, tracks.lastDefinition ?? drawn ?? schoolCourse(), false, false);
  }

  #open(kind: BackdropKind, track: TrackDefinition, mirror: boolean, isLate: boolean): void {
    const { current } = this.#choices;
    const bots = kind === 'garage' ? 0 : countBots({ ...current, seating: 'solo' }, 1);
    const choice = {
      ...current,
      mode: freeRoam.id,
      options: {},
      series: 'single',
      seating: 'solo',
      track: track.id,
      mirror,
    } as const;
    const key = JSON.stringify([kind, bots, choice]);
    if (this.#isShowing && this.#shown?.key === key && this.#shown.track === track) return;
    const series = new Series({ ...this.#platform.content, tracks: [track] }, choice);
    const race = series.startRace(this.#presenter.tracks, bots);
    if (kind === 'garage') race.live.skipCountdown(packInput({}));
    else race.live.skipCountdown(BOT_INPUT, LEAD_SECONDS);
    const session = this.#presenter.open(race, { isHeard: false, isLate });
    this.#shown = { key, kind, track, session };
  }

  frame(seconds: number): void {
    const { controls, renderer, settings } = this.#platform;
    const presenter = this.#presenter;
    controls.isDriving = false;
    if (this.#awaited && presenter.tracks.isLoaded(this.#awaited.track))
      this.show(this.#shown?.kind, true);
    const isGarage = this.#shown?.kind === 'garage';
    const frame = presenter.advance(seconds, isGarage ? [PARKED] : []);
    const { reducedMotion } = settings.settings;
    presenter.present(
      isGarage ? this.#turntable.present(frame, renderer.aspect, reducedMotion) : frame,
      seconds,
    );
  }
}
