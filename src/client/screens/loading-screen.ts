import { log } from '../reporting/index.ts';
import type { Actions } from '../ui/index.ts';
import type { GameContext, Screen } from './screen.ts';
import { commonActions, screenModel } from './shared-model.ts';
import type { LoadRequest, TrackLoad } from './track-cache.ts';

/** The wait for a track's level and models, before a race on it. */
export class LoadingScreen implements Screen {
  readonly actions: Actions;
  readonly #game: GameContext;
  readonly #request: LoadRequest;
  /** There is none once the screen has been left. */
  #load: TrackLoad | undefined;
  #fault: unknown;

  constructor(game: GameContext, request: LoadRequest) {
    this.actions = commonActions(game);
    this.#game = game;
    this.#request = request;
  }

  enter(): void {
    this.#game.backdrop.linger();
    this.#start();
  }

  frame(seconds: number): void {
    const game = this.#game;
    game.backdrop.frame(seconds);
    game.platform.show({
      name: 'loading',
      model: { ...screenModel(game), actions: this.actions },
      loading: {
        track: this.#request.track,
        loadedBytes: this.#load?.progress.loadedBytes ?? 0,
        totalBytes: this.#load?.progress.totalBytes ?? 0,
        fault: this.#fault,
        retry: () => this.#start(),
        cancel: () => this.#cancel(),
      },
    });
    if (game.presenter.tracks.isLoaded(this.#request.track)) this.#request.onLoaded();
  }

  leave(): void {
    this.#load = undefined;
  }

  #start(): void {
    const { tracks } = this.#game.presenter;
    const load = tracks.load(this.#request.track);
    tracks.cancelLoads(load);
    [this.#load, this.#fault] = [load, undefined];
    load.done.catch((error) => this.#load === load && this.#fail(error));
  }

  #fail(error: unknown): void {
    log.race.warn('the track did not load:', String(error));
    this.#fault = error;
    this.#request.onFailed?.();
  }

  #cancel(): void {
    this.#load?.cancel();
    // A ghost that was chosen for this race must not turn up in the next.
    this.#game.trials.enter(undefined);
    this.#request.onCancelled();
  }
}
