import { findMode } from '../../game/modes/index.ts';
import { type RaceFrame, recallFinds, type StoredFinds } from '../../game/play/index.ts';
import { BOT_INPUT, longestSecondsOf } from '../../game/race/index.ts';
import type { Move, RaceChoice } from '../profile/index.ts';
import { type RaceActions, type RaceModel, splitDevices } from '../ui/index.ts';
import { ProgressKeeper } from './progress-keeper.ts';
import { RaceScreen } from './race-screen.ts';
import type { GameContext } from './screen.ts';
import { Series } from './series.ts';

/** The `mode` of analytics events, which names the entry of the menu that led to the race. */
function analyticsModeOf({ seating, series, mode }: RaceChoice): string {
  if (seating === 'split') return 'split';
  return series === 'cup' ? 'cup' : mode;
}

/** One race that runs in this page, solo or on a split screen. */
export class LocalRaceScreen extends RaceScreen {
  readonly actions: RaceActions;
  readonly #series: Series;
  readonly #hasIntro: boolean;
  readonly #progress: ProgressKeeper;
  #recalledFinds: StoredFinds | undefined;
  #offer: Move | undefined;

  constructor(game: GameContext, series: Series, hasIntro: boolean) {
    super(game);
    const { platform, go } = game;
    const { choice, cup } = series;
    this.#series = series;
    this.#hasIntro = hasIntro;
    // A cup opens karts and drivers only for one player who had rivals to beat.
    const isRewarded = choice.seating === 'solo' && findMode(choice.mode).hasRivals;
    this.#progress = new ProgressKeeper(platform.store, isRewarded ? cup?.id : undefined);
    if (choice.seating === 'split') {
      const devices = splitDevices(platform.controls);
      this.inputs = choice.splitPlayers.map(({ device }) =>
        platform.controls.inputFrom(devices[device]),
      );
    }
    this.actions = {
      // What a cup has unlocked is shown on the home page.
      ...this.raceActions(() => go.menu(this.#progress.rewards.length > 0 ? 'home' : undefined)),
      start: () => go.localRace(new Series(platform.content, choice), false),
      startLessons: (move) => go.lessons(move),
      restart: () => go.localRace(series, false),
      nextRace: () => {
        series.moveOnFrom(this.session.live.race);
        go.localRace(series, true);
      },
    };
  }

  enter(): void {
    const { presenter } = this.game;
    const { choice } = this.#series;
    const race = this.#series.startRace(presenter.tracks);
    const { live } = race;
    const hasEnd = longestSecondsOf(live.race, live.track) < Infinity;
    presenter.open(
      { ...race, hasIntro: this.#hasIntro && hasEnd },
      {
        isHeard: true,
        isTrial: choice.seating === 'solo' && findMode(choice.mode).hasRecords === true,
        facts: { mode: analyticsModeOf(choice), controls: this.inputs[0].device.kind },
      },
    );
    this.#recallFinds();
    // This comes after `open`, so that a bug report's replay has the race from its first tick.
    if (!hasEnd) live.skipCountdown(BOT_INPUT);
  }

  protected override hasAssist(seat: number): boolean {
    const { splitPlayers } = this.game.choices.current;
    const own = this.#series.choice.seating === 'split' ? splitPlayers[seat].assist : undefined;
    return own ?? super.hasAssist(seat);
  }

  protected override setAssist(seat: number, assist: boolean): void {
    const { choices } = this.game;
    const { splitPlayers } = choices.current;
    if (this.#series.choice.seating !== 'split') super.setAssist(seat, assist);
    else choices.set({ splitPlayers: splitPlayers.with(seat, { ...splitPlayers[seat], assist }) });
  }

  protected advance(seconds: number): RaceFrame {
    this.#recallFinds();
    const frame = this.game.presenter.advance(seconds, this.isPaused ? [] : this.inputs);
    this.#progress.watch(this.session, frame.events);
    this.watchMoves(frame);
    if (this.#isAtLeisure) this.#offer ??= this.game.coach.takeOffer();
    return frame;
  }

  /** The results are up, and leaving them would end no cup, lose no run and keep no friend waiting. */
  get #isAtLeisure(): boolean {
    const { scenes, seats, activeRace } = this.session;
    const { cup } = activeRace;
    const isInCup = cup && cup.earlierPlaces.length + 1 < cup.races;
    return scenes.isOver && seats.length === 1 && !isInCup && !this.game.trials.model;
  }

  /** The profile's finds may change in any frame, by a find here or in another tab. */
  #recallFinds(): void {
    const { finds } = this.game.platform.store.profile;
    if (finds === this.#recalledFinds) return;
    this.#recalledFinds = finds;
    recallFinds(this.session.live.race, this.session.live.track, finds);
  }

  protected get details(): Pick<RaceModel, 'trial' | 'rewards' | 'offer'> {
    return { trial: this.game.trials.model, rewards: this.#progress.rewards, offer: this.#offer };
  }

  protected get isDone(): boolean {
    return this.session.haveAllFinished;
  }
}
