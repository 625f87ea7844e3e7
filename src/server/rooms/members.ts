// Who is in a room: their seats, their tokens, and which of them is the host.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type {
  CLOSE_CODES,
  JoinFault,
  Member,
  MemberProfile,
  Notice,
} from '../../game/net/index.ts';
import { RateLimiter } from '../http/index.ts';
import { LIMITS } from './limits.ts';

/**
 * A seat is kept long enough for its owner to go and send the link from another app. A driver's
 * seat is kept for the whole race.
 */
const SEAT_KEPT_SECONDS = 300;
const FIRST_CONNECTION_SECONDS = 20;
/** An absent host stays the host for this long, which is enough to reload the page. */
const HOST_KEPT_SECONDS = 10;
const MOST_KICKS_REMEMBERED = 200;

/** What a room uses to send to one client. */
export interface ClientConnection {
  notify(notice: Notice): void;
  sendRaceBytes(bytes: Uint8Array): void;
  /** Holds the bytes back and sends them with the next message, which saves a packet. */
  holdRaceBytes(bytes: Uint8Array): void;
  /** `message` replaces the client's own words for the reason. */
  close(reason: keyof typeof CLOSE_CODES, message?: string): void;
}

export interface JoinRequest {
  readonly profile: MemberProfile;
  readonly visitor?: string | undefined;
  readonly isQuickMatch: boolean;
}

export class RoomMember {
  readonly id = randomBytes(6).toString('base64url');
  readonly token = randomBytes(24).toString('base64url');
  readonly rejoins = new RateLimiter(LIMITS.rejoinsPerSeat);
  readonly visitor: string | undefined;
  readonly isQuickMatch: boolean;
  profile: MemberProfile;
  connection: ClientConnection | undefined;
  /** When the connection was last lost, or else when the seat was given. */
  absentSinceSeconds: number;
  hasConnected = false;
  hasRaced = false;
  isReady = false;
  vote: string | null = null;
  emotedAtSeconds = -Infinity;

  constructor({ profile, visitor, isQuickMatch }: JoinRequest, nowSeconds: number) {
    this.profile = profile;
    this.visitor = visitor;
    this.isQuickMatch = isQuickMatch;
    this.absentSinceSeconds = nowSeconds;
  }

  absentSeconds(nowSeconds: number): number {
    return this.connection ? 0 : nowSeconds - this.absentSinceSeconds;
  }

  hasToken(token: string): boolean {
    const [given, own] = [Buffer.from(token), Buffer.from(this.token)];
    return given.length === own.length && timingSafeEqual(given, own);
  }

  describe(): Member {
    const { id, isReady, vote } = this;
    return { ...this.profile, id, isReady, isConnected: this.connection !== undefined, vote };
  }
}

export class Members {
  /** The members, in the order in which they joined. */
  all: readonly RoomMember[] = [];
  host: RoomMember | undefined;
  #kicked: readonly RoomMember[] = [];

  get connected(): RoomMember[] {
    return this.all.filter(({ connection }) => connection);
  }

  /**
   * Gives a newcomer a seat. In a full room they take the seat of an absent member, unless that
   * member `isDriving`.
   */
  admit(
    request: JoinRequest,
    nowSeconds: number,
    isDriving: (member: RoomMember) => boolean,
  ): RoomMember | JoinFault {
    const { visitor } = request;
    if (visitor && this.#kicked.some((member) => member.visitor === visitor)) return 'kicked';
    if (this.all.length >= LIMITS.membersPerRoom) {
      const absent = this.all.find(
        (member) =>
          member.absentSeconds(nowSeconds) > FIRST_CONNECTION_SECONDS && !isDriving(member),
      );
      if (!absent) return 'full';
      this.remove(absent);
    }
    const member = new RoomMember(request, nowSeconds);
    this.all = [...this.all, member];
    this.host ??= member;
    return member;
  }

  withToken(token: string, nowSeconds: number): RoomMember | JoinFault {
    const member = this.all.find((each) => each.hasToken(token));
    if (member) return member.rejoins.take(nowSeconds) ? member : 'busy';
    return this.#kicked.some((each) => each.hasToken(token)) ? 'kicked' : 'seatGone';
  }

  remove(member: RoomMember): void {
    this.all = this.all.filter((each) => each !== member);
    if (this.host === member) this.host = this.connected[0] ?? this.all[0];
  }

  ban(member: RoomMember): void {
    this.#kicked = [...this.#kicked, member].slice(-MOST_KICKS_REMEMBERED);
  }

  /**
   * Frees the seats of members who have been away too long, and replaces an absent host. Returns
   * whether anything changed.
   */
  dropAbsent(nowSeconds: number, isDriving: (member: RoomMember) => boolean): boolean {
    const { all, host } = this;
    for (const member of all) {
      const keptSeconds = member.hasConnected ? SEAT_KEPT_SECONDS : FIRST_CONNECTION_SECONDS;
      if (member.absentSeconds(nowSeconds) > keptSeconds && !isDriving(member)) this.remove(member);
    }
    if (this.host && this.host.absentSeconds(nowSeconds) > HOST_KEPT_SECONDS)
      this.host = this.connected[0] ?? this.host;
    return all !== this.all || host !== this.host;
  }
}
