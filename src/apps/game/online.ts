import type { Profile, RoomConnection } from '../../net/index.ts';
import type { RaceChoice } from '../../ui/index.ts';
import { Door } from './door.ts';
import { saveSeat } from './memory.ts';
import { Party, type PartyHost } from './party.ts';

export interface OnlineHost extends Omit<PartyHost, 'onLeft' | 'profileFor'> {
  choice(): RaceChoice;
}

/** Where the player is with online play: away from it, at the door, or in a room. */
export class Online {
  door: Door | undefined;
  party: Party | undefined;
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
    this.party = new Party(connection, name, {
      ...this.#host,
      profileFor: (text) => this.#profileFor(text),
      onLeft: (why) => {
        this.party = undefined;
        this.#host.onLobby();
        if (why) this.openDoor(why);
      },
    });
    this.party.listen();
  }
}
