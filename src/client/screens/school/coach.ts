import type { Kart, Race, RaceEvent } from '../../../game/race/index.ts';
import {
  hasReached,
  MOVES,
  type Move,
  type MoveStage,
  noteMove,
  type ProfileStore,
} from '../../profile/index.ts';
import { MoveWatcher } from './move-watcher.ts';

/** Keeps the player's progress with the moves, and decides which move's lesson to offer. */
export class Coach {
  readonly #watcher = new MoveWatcher((move, stage) => this.note(move, stage));
  readonly #store: ProfileStore;
  readonly #makesOffers: boolean;
  /** There is at most one offer between two races, so that lessons do not come in a heap. */
  #hasOffered = false;

  constructor(store: ProfileStore, makesOffers: boolean) {
    this.#store = store;
    this.#makesOffers = makesOffers;
  }

  note(move: Move, stage: MoveStage): void {
    if (!hasReached(this.#store.profile, move, stage))
      this.#store.change((profile) => noteMove(profile, move, stage));
  }

  /** Call it in each frame of a race in which the player drives. */
  watch(race: Race, kart: Kart, events: readonly RaceEvent[]): void {
    this.#watcher.watch(race, kart, events);
    this.#hasOffered = false;
  }

  /** Call this at a calm moment, and show the lesson that it returns. It never returns one twice. */
  takeOffer(): Move | undefined {
    const findOpen = (): Move | undefined =>
      MOVES.find((move) => this.#store.profile.moves[move] === 'open');
    if (!this.#makesOffers || this.#hasOffered || !findOpen()) return undefined;
    // Another tab may have just offered it.
    this.#store.refresh();
    const move = findOpen();
    if (move) this.note(move, 'offered');
    this.#hasOffered = move !== undefined;
    return move;
  }
}
