import type { ActiveRace } from '../../game/play/index.ts';
import type { Action, Device } from '../input/index.ts';
import type { Move } from '../profile/index.ts';
import type { Actions, Page } from '../ui/index.ts';
import type { Backdrop } from './backdrop.ts';
import type { Choices } from './choices.ts';
import type { Platform } from './platform.ts';
import type { RacePresenter } from './race-presenter.ts';
import type { RoomClient } from './room-client.ts';
import type { Coach } from './school/coach.ts';
import type { Series } from './series.ts';
import type { Tour } from './tour.ts';
import type { LoadRequest } from './track-cache.ts';
import type { Trials } from './trial.ts';

/** One state of the game, such as the menu or a race. Exactly one is current. */
export interface Screen {
  /** What its interface can ask for. */
  readonly actions: Actions;
  enter(): void;
  /** Moves, draws and sounds one frame, and shows the interface. */
  frame(seconds: number): void;
  leave(): void;
  onPress?(action: Action): void;
  onUnplugged?(device: Device): void;
  /** The page has been hidden, and gets no frames until it is shown again. */
  onHidden?(): void;
  /** Something else, such as a call, has taken the device's sound. */
  onInterrupted?(): void;
}

export interface JoinOptions {
  readonly code?: string;
  /** A room is made at once, and the form is needed only if that fails. */
  readonly makesRoom?: boolean;
  /** Why the player is no longer in that room. */
  readonly message?: string;
}

/** The ways from one screen to another. Screens use these, and so need not import each other. */
export interface Routes {
  /** Without a page, it is the one that was open last. */
  menu(page?: Page): void;
  /** A track whose meshes are still on the host is loaded first. */
  localRace(series: Series, hasIntro: boolean): void;
  /** Without a move, these are the first lessons. */
  lessons(move?: Move): void;
  join(options?: JoinOptions): void;
  loading(request: LoadRequest): void;
  lobby(room: RoomClient): void;
  onlineRace(room: RoomClient, race: ActiveRace): void;
}

/** What outlasts any one screen. */
export interface GameContext {
  readonly platform: Platform;
  readonly go: Routes;
  readonly choices: Choices;
  readonly presenter: RacePresenter;
  readonly backdrop: Backdrop;
  readonly trials: Trials;
  readonly tour: Tour;
  readonly coach: Coach;
  /** The menu's page, which a race returns to. */
  page: Page;
}
