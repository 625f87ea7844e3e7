// One client's socket. Every frame is checked here before anything else reads it.
import { once } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Protocol } from '@colyseus/core';
import { InputError } from '../../base/text/index.ts';
import { CHANNELS, CLOSE_CODES, commandSchema, type Notice } from '../../game/net/index.ts';
import { RateLimiter, readJson } from '../http/index.ts';
import { FrameWriter } from './frame-writer.ts';
import { noticeFrame, raceFrame } from './frames.ts';
import type { GuardedSocket } from './guarded-socket.ts';
import { LIMITS } from './limits.ts';
import type { Lobby } from './lobby.ts';
import type { ClientConnection, RoomMember } from './member.ts';

const PING_AFTER_SECONDS = 4;
const DROP_AFTER_SECONDS = 12;
/** A browser answers a ping by itself, even for a tab that is frozen or busy. */
const PROBE_MILLISECONDS = 1500;

export class SocketConnection implements ClientConnection {
  readonly member: RoomMember;
  readonly #lobby: Lobby;
  readonly #socket: GuardedSocket;
  /** Writes to the TCP socket under the WebSocket, so that a frame is made only once for a whole room. */
  readonly #frameWriter: FrameWriter;
  readonly #messages = new RateLimiter(LIMITS.messages);
  readonly #commands = new RateLimiter(LIMITS.commands);
  #phase: 'joining' | 'open' | 'closed' = 'joining';
  #silentSeconds = 0;
  #isDue = false;

  constructor(socket: GuardedSocket, member: RoomMember, lobby: Lobby) {
    this.member = member;
    this.#lobby = lobby;
    this.#socket = socket;
    this.#frameWriter = new FrameWriter(socket.stream);
    const onControlFrame = (): void => {
      if (!this.#messages.take(performance.now() / 1000)) this.#socket.terminate();
      else if (this.#phase === 'open') this.#silentSeconds = 0;
    };
    this.#socket.on('ping', onControlFrame).on('pong', onControlFrame);
  }

  notify(notice: Notice): void {
    this.#frameWriter.add(noticeFrame(notice));
    this.#isDue = true;
    this.flush();
  }

  sendRaceBytes(bytes: Uint8Array): void {
    this.#frameWriter.add(raceFrame(bytes));
    this.#isDue = true;
  }

  holdRaceBytes(bytes: Uint8Array): void {
    this.#frameWriter.add(raceFrame(bytes));
  }

  /** The room calls this after each tick. */
  flush(): void {
    if (this.#isDue && this.#socket.readyState === this.#socket.OPEN) this.#frameWriter.flush();
    this.#isDue = false;
  }

  close(reason: keyof typeof CLOSE_CODES, message?: string): void {
    this.#phase = 'closed';
    this.#socket.close(CLOSE_CODES[reason], message);
  }

  /** A member who is not leaving keeps the seat. If a newer connection has replaced this one, the member is not affected. */
  detach(isLeaving: boolean): void {
    this.#phase = 'closed';
    if (this.member.connection !== this) return;
    if (isLeaving) this.#lobby.leave(this.member);
    else this.#lobby.disconnect(this.member);
  }

  /** The room calls this once a second. Only a quiet client is pinged, so a race pays nothing for it. */
  checkHealth(): void {
    const socket = this.#socket;
    this.#silentSeconds++;
    if (this.#silentSeconds > DROP_AFTER_SECONDS || socket.bufferedAmount > LIMITS.backlogBytes)
      socket.terminate();
    else if (this.#silentSeconds % PING_AFTER_SECONDS === 0) socket.ping();
  }

  /** Frees the seat if the other end does not answer, as when a phone has ended its browser. */
  async dropIfSilent(): Promise<void> {
    const socket = this.#socket;
    const done = new AbortController();
    const { signal } = done;
    socket.ping();
    const hasAnswered = await Promise.race([
      once(socket, 'pong', { signal }).then(() => true),
      once(socket, 'close', { signal }).then(() => false),
      // If this process has stalled, the answer may be waiting to be read.
      setTimeout(PROBE_MILLISECONDS, undefined, { signal }).then(() => setImmediate(false)),
    ]).catch(() => false);
    done.abort();
    if (hasAnswered) return;
    this.detach(false);
    socket.terminate();
  }

  /** Returns true if the frame is Colyseus's own. Throws an InputError if it is not allowed. */
  receive(frame: Buffer, nowSeconds: number): boolean {
    if (this.#phase === 'closed') return false;
    if (!this.#messages.take(nowSeconds)) throw new InputError('too many messages');
    const kind = frame[0];
    if (this.#phase === 'joining') {
      if (kind !== Protocol.JOIN_ROOM) throw new InputError('a message came before the handshake');
      this.#phase = 'open';
      if (!this.#lobby.connect(this.member, this)) this.#socket.terminate();
      return true;
    }
    if (this.member.connection !== this) return false;
    this.#silentSeconds = 0;
    if (kind === Protocol.ROOM_DATA_BYTES && frame[1] === CHANNELS.race)
      this.#lobby.receiveRaceBytes(this.member, frame.subarray(2));
    else if (kind === Protocol.ROOM_DATA_BYTES && frame[1] === CHANNELS.lobby)
      this.#receiveCommand(frame.subarray(2), nowSeconds);
    else if (kind === Protocol.LEAVE_ROOM) this.detach(true);
    else if (kind !== Protocol.PING) throw new InputError('a message is of no known kind');
    return kind !== Protocol.ROOM_DATA_BYTES;
  }

  #receiveCommand(bytes: Buffer, nowSeconds: number): void {
    if (!this.#commands.take(nowSeconds)) throw new InputError('too many commands');
    const { data: command } = commandSchema.safeParse(readJson(bytes));
    if (!command) throw new InputError('a command is malformed');
    this.#lobby.handleCommand(this.member, command);
  }
}
