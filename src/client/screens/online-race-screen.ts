import type { ActiveRace, RaceFrame } from '../../game/play/index.ts';
import type { Action } from '../input/index.ts';
import type { RaceActions, RaceModel } from '../ui/index.ts';
import { ProgressKeeper } from './progress-keeper.ts';
import { RaceScreen } from './race-screen.ts';
import type { RoomClient } from './room-client.ts';
import type { GameContext } from './screen.ts';

/** A room's race, which this player drives in or watches. */
export class OnlineRaceScreen extends RaceScreen {
  readonly actions: RaceActions;
  protected override readonly stopsWhenPaused = false;
  /** After finishing, the player can still open the menu to leave while others race on. */
  protected readonly isDone = false;
  readonly #room: RoomClient;
  readonly #race: ActiveRace;
  readonly #progress: ProgressKeeper;

  constructor(game: GameContext, room: RoomClient, race: ActiveRace) {
    super(game);
    this.#room = room;
    this.#race = race;
    this.#progress = new ProgressKeeper(game.platform.store, undefined);
    this.actions = {
      ...this.raceActions(() => game.go.lobby(room)),
      watchAnother: (places) => {
        this.session.watchAnother(places);
        game.presenter.listen();
      },
    };
  }

  enter(): void {
    const facts = { mode: 'online', controls: this.inputs[0].device.kind };
    this.game.presenter.open(this.#race, { isHeard: true, facts });
  }

  override onPress(action: Action): void {
    const isSpectator = this.#race.kart === undefined;
    if (isSpectator && !this.isPaused && (action === 'left' || action === 'right'))
      this.actions.watchAnother?.(action === 'left' ? -1 : 1);
    super.onPress(action);
  }

  override onHidden(): void {
    this.#room.onPageHidden();
  }

  protected advance(seconds: number): RaceFrame {
    const frame = this.game.presenter.advance(seconds, this.isPaused ? [] : this.inputs);
    this.#progress.watch(this.session, frame.events);
    this.watchMoves(frame);
    if (!this.session.scenes.isInIntro) this.#room.arriveOnGrid();
    return frame;
  }

  protected get details(): Pick<RaceModel, 'room' | 'rewards'> {
    return { room: this.#room.model, rewards: [] };
  }
}
