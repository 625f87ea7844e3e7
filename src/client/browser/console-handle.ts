import type { Game, Session } from '../screens/index.ts';
import type { MenuActions, RaceActions } from '../ui/index.ts';
import type { ModelCache, RaceView } from '../view/index.ts';

/** `window.whirlkart`, for tests, benchmarks and the console. It is not a supported interface. */
export interface ConsoleHandle {
  readonly game: Game;
  readonly view: RaceView;
  readonly models: ModelCache;
  readonly session: Session;
  /** Those of the current screen. */
  readonly actions: Partial<MenuActions & RaceActions>;
}

export function consoleHandle(game: Game, view: RaceView, models: ModelCache): ConsoleHandle {
  return {
    game,
    view,
    models,
    get session(): Session {
      return game.presenter.session;
    },
    get actions(): ConsoleHandle['actions'] {
      return game.screen.actions;
    },
  };
}
