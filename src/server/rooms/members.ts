// Who is in a room, who has been in it, who is kept out, and which of them is the host.
import { foldName } from '../../base/text/index.ts';
import type { JoinFault, MemberProfile } from '../../game/net/index.ts';
import { LIMITS } from './limits.ts';
import { type JoinRequest, RoomMember } from './member.ts';

/**
 * A seat is kept long enough for its owner to go and send the link from another app. A driver's
 * seat is kept for the whole race.
 */
const SEAT_KEPT_SECONDS = 300;
const FIRST_CONNECTION_SECONDS = 20;
/** A tab has this long to open its socket, before another tab of its player may take the seat. */
const PROMISE_SECONDS = 5;
/** An absent host stays the host for this long, which is enough to reload the page. */
const HOST_KEPT_SECONDS = 10;
const MOST_REMEMBERED = 200;

/** What the room knows when someone asks for a seat. */
export interface Door {
  readonly nowSeconds: number;
  readonly isLocked: boolean;
  /** How many races the room has started. */
  readonly raceCount: number;
  isDriving(member: RoomMember): boolean;
}

/** Of a player's seats, prefers the tab's own, then one of the same name, and then the latest. */
function likeliestOf(
  seats: readonly RoomMember[],
  { token, profile }: JoinRequest,
): RoomMember | undefined {
  const latestFirst = seats
    .toReversed()
    .sort((first, second) => second.absentSinceSeconds - first.absentSinceSeconds);
  return (
    seats.find((seat) => seat.hasToken(token)) ??
    latestFirst.find((seat) => seat.profile.name === profile.name) ??
    latestFirst[0]
  );
}

export class Members {
  /** The members, in the order in which they joined. */
  all: readonly RoomMember[] = [];
  /** One for each player who is kept out. */
  kicked: readonly RoomMember[] = [];
  /** The host, unless they are away. */
  owner: RoomMember | undefined;
  host: RoomMember | undefined;
  /** Those who have left. One who comes back is the same member, with the same points and turn. */
  #former: readonly RoomMember[] = [];

  get connected(): RoomMember[] {
    return this.all.filter(({ connection }) => connection);
  }

  seatsOf(asker: Pick<JoinRequest, 'player' | 'token'>): RoomMember[] {
    return this.all.filter((member) => member.belongsTo(asker));
  }

  /** Gives a player back their empty seat if they have one, and otherwise a seat like any newcomer's. */
  admit(request: JoinRequest, door: Door): RoomMember | JoinFault {
    const member = this.#reclaim(request, door) ?? this.#seat(request, door);
    if (typeof member !== 'string') member.promisedAtSeconds = door.nowSeconds;
    return member;
  }

  withToken(token: string, nowSeconds: number): RoomMember | JoinFault {
    const member = this.all.find((each) => each.hasToken(token));
    if (member) return member.rejoins.take(nowSeconds) ? member : 'busy';
    const former = this.#former.find((each) => each.hasToken(token));
    return this.#isKicked(former?.player) ? 'kicked' : 'seatGone';
  }

  setProfile(member: RoomMember, profile: MemberProfile): void {
    const name = foldName(profile.name);
    const others = [...this.all, ...this.#former.filter(({ hasRaced }) => hasRaced)];
    const taken = others
      .filter((other) => other !== member && foldName(other.profile.name) === name)
      .map(({ namesakeNumber }) => namesakeNumber);
    if (name !== foldName(member.profile.name)) member.namesakeNumber = 1;
    while (taken.includes(member.namesakeNumber)) member.namesakeNumber++;
    member.profile = profile;
  }

  remove(member: RoomMember): void {
    if (member.hasLeft) return;
    member.hasLeft = true;
    this.all = this.all.filter((each) => each !== member);
    if (member.hasConnected) this.#former = [...this.#former, member].slice(-MOST_REMEMBERED);
    if (this.host === member) this.host = this.connected[0] ?? this.all[0];
    if (this.owner !== member) return;
    this.owner = this.host;
    // A host who has removed a second tab of their own must still be able to come back.
    this.letBackIn(member);
  }

  keepOut(member: RoomMember): void {
    if (!this.#isKicked(member.player))
      this.kicked = [...this.kicked, member].slice(-MOST_REMEMBERED);
  }

  letBackIn({ player }: RoomMember): void {
    this.kicked = this.kicked.filter((each) => each.player !== player);
  }

  /**
   * Frees the seats of members who have been away too long, and has another stand in for an absent
   * host until they are back. Returns whether anything changed.
   */
  dropAbsent({ nowSeconds, isDriving }: Door): boolean {
    const { all, host } = this;
    for (const member of all) {
      const keptSeconds = member.hasConnected ? SEAT_KEPT_SECONDS : FIRST_CONNECTION_SECONDS;
      const isExpected = nowSeconds - member.promisedAtSeconds < FIRST_CONNECTION_SECONDS;
      if (member.absentSeconds(nowSeconds) > keptSeconds && !isExpected && !isDriving(member))
        this.remove(member);
    }
    if (this.owner?.connection) this.host = this.owner;
    else if (this.host && this.host.absentSeconds(nowSeconds) > HOST_KEPT_SECONDS)
      this.host = this.connected[0] ?? this.host;
    return all !== this.all || host !== this.host;
  }

  #isKicked(player: string | undefined): boolean {
    return this.kicked.some((member) => member.player === player);
  }

  #reclaim(request: JoinRequest, { nowSeconds }: Door): RoomMember | undefined {
    const seats = this.seatsOf(request);
    const empty = seats.filter(
      (seat) =>
        !seat.connection &&
        (seat.hasToken(request.token) || nowSeconds - seat.promisedAtSeconds >= PROMISE_SECONDS),
    );
    const member = likeliestOf(empty, request);
    // Tabs share one profile, so the name that a new tab sends may be that of another tab's seat.
    const isNewName = !seats.some(({ profile }) => profile.name === request.profile.name);
    if (member && isNewName && !member.hasToken(request.token))
      this.setProfile(member, { ...member.profile, name: request.profile.name });
    return member;
  }

  /** In a full room, the newcomer takes the seat of an absent member who is not driving. */
  #seat(request: JoinRequest, door: Door): RoomMember | JoinFault {
    const { nowSeconds, isLocked, raceCount, isDriving } = door;
    if (this.#isKicked(request.player)) return 'kicked';
    const former = likeliestOf(
      this.#former.filter(({ player }) => player === request.player),
      request,
    );
    if (isLocked && !former) return 'locked';
    if (this.all.length >= LIMITS.membersPerRoom) {
      const absent = this.all.find(
        (member) =>
          member.absentSeconds(nowSeconds) > FIRST_CONNECTION_SECONDS && !isDriving(member),
      );
      if (!absent) return 'full';
      this.remove(absent);
    }
    const member = former ?? new RoomMember(request);
    // A newcomer's turn comes after those who were already watching, and before those who drove.
    if (!former) member.lastDrivenRace = raceCount - 0.5;
    Object.assign(member, { hasLeft: false, isReady: false, absentSinceSeconds: nowSeconds });
    this.#former = this.#former.filter((each) => each !== member);
    this.setProfile(member, request.profile);
    this.all = [...this.all, member];
    this.owner ??= member;
    this.host ??= member;
    return member;
  }
}
