// Joins a Lobby to Colyseus.
import { randomInt } from 'node:crypto';
import { type Client, matchMaker, Room } from '@colyseus/core';
import type { Logger } from 'pino';
import { InputError } from '../../base/text/index.ts';
import type { ClassChoice, Content } from '../../game/content/index.ts';
import {
  type JoinFault,
  protocolId,
  type SeatAnswer,
  type SeatRequest,
} from '../../game/net/index.ts';
import { TICKS_PER_SECOND } from '../../game/race/index.ts';
import type { GuardedSocket } from './guarded-socket.ts';
import { type Listing, Lobby, type LobbyOptions, suitsQuickMatch } from './lobby.ts';
import type { RoomMember } from './member.ts';
import type { RoomMetrics } from './metrics.ts';
import { SocketConnection } from './socket-connection.ts';
import type { Ticker } from './ticker.ts';
import type { TrackCache } from './track-cache.ts';

export const ROOM_NAME = 'race';
/** Colyseus has no state to send here, but with no patch rate it would tick a clock per room. */
const HARDLY_EVER_MS = 3_600_000;

/** What the rooms of one process share. */
export interface ServerContext extends Pick<LobbyOptions, 'meshes' | 'moderation' | 'keepRace'> {
  readonly content: Content;
  readonly tracks: TrackCache;
  readonly ticker: Pick<Ticker, 'add' | 'delete'>;
  readonly metrics: RoomMetrics;
  readonly log: Logger;
  readonly rooms: Map<string, RaceRoom>;
  linkTo(code: string): string | null;
  /** Where a browser opens its socket to this process. None means the page's own address. */
  socketAddress(): string | undefined;
  /** False when this process has all the rooms it may, or is stopping. */
  mayOpenRoom(): boolean;
  hasSpaceFor(players: number, address: string): boolean;
}

export interface NewRoomOptions {
  readonly code: string;
  readonly isPublic: boolean;
  readonly wanted?: ClassChoice | undefined;
  /** The room opens only if its process has space for this many players, from this address. */
  readonly players: number;
  readonly address: string;
}

/** A request for a seat, with the network address and the id of the player that it came from. */
export type AddressedRequest = SeatRequest & {
  readonly address: string;
  readonly player?: string | undefined;
};

export abstract class RaceRoom extends Room<{ metadata: Listing }> {
  override autoDispose = false;
  override patchRate = HARDLY_EVER_MS;
  protected abstract readonly context: ServerContext;
  readonly #connections = new Map<Client, SocketConnection>();
  #lobby!: Lobby;
  #ticks = 0;

  get isRacing(): boolean {
    return this.#lobby.isRacing;
  }

  override onCreate({ code, isPublic, wanted, players, address }: NewRoomOptions): void {
    const { ticker, rooms, log, linkTo, mayOpenRoom, hasSpaceFor } = this.context;
    if (!mayOpenRoom() || !hasSpaceFor(players, address))
      throw new InputError('this process has no space for the room');
    const link = linkTo(code);
    this.roomId = code;
    this.#lobby = new Lobby({
      ...this.context,
      code,
      link,
      isPublic,
      wanted,
      drawBelow: randomInt,
    });
    this.metadata = this.#lobby.listing();
    rooms.set(code, this);
    ticker.add(this);
    log.info({ room: code }, 'room opened');
  }

  /** Called by whichever process took the request, which may be of another release. */
  async admit(request: AddressedRequest, protocol: string, isMaker: boolean): Promise<SeatAnswer> {
    if (protocol !== protocolId()) return { fault: 'outdated' };
    if (request.type !== 'rejoin') await this.#dropSilentTabsOf(request);
    const member = this.#seatFor(request, isMaker);
    if (typeof member === 'string') return { fault: member };
    const sessionId = await this.#reserve(member);
    const { roomName: name, roomId } = this;
    const [{ processId }, publicAddress] = [matchMaker, this.context.socketAddress()];
    const reservation = { name, sessionId, roomId, processId, publicAddress };
    return { memberId: member.id, token: member.token, profile: member.profile, reservation };
  }

  override onJoin(client: Client, _options: unknown, { token }: { token: string }): void {
    const member = this.#lobby.holderOf(token);
    if (!member) throw new InputError('the seat has gone');
    const socket = client.ref as GuardedSocket;
    const connection = new SocketConnection(socket, member, this.#lobby);
    this.#connections.set(client, connection);
    socket.guard = (frame) => {
      try {
        if (connection.receive(frame, performance.now() / 1000)) socket.passOn(frame);
      } catch (error) {
        if (error instanceof InputError) this.#refuse(connection, error.message);
        else this.#fail(error);
      }
    };
    this.context.tracks.buildAll().catch((error) => this.#fail(error));
  }

  override onLeave(client: Client): void {
    this.#connections.get(client)?.detach(false);
    this.#connections.delete(client);
  }

  override onBeforeShutdown(): void {
    this.#lobby.close();
  }

  tick(): void {
    const lobby = this.#lobby;
    const wasRacing = lobby.isRacing;
    try {
      lobby.tick();
    } catch (error) {
      this.#fail(error);
      return;
    }
    if (wasRacing !== lobby.isRacing) this.#noteRace();
    if (lobby.isOver) this.end();
    else if (++this.#ticks % TICKS_PER_SECOND === 0) {
      for (const connection of this.#connections.values()) connection.checkHealth();
      void this.#publish();
    }
  }

  flush(dueMs: number): void {
    for (const connection of this.#connections.values()) connection.flush();
    if (this.isRacing) this.context.metrics.countTick(performance.now() - dueMs);
  }

  end(message?: string): void {
    const { ticker, rooms, log } = this.context;
    if (!rooms.delete(this.roomId)) return;
    ticker.delete(this);
    for (const connection of this.#connections.values()) connection.close('serverClosed', message);
    // This throws for a room that is still being made, which a closing process discards anyway.
    Promise.resolve()
      .then(() => this.disconnect())
      .catch(() => {});
    log.info({ room: this.roomId }, 'room closed');
  }

  listing(): Listing {
    return this.#lobby.listing();
  }

  /** Writes the room's listing again, since Redis may have lost it. */
  republish(): Promise<void> {
    return this.setMetadata(this.#lobby.listing());
  }

  /** A player's other tab may be racing, or may have died without a word. Only asking it can tell. */
  async #dropSilentTabsOf(request: AddressedRequest): Promise<void> {
    const tabs = [...this.#connections.values()].filter(({ member }) => member.belongsTo(request));
    await Promise.all(tabs.map((connection) => connection.dropIfSilent()));
  }

  #seatFor(request: AddressedRequest, isMaker: boolean): RoomMember | JoinFault {
    if (request.type === 'rejoin') return this.#lobby.readmit(request.token);
    const hasSeat = this.#lobby.hasEmptySeatOf(request);
    if (!hasSeat && !this.context.hasSpaceFor(1, request.address)) return 'busy';
    const isQuickMatch = request.type === 'quick';
    if (isQuickMatch && !isMaker && !suitsQuickMatch(this.#lobby.listing(), request.wanted))
      return 'full';
    return this.#lobby.admit({ ...request, isQuickMatch });
  }

  async #reserve({ token }: RoomMember): Promise<string> {
    const { roomId, roomName: name } = this;
    const listing = { roomId, name, processId: matchMaker.processId, clients: 0, maxClients: 0 };
    const [{ sessionId }] = await Promise.all([
      matchMaker.reserveSeatFor(listing, {}, { token }),
      this.#publish(),
    ]);
    return sessionId;
  }

  async #publish(): Promise<void> {
    const hasChanged = JSON.stringify(this.#lobby.listing()) !== JSON.stringify(this.metadata);
    if (hasChanged) await this.republish();
  }

  #noteRace(): void {
    const { metrics, log } = this.context;
    if (this.isRacing) metrics.racesStarted++;
    const fields = { room: this.roomId, clients: this.#connections.size };
    log.info(fields, this.isRacing ? 'race started' : 'race ended');
    void this.#publish();
  }

  #refuse(connection: SocketConnection, cause: string): void {
    connection.detach(true);
    connection.close('refused', `The server dropped you: ${cause}.`);
    this.context.metrics.clientsRefused++;
    this.context.log.info(
      { room: this.roomId, member: connection.member.id, cause },
      'client dropped',
    );
  }

  /** A fault of ours ends this room and no other. */
  #fail(error: unknown): void {
    this.context.log.error({ room: this.roomId, err: error }, 'a room failed');
    this.end('The room closed because of a fault in the server.');
  }
}
