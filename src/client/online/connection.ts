import type { Room } from '@colyseus/sdk';
import { inflateSync, strFromU8, strToU8 } from 'fflate';
import {
  CHANNELS,
  CLOSE_CODES,
  type ClosingReason,
  type Command,
  JOIN_FAULTS,
  type MemberProfile,
  type Notice,
  type RoomConnection,
  type RoomListener,
} from '../../game/net/index.ts';
import { type JoinError, type TakenSeat, takeSeat } from './seat.ts';

/**
 * Silence is counted in checks and not by the clock, so that a page which was frozen does not
 * conclude that the server has gone.
 */
const CHECK_MS = 1000;
const CHECKS_BEFORE_PING = 2;
const CHECKS_BEFORE_RECONNECTING = 6;

const RETRY = { firstMs: 250, longestMs: 2000, forMs: 45_000, leastTries: 5 };

const CLOSING_MESSAGES: Readonly<Record<ClosingReason, string>> = {
  left: 'You left the room.',
  kicked: JOIN_FAULTS.kicked,
  replaced: 'You are now in this room in another tab.',
  refused: 'The server closed the connection.',
  serverClosed: 'The server has closed.',
  roomClosed: JOIN_FAULTS.roomClosed,
  barred: JOIN_FAULTS.barred,
  lost: 'The connection to the server was lost.',
};

function deliverNotice(listener: RoomListener, notice: Notice): void {
  if (notice.type === 'lobby') listener.onLobby(notice.state);
  else if (notice.type === 'race') listener.onRace(notice.start);
  else if (notice.type === 'snapshot') listener.onSnapshot(notice.snapshot);
  else listener.onEmote(notice.member, notice.emote);
}

/**
 * A player's connection to a room. If the socket drops or falls silent, it rejoins with a new one.
 */
export class Connection implements RoomConnection {
  readonly code: string;
  readonly memberId: string;
  readonly token: string;
  readonly profile: MemberProfile;
  readonly #baseUrl: string;
  readonly #silenceTimer = setInterval(() => this.#checkSilence(), CHECK_MS);
  readonly #waiting: ((listener: RoomListener) => void)[] = [];
  #listener: RoomListener | undefined;
  /** This is undefined while reconnecting. */
  #room: Room | undefined;
  #silentChecks = 0;
  #isClosed = false;

  constructor(baseUrl: string, { reservation, memberId, token, profile, room }: TakenSeat) {
    this.#baseUrl = baseUrl;
    this.code = reservation.roomId;
    this.memberId = memberId;
    this.token = token;
    this.profile = profile;
    this.#use(room);
  }

  listen(listener: RoomListener): void {
    // The listener is set last, so that any call caused by a queued one is queued too, in order.
    while (this.#waiting.length > 0) this.#waiting.shift()?.(listener);
    this.#listener = listener;
  }

  send(command: Command): void {
    this.#room?.sendBytes(CHANNELS.lobby, strToU8(JSON.stringify(command)));
  }

  sendRaceBytes(bytes: Uint8Array): void {
    this.#room?.sendBytes(CHANNELS.race, bytes);
  }

  leave(): void {
    void this.#room?.leave();
    this.#close('left');
  }

  #call(call: (listener: RoomListener) => void): void {
    if (this.#listener) call(this.#listener);
    else this.#waiting.push(call);
  }

  #use(room: Room): void {
    this.#room = room;
    this.#silentChecks = 0;
    room.onMessage('*', (channel, bytes: Uint8Array) => {
      if (room !== this.#room) return;
      this.#silentChecks = 0;
      this.#call((listener) => {
        if (channel === CHANNELS.race) listener.onRaceBytes(bytes);
        else deliverNotice(listener, JSON.parse(strFromU8(inflateSync(bytes))));
      });
    });
    room.onLeave((closeCode, detail) => {
      if (room !== this.#room) return;
      const reasons = Object.keys(CLOSE_CODES) as (keyof typeof CLOSE_CODES)[];
      const reason = reasons.find((name) => CLOSE_CODES[name] === closeCode);
      if (reason) this.#close(reason, detail || undefined);
      else void this.#reconnect();
    });
  }

  #checkSilence(): void {
    if (!this.#room) return;
    this.#silentChecks++;
    if (this.#silentChecks >= CHECKS_BEFORE_RECONNECTING) void this.#reconnect();
    else if (this.#silentChecks >= CHECKS_BEFORE_PING) {
      this.#room.ping(() => {
        this.#silentChecks = 0;
      });
    }
  }

  async #reconnect(): Promise<void> {
    this.#room?.connection.close();
    this.#room = undefined;
    this.#call((listener) => listener.onReconnecting(true));
    const endMs = Date.now() + RETRY.forMs;
    for (let tries = 0; tries < RETRY.leastTries || Date.now() < endMs; tries++) {
      if (this.#isClosed || (await this.#tryToRejoin())) return;
      // The pause is random, so that a room's players do not all come back at once.
      const pauseMs = Math.min(RETRY.firstMs * 2 ** tries, RETRY.longestMs) * (0.5 + Math.random());
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    this.#close('lost');
  }

  /**
   * Returns true once the player has rejoined or the connection has closed, and false to try again.
   */
  async #tryToRejoin(): Promise<boolean> {
    const { code, token } = this;
    const seat = await takeSeat(this.#baseUrl, { type: 'rejoin', code, token }).catch(
      (error: JoinError) => error,
    );
    if ('room' in seat) {
      if (this.#isClosed) void seat.room.leave();
      else {
        this.#use(seat.room);
        this.#call((listener) => listener.onReconnecting(false));
      }
    } else if (seat.reason === 'unreachable' || seat.reason === 'busy') return false;
    else if (seat.reason === 'kicked' || seat.reason === 'roomClosed') this.#close(seat.reason);
    else if (seat.reason === 'noSuchRoom') this.#close('lost', 'The room is no longer there.');
    else this.#close('lost', seat.message);
    return true;
  }

  #close(reason: ClosingReason, message = CLOSING_MESSAGES[reason]): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#room = undefined;
    clearInterval(this.#silenceTimer);
    this.#call((listener) => listener.onClosed(reason, message));
  }
}
