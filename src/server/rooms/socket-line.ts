// One client's socket. Every frame is checked here before anything else reads it.
import { deflateRawSync } from 'node:zlib';
import { type Client, getMessageBytes, Protocol } from '@colyseus/core';
import type { WebSocketClient } from '@colyseus/ws-transport';
import { CHANNELS, CLOSE_CODES, commandSchema, type Notice } from '../../net/index.ts';
import { InputError } from '../../text/index.ts';
import { readJson } from './json.ts';
import { Allowance, LIMITS } from './limits.ts';
import type { Lobby } from './lobby.ts';
import type { Guest, Line } from './members.ts';

const PING_AFTER_SECONDS = 4;
const DROP_AFTER_SECONDS = 12;

/** The same message usually goes to a whole room, one client after another. */
function keepingLast<Message>(encode: (message: Message) => Buffer): (message: Message) => Buffer {
  let last: Message | undefined;
  let frame: Buffer;
  return (message) => {
    if (message !== last) [last, frame] = [message, encode(message)];
    return frame;
  };
}

const frameOf = (channel: number, bytes: Uint8Array): Buffer =>
  getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, channel, undefined, bytes);

const raceFrame = keepingLast((bytes: Uint8Array) => frameOf(CHANNELS.race, bytes));
const noticeFrame = keepingLast((notice: Notice) =>
  frameOf(CHANNELS.lobby, deflateRawSync(JSON.stringify(notice), { level: 3 })),
);

export class SocketLine implements Line {
  readonly guest: Guest;
  readonly #lobby: Lobby;
  readonly #socket: WebSocketClient['ref'];
  readonly #messages = new Allowance(LIMITS.messages);
  readonly #commands = new Allowance(LIMITS.commands);
  #phase: 'joining' | 'open' | 'closed' = 'joining';
  #silentSeconds = 0;

  constructor(client: Client, guest: Guest, lobby: Lobby) {
    this.guest = guest;
    this.#lobby = lobby;
    this.#socket = (client as WebSocketClient).ref;
    this.#socket.on('pong', () => {
      if (this.#phase === 'open') this.#silentSeconds = 0;
    });
  }

  notify(notice: Notice): void {
    this.#socket.send(noticeFrame(notice));
  }

  sendRaceBytes(bytes: Uint8Array): void {
    this.#socket.send(raceFrame(bytes));
  }

  close(reason: keyof typeof CLOSE_CODES, message?: string): void {
    this.#phase = 'closed';
    this.#socket.close(CLOSE_CODES[reason], message);
  }

  /** The member is gone for good, or else keeps the seat. A line that was replaced has no say. */
  hangUp(isLeaving: boolean): void {
    this.#phase = 'closed';
    if (this.guest.line !== this) return;
    if (isLeaving) this.#lobby.leave(this.guest);
    else this.#lobby.disconnect(this.guest);
  }

  /** Once a second. Only a quiet client is pinged, so a race pays nothing for it. */
  checkHealth(): void {
    const socket = this.#socket;
    this.#silentSeconds++;
    if (this.#silentSeconds > DROP_AFTER_SECONDS || socket.bufferedAmount > LIMITS.backlogBytes)
      socket.terminate();
    else if (this.#silentSeconds % PING_AFTER_SECONDS === 0) socket.ping();
  }

  /** Returns true if the frame is Colyseus's own. Throws an InputError if it is not allowed. */
  receive(frame: Buffer, nowSeconds: number): boolean {
    if (this.#phase === 'closed') return false;
    if (!this.#messages.take(nowSeconds)) throw new InputError('too many messages');
    const kind = frame[0];
    if (this.#phase === 'joining') {
      if (kind !== Protocol.JOIN_ROOM) throw new InputError('a message came before the handshake');
      this.#phase = 'open';
      if (!this.#lobby.connect(this.guest, this)) this.#socket.terminate();
      return true;
    }
    if (this.guest.line !== this) return false;
    this.#silentSeconds = 0;
    if (kind === Protocol.ROOM_DATA_BYTES && frame[1] === CHANNELS.race)
      this.#lobby.receiveRaceBytes(this.guest, frame.subarray(2));
    else if (kind === Protocol.ROOM_DATA_BYTES && frame[1] === CHANNELS.lobby)
      this.#obey(frame.subarray(2), nowSeconds);
    else if (kind === Protocol.LEAVE_ROOM) this.hangUp(true);
    else if (kind !== Protocol.PING) throw new InputError('a message is of no known kind');
    return kind !== Protocol.ROOM_DATA_BYTES;
  }

  #obey(bytes: Buffer, nowSeconds: number): void {
    if (!this.#commands.take(nowSeconds)) throw new InputError('too many commands');
    const { data: command } = commandSchema.safeParse(readJson(bytes));
    if (!command) throw new InputError('a command is malformed');
    this.#lobby.obey(this.guest, command);
  }
}
