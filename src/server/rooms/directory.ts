// Finds the room for a player's request, in this process or another.
import { type IRoomCache, matchMaker } from '@colyseus/core';
import { type PublicRoom, protocolId, type SeatAnswer } from '../../game/net/index.ts';
import { LIMITS } from './limits.ts';
import { type Listing, suitsQuickMatch } from './lobby.ts';
import { openRoom } from './placement.ts';
import type { AddressedRequest, RaceRoom, ServerContext } from './race-room.ts';

const QUICK_MATCH_TRIES = 3;
/** A room may first wait to hear from the player's other tabs. */
const ADMIT_MILLISECONDS = 3000;

/** A request that may lead to a new room. */
type OpeningRequest = Extract<AddressedRequest, { type: 'create' | 'quick' }>;

/** Rooms that are about to race come first, and then the fullest. */
const soonestThenFullest = (first: Listing, second: Listing): number =>
  Number(first.phase === 'racing') - Number(second.phase === 'racing') ||
  second.members - first.members;

export class Directory {
  readonly #rooms: ServerContext['rooms'];
  readonly #seesAllProcesses: () => boolean;
  #quickMatches: Promise<unknown> = Promise.resolve();

  /** `seesAllProcesses` is false while the other processes' rooms cannot be seen. */
  constructor(rooms: ServerContext['rooms'], seesAllProcesses: () => boolean) {
    this.#rooms = rooms;
    this.#seesAllProcesses = seesAllProcesses;
  }

  async list(): Promise<PublicRoom[]> {
    return (await this.listings())
      .filter(({ isListed }) => isListed)
      .slice(0, LIMITS.listedRooms)
      .map(({ code, hostName, members, phase, speedClass, mirror }) => ({
        code,
        hostName,
        members,
        phase,
        speedClass,
        mirror,
      }));
  }

  /** `mayCreate` is asked only if a new room is needed. */
  seat(request: AddressedRequest, mayCreate: () => boolean): Promise<SeatAnswer> {
    if ('code' in request) return this.#ask(request.code, request);
    if (request.type === 'create') return this.#create(request, request.isPublic, mayCreate);
    // Quick matches are handled one at a time, so that players who ask together meet in one room.
    const answer = this.#quickMatches.then(() => this.#quickMatch(request, mayCreate));
    this.#quickMatches = answer.catch(() => {});
    return answer;
  }

  /** Lists the rooms of every process, including private ones. */
  async listings(): Promise<Listing[]> {
    const all: IRoomCache<Listing>[] = await matchMaker.query();
    const others = all.filter(({ processId }) => processId !== matchMaker.processId);
    const own = [...this.#rooms.values()].map((room) => room.listing());
    return [...own, ...others.flatMap(({ metadata }) => metadata ?? [])].sort(soonestThenFullest);
  }

  async #quickMatch(request: OpeningRequest, mayCreate: () => boolean): Promise<SeatAnswer> {
    const open = (await this.listings()).filter((room) => suitsQuickMatch(room, request.wanted));
    for (const { code } of open.slice(0, QUICK_MATCH_TRIES)) {
      const answer = await this.#ask(code, request);
      if (!('fault' in answer)) return answer;
    }
    return this.#create(request, true, mayCreate);
  }

  async #create(
    request: OpeningRequest,
    isPublic: boolean,
    mayCreate: () => boolean,
  ): Promise<SeatAnswer> {
    if (!mayCreate()) return { fault: 'busy' };
    const code = await openRoom({ isPublic, address: request.address, wanted: request.wanted });
    return code ? this.#ask(code, request, true) : { fault: 'busy' };
  }

  async #ask(code: string, request: AddressedRequest, isMaker = false): Promise<SeatAnswer> {
    const local = this.#rooms.get(code);
    if (local) return local.admit(request, protocolId(), isMaker);
    const listing = await matchMaker.getRoomById(code);
    if (!listing) return { fault: this.#seesAllProcesses() ? 'noSuchRoom' : 'busy' };
    try {
      return await matchMaker.remoteRoomCall<RaceRoom>(
        code,
        'admit',
        [request, protocolId(), isMaker],
        ADMIT_MILLISECONDS,
      );
    } catch {
      // If the process is dead, this also clears its rooms from the list.
      const isAlive =
        !this.#seesAllProcesses() || (await matchMaker.healthCheckProcessId(listing.processId));
      return { fault: isAlive ? 'busy' : 'noSuchRoom' };
    }
  }
}
