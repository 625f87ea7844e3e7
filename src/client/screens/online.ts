import type { Profile, RoomConnection } from '../../game/net/index.ts';
import type { RaceChoice } from '../profile/index.ts';
import { saveSeat } from '../profile/index.ts';
import { Door } from './door.ts';
import { RoomClient, type RoomClientHost } from './room-client.ts';

export interface OnlineHost extends Omit<RoomClientHost, 'onLeft' | 'profileFor'> {
  choice(): RaceChoice;
}

/** Where the player is with online play: away from it, at the door, or in a room. */
export class Online {
  door: Door | undefined;
  roomClient: RoomClient | undefined;
  readonly #host: OnlineHost;

  constructor(host: OnlineHost) {
    this.#host = host;
  }

  openDoor(options?: ConstructorParameters<typeof Door>[1]): void {
    this.door = new Door(
      {
        profileFor: (name) => this.#profileFor(name),
        onEntered: (connection, name) => this.#enter(connection, name),
        onClosed: () => {
          this.door = undefined;
          saveSeat(undefined);
        },
      },
      options,
    );
  }

  #profileFor(name: string): Profile {
    const { kart, driver, voice } = this.#host.choice();
    return { name, kart, driver, ...(voice && { voice }) };
  }

  #enter(connection: RoomConnection, name: string): void {
    this.door = undefined;
    this.roomClient = new RoomClient(connection, name, {
      ...this.#host,
      profileFor: (text) => this.#profileFor(text),
      onLeft: (why) => {
        this.roomClient = undefined;
        this.#host.onLobby();
        if (why) this.openDoor(why);
      },
    });
    this.roomClient.listen();
  }
}
