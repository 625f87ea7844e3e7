import { findTrack, type RaceSetup, USUAL_RULES, usualLapsOf } from '../../game/content/index.ts';
import { allModes, timeTrial } from '../../game/modes/index.ts';
import { trackAsRaced } from '../../game/replay/index.ts';
import { MOVES, type Move } from '../profile/index.ts';
import type { MenuActions, Page } from '../ui/index.ts';
import type { GameContext, Screen } from './screen.ts';
import { Series } from './series.ts';
import { choiceActions, choiceModel } from './shared-model.ts';
import type { Challenge } from './trial/best-runs.ts';

/** What opening a page chooses. Pages that show no tracks choose nothing. */
function setupOn(page: Page): Partial<RaceSetup> {
  const { mode, series, seating } = USUAL_RULES;
  if (page === 'cup') return { mode, series: 'cup', seating };
  if (page === 'records') return { mode: timeTrial.id, series, seating };
  if (page === 'split') return { mode, series, seating: 'split' };
  return allModes().some(({ id }) => id === page) ? { mode: page, series, seating } : {};
}

/** The title, the home page, and the pages that it leads to. The tutorial runs over them. */
export class MenuScreen implements Screen {
  readonly actions: MenuActions;
  readonly #game: GameContext;
  #offer: Move | undefined;

  constructor(game: GameContext) {
    const { platform, go, choices, trials, tour } = game;
    this.#game = game;
    const usualChallenge = (): Challenge => {
      const { track: id, speedClass, mirror } = choices.current;
      const track = trackAsRaced(findTrack(platform.content, id), choices.current);
      return { track, options: { laps: usualLapsOf(track) }, speedClass, mirror };
    };
    this.actions = {
      ...choiceActions(game, () => this.#showBackdrop()),
      goTo: (page) => this.#goTo(page),
      bestSeconds: () => trials.bestRuns.find(usualChallenge())?.finishSeconds[0],
      ownRuns: () => trials.ownRunsOn(usualChallenge()),
      raceGhost: (id) => trials.followLink(id),
      start: () => go.localRace(new Series(platform.content, choices.current), true),
      raceNow: () => {
        choices.set(setupOn(USUAL_RULES.mode));
        game.page = 'home';
        this.actions.start();
      },
      openRoom: () => {
        game.page = 'home';
        go.join({ makesRoom: true });
      },
      goOnline: () => go.join(),
      openSchool: () => {
        // A newcomer needs no list to choose from.
        const hasMetMove = MOVES.some((move) => platform.store.profile.moves[move]);
        if (hasMetMove && !tour.isAtSchool) this.#goTo('school');
        else go.lessons();
      },
      startLessons: (move) => go.lessons(move),
      replayChapter: (id) => {
        tour.replay(id);
        this.#goTo('home');
      },
    };
  }

  enter(): void {
    this.#showBackdrop();
  }

  frame(seconds: number): void {
    const game = this.#game;
    const { platform, page } = game;
    const asksConsent = platform.settings.needsConsent && page === 'home';
    game.backdrop.frame(seconds);
    const model = { ...choiceModel(game), page, asksConsent, ghostNews: game.trials.news };
    platform.show({ name: 'menu', model: { ...model, offer: this.#offer, actions: this.actions } });
    const wantedPage = game.tour.update(asksConsent ? undefined : page);
    if (wantedPage) this.#goTo(wantedPage);
    else if (page === 'home' && !asksConsent && !game.tour.isShowing)
      this.#offer ??= game.coach.takeOffer();
  }

  leave(): void {
    this.#game.tour.update(undefined);
  }

  #goTo(page: Page): void {
    const game = this.#game;
    if (game.page === 'garage') game.choices.dropLocked(['kart', 'driver']);
    if (game.page === 'cup' || game.page === 'split') game.choices.dropLocked(['cup']);
    game.choices.set(setupOn(page));
    game.page = page;
    this.#showBackdrop();
  }

  #showBackdrop(): void {
    this.#game.backdrop.show(this.#game.page === 'garage' ? 'garage' : 'driving');
  }
}
