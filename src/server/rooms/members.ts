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

/** Prefers the tab's own seat, then one of the same name, then one that is still kept, and then the latest. */
function likeliestOf(
  seats: readonly RoomMember[],
  { token, profile }: JoinRequest,
): RoomMember | undefined {
  const sorted = seats
    .toReversed()
    .sort(
      (first, second) =>
        Number(first.hasLeft) - Number(second.hasLeft) ||
        second.absentSinceSeconds - first.absentSinceSeconds,
    );
  return (
    sorted.find((seat) => seat.hasToken(token)) ??
    sorted.find((seat) => seat.profile.name === profile.name) ??
    sorted[0]
  );
}

/** A seat that was kept still has its kart. `seats` are all that the player has in the room. */
function profileOnReturn(
  member: RoomMember,
  { profile, token }: JoinRequest,
  seats: readonly RoomMember[],
): MemberProfile {
  // Tabs share one profile, so the name that a new tab sends may be that of another tab's seat.
  const keepsName =
    member.hasToken(token) || seats.some((seat) => seat.profile.name === profile.name);
  return {
    ...(member.hasLeft ? profile : member.profile),
    name: keepsName ? member.profile.name : profile.name,
  };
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

  /** Gives a player back a seat that they had, if one is empty, and otherwise a new one. */
  admit(request: JoinRequest, door: Door): RoomMember | JoinFault {
    const seats = this.seatsOf(request);
    const isKicked = this.#isKicked(request.player);
    const empty = seats.filter(
      (seat) =>
        !seat.connection &&
        (seat.hasToken(request.token) ||
          door.nowSeconds - seat.promisedAtSeconds >= PROMISE_SECONDS),
    );
    const former = this.#former.filter(({ player }) => player === request.player && !isKicked);
    const known = likeliestOf([...empty, ...former], request);
    const member = known ?? new RoomMember(request);
    const profile = known ? profileOnReturn(known, request, seats) : request.profile;
    if (!seats.includes(member)) {
      if (isKicked) return 'kicked';
      if (door.isLocked && !known && seats.length === 0) return 'locked';
      if (!this.#makeRoom(door)) return 'full';
      // A newcomer's turn comes after those who were already watching, and before those who drove.
      if (!known) member.lastDrivenRace = door.raceCount - 0.5;
      this.#add(member, door.nowSeconds);
    }
    this.setProfile(member, profile);
    member.promisedAtSeconds = door.nowSeconds;
    return member;
  }

  withToken(token: string, nowSeconds: number): RoomMember | JoinFault {
    const member = this.all.find((each) => each.hasToken(token));
    if (member) return member.rejoins.take(nowSeconds) ? member : 'busy';
    const former = this.#former.find((each) => each.hasToken(token));
    return this.#isKicked(former?.player) ? 'kicked' : 'seatGone';
  }

  setProfile(member: RoomMember, profile: MemberProfile): void {
    const others = [...this.all, ...this.#former.filter(({ hasRaced }) => hasRaced)];
    const taken = new Set(
      others.flatMap((other) => (other === member ? [] : foldName(other.name))),
    );
    if (profile.name !== member.profile.name) member.namesakeNumber = 1;
    member.profile = profile;
    while (taken.has(foldName(member.name))) member.namesakeNumber++;
  }

  remove(member: RoomMember): void {
    if (member.hasLeft) return;
    member.hasLeft = true;
    this.all = this.all.filter((each) => each !== member);
    if (member.hasConnected) this.#former = [...this.#former, member].slice(-MOST_REMEMBERED);
    if (this.host === member) this.host = this.connected[0] ?? this.all[0];
    if (this.owner === member) this.owner = this.host;
    // A host who has removed a second tab of their own must still be able to come back.
    if (!this.all.some(({ player }) => player === member.player)) this.letBackIn(member);
  }

  /** Call this once the member has been removed. */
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

  /** In a full room, whoever has been away longest loses their seat, unless they are driving or its owner. */
  #makeRoom({ nowSeconds, isDriving }: Door): boolean {
    if (this.all.length < LIMITS.membersPerRoom) return true;
    const [absent] = this.all
      .filter((member) => member.absentSeconds(nowSeconds) > FIRST_CONNECTION_SECONDS)
      .filter((member) => member !== this.owner && !isDriving(member))
      .sort((first, second) => first.absentSinceSeconds - second.absentSinceSeconds);
    if (absent) this.remove(absent);
    return absent !== undefined;
  }

  #add(member: RoomMember, nowSeconds: number): void {
    Object.assign(member, { hasLeft: false, isReady: false, absentSinceSeconds: nowSeconds });
    this.#former = this.#former.filter((each) => each !== member);
    this.all = [...this.all, member];
    this.owner ??= member;
    this.host ??= member;
  }
}
