// Who is in a room: their seats, their tokens, and which of them is the host.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { CLOSE_CODES, JoinFault, Member, Notice, Profile } from '../../game/net/index.ts';
import { RateLimiter } from '../http/index.ts';
import { LIMITS } from './limits.ts';

/** Long enough to go and send the link from another app. A driver's is kept for the whole race. */
const SEAT_KEPT_SECONDS = 300;
const FIRST_CONNECTION_SECONDS = 20;
/** Long enough for a reload. */
const HOST_KEPT_SECONDS = 10;
const MOST_KICKS_REMEMBERED = 200;

/** The way to one client. */
export interface Line {
  notify(notice: Notice): void;
  sendRaceBytes(bytes: Uint8Array): void;
  /** Sends them with the next message, which saves a packet. */
  holdRaceBytes(bytes: Uint8Array): void;
  /** `message` replaces the client's own words for the reason. */
  close(reason: keyof typeof CLOSE_CODES, message?: string): void;
}

export interface Newcomer {
  readonly profile: Profile;
  readonly visitor?: string | undefined;
  readonly isQuickMatch: boolean;
}

export class Guest {
  readonly id = randomBytes(6).toString('base64url');
  readonly token = randomBytes(24).toString('base64url');
  readonly rejoins = new RateLimiter(LIMITS.rejoinsPerSeat);
  readonly visitor: string | undefined;
  readonly isQuickMatch: boolean;
  profile: Profile;
  line: Line | undefined;
  /** When the line last went, or the seat was given. */
  absentSinceSeconds: number;
  hasConnected = false;
  hasRaced = false;
  isReady = false;
  vote: string | null = null;
  emotedAtSeconds = -Infinity;

  constructor({ profile, visitor, isQuickMatch }: Newcomer, nowSeconds: number) {
    this.profile = profile;
    this.visitor = visitor;
    this.isQuickMatch = isQuickMatch;
    this.absentSinceSeconds = nowSeconds;
  }

  absentSeconds(nowSeconds: number): number {
    return this.line ? 0 : nowSeconds - this.absentSinceSeconds;
  }

  hasToken(token: string): boolean {
    const [given, own] = [Buffer.from(token), Buffer.from(this.token)];
    return given.length === own.length && timingSafeEqual(given, own);
  }

  describe(): Member {
    const { id, isReady, vote } = this;
    return { ...this.profile, id, isReady, isConnected: this.line !== undefined, vote };
  }
}

export class Members {
  /** In the order that they came. */
  all: readonly Guest[] = [];
  host: Guest | undefined;
  #kicked: readonly Guest[] = [];

  get connected(): Guest[] {
    return this.all.filter(({ line }) => line);
  }

  /** `isDriving` protects a seat that could otherwise be given to the newcomer. */
  admit(
    newcomer: Newcomer,
    nowSeconds: number,
    isDriving: (guest: Guest) => boolean,
  ): Guest | JoinFault {
    const { visitor } = newcomer;
    if (visitor && this.#kicked.some((guest) => guest.visitor === visitor)) return 'kicked';
    if (this.all.length >= LIMITS.membersPerRoom) {
      const absent = this.all.find(
        (guest) => guest.absentSeconds(nowSeconds) > FIRST_CONNECTION_SECONDS && !isDriving(guest),
      );
      if (!absent) return 'full';
      this.remove(absent);
    }
    const guest = new Guest(newcomer, nowSeconds);
    this.all = [...this.all, guest];
    this.host ??= guest;
    return guest;
  }

  withToken(token: string, nowSeconds: number): Guest | JoinFault {
    const guest = this.all.find((each) => each.hasToken(token));
    if (guest) return guest.rejoins.take(nowSeconds) ? guest : 'busy';
    return this.#kicked.some((each) => each.hasToken(token)) ? 'kicked' : 'seatGone';
  }

  remove(guest: Guest): void {
    this.all = this.all.filter((each) => each !== guest);
    if (this.host === guest) this.host = this.connected[0] ?? this.all[0];
  }

  keepOut(guest: Guest): void {
    this.#kicked = [...this.#kicked, guest].slice(-MOST_KICKS_REMEMBERED);
  }

  /** Frees the seats of those who are not coming back. Returns whether anything changed. */
  tidy(nowSeconds: number, isDriving: (guest: Guest) => boolean): boolean {
    const { all, host } = this;
    for (const guest of all) {
      const keptSeconds = guest.hasConnected ? SEAT_KEPT_SECONDS : FIRST_CONNECTION_SECONDS;
      if (guest.absentSeconds(nowSeconds) > keptSeconds && !isDriving(guest)) this.remove(guest);
    }
    if (this.host && this.host.absentSeconds(nowSeconds) > HOST_KEPT_SECONDS)
      this.host = this.connected[0] ?? this.host;
    return all !== this.all || host !== this.host;
  }
}
