import type { ChoiceActions } from '../ui/index.ts';
import type { RoomClient } from './room-client.ts';
import type { GameContext, Screen } from './screen.ts';
import { choiceActions, choiceModel } from './shared-model.ts';

/** A room between races. The player may also come back here while its race is still on. */
export class LobbyScreen implements Screen {
  readonly actions: ChoiceActions;
  readonly #game: GameContext;
  readonly #room: RoomClient;

  constructor(game: GameContext, room: RoomClient) {
    this.#game = game;
    this.#room = room;
    this.actions = choiceActions(game, () => {
      game.backdrop.show();
      room.sendProfile();
    });
  }

  enter(): void {
    this.#game.backdrop.show();
  }

  frame(seconds: number): void {
    const game = this.#game;
    const room = this.#room.model;
    game.backdrop.frame(seconds);
    // The server must not wait for someone who has left the race's intro for the lobby.
    this.#room.arriveOnGrid();
    const model = { ...choiceModel(game), actions: this.actions };
    if (room) game.platform.show({ name: 'lobby', model, room });
  }

  leave(): void {
    // The room is not left, since the next screen is usually its race.
  }

  onHidden(): void {
    this.#room.onPageHidden();
  }
}
