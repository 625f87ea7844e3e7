import { randomBytes, timingSafeEqual } from 'node:crypto';
import {
  type CLOSE_CODES,
  type MemberProfile,
  type Notice,
  numberedName,
} from '../../game/net/index.ts';
import { RateLimiter } from '../http/index.ts';
import { LIMITS } from './limits.ts';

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
  /** The player's id. Without one, the newcomer is a stranger each time. */
  readonly player?: string | undefined;
  /** The token of the seat that this tab had before it was reloaded. */
  readonly token?: string | undefined;
  readonly isQuickMatch: boolean;
}

/** One seat in a room. A player with several tabs has several. */
export class RoomMember {
  readonly id = randomBytes(6).toString('base64url');
  readonly token = randomBytes(24).toString('base64url');
  readonly rejoins = new RateLimiter(LIMITS.rejoinsPerSeat);
  readonly player: string;
  readonly isQuickMatch: boolean;
  profile: MemberProfile;
  /** This is 1, unless the room already had someone of this name. */
  namesakeNumber = 1;
  connection: ClientConnection | undefined;
  /** When the connection was last lost, or else when the seat was given. */
  absentSinceSeconds = 0;
  /** When the seat was last given to a tab that has yet to connect. */
  promisedAtSeconds = -Infinity;
  hasConnected = false;
  hasLeft = false;
  /** Whether a race has started since they came. */
  hasRaced = false;
  /** The number of the last race that they drove in. For a newcomer it lies between two races. */
  lastDrivenRace = 0;
  lastWatchedRace = 0;
  isReady = false;
  vote: string | null = null;
  emotedAtSeconds = -Infinity;

  constructor({ profile, player, isQuickMatch }: JoinRequest) {
    this.profile = profile;
    this.player = player ?? randomBytes(16).toString('hex');
    this.isQuickMatch = isQuickMatch;
  }

  /** The name as it was typed, with its number. It has yet to be checked against hidden names. */
  get name(): string {
    return numberedName(this.profile.name, this.namesakeNumber);
  }

  absentSeconds(nowSeconds: number): number {
    return this.connection ? 0 : nowSeconds - this.absentSinceSeconds;
  }

  /** Whether a request is from this seat's player, or from its tab, which may be unable to store a key. */
  belongsTo({ player, token }: Pick<JoinRequest, 'player' | 'token'>): boolean {
    return this.player === player || this.hasToken(token);
  }

  hasToken(token = ''): boolean {
    const [given, own] = [Buffer.from(token), Buffer.from(this.token)];
    return given.length === own.length && timingSafeEqual(given, own);
  }
}
