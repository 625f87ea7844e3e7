// The rules of a room. It knows no sockets, and its only clock is the count of `tick` calls.
import { type ClassChoice, racerOf, USUAL_RULES } from '../../game/content/index.ts';
import {
  type CLOSE_CODES,
  type Command,
  type Emote,
  type JoinFault,
  type LobbyState,
  type MemberProfile,
  type Notice,
  numberedName,
  type PublicRoom,
} from '../../game/net/index.ts';
import { MAX_KARTS, TICKS_PER_SECOND } from '../../game/race/index.ts';
import { longestWaitSeconds } from './countdown.ts';
import { LIMITS } from './limits.ts';
import type { ClientConnection, JoinRequest, RoomMember } from './member.ts';
import { type Door, Members } from './members.ts';
import type { RoomModeration } from './moderation.ts';
import { RoomRaces, type RoomRacesOptions } from './room-races.ts';
import { chooseDrivers } from './turns.ts';

/**
 * Changes are announced together at this interval, so that a busy member cannot flood the others.
 */
const ANNOUNCE_EVERY_TICKS = 6;
const EMOTE_EVERY_SECONDS = 0.5;
/**
 * A new room may stay empty for this long, because its maker is admitted afterwards, perhaps from
 * another process.
 */
const FIRST_MEMBER_SECONDS = 5;
/** When the server is closing, a room stays open this long to show the results of its last race. */
const LAST_RESULTS_SECONDS = 5;

export interface LobbyOptions extends RoomRacesOptions {
  readonly code: string;
  readonly link: string | null;
  readonly moderation?: RoomModeration | undefined;
}

/** What every process can see of a room. Players see only the part that is a `PublicRoom`. */
export interface Listing extends PublicRoom {
  readonly isListed: boolean;
  readonly isOpenToQuickMatch: boolean;
  readonly isPublic: boolean;
  readonly isLocked: boolean;
  /** Each name is as it was typed, even if it is hidden. */
  readonly people: readonly { id: string; name: string; player: string }[];
}

/** Whether a quick match may put a player who wants this class into the room. */
export const suitsQuickMatch = (room: Listing, wanted: ClassChoice = USUAL_RULES): boolean =>
  room.isOpenToQuickMatch && room.speedClass === wanted.speedClass && room.mirror === wanted.mirror;

export class Lobby {
  readonly #options: LobbyOptions;
  readonly #members = new Members();
  readonly #races: RoomRaces;
  #ticks = 0;
  #startAtSeconds = Infinity;
  #isStartOrdered = false;
  #closeAtSeconds = Infinity;
  #isClosing = false;
  /** The server's host has closed the room. It keeps its seats and points, in case that is undone. */
  #isSuspended = false;
  #moderationVersion = 0;
  #announcedDrivers = '';
  #hasUnsentChanges = false;

  constructor(options: LobbyOptions) {
    this.#options = options;
    const room = {
      members: this.#members,
      nameOf: this.#nameOf,
      onChange: () => this.#afterChange(),
    };
    this.#races = new RoomRaces(options, room);
  }

  get isRacing(): boolean {
    return this.#races.current !== undefined;
  }

  /**
   * Whether the room can close: everyone has gone, or the server is closing and nothing is left to
   * wait for.
   */
  get isOver(): boolean {
    const isEmpty = this.#members.all.length === 0 && this.#nowSeconds > FIRST_MEMBER_SECONDS;
    return isEmpty || this.#nowSeconds >= this.#closeAtSeconds;
  }

  get #nowSeconds(): number {
    return this.#ticks / TICKS_PER_SECOND;
  }

  get #door(): Door {
    const { settings, count, current } = this.#races;
    const isDriving = (member: RoomMember): boolean => current?.isDriving(member) ?? false;
    return {
      nowSeconds: this.#nowSeconds,
      isLocked: settings.isLocked,
      raceCount: count,
      isDriving,
    };
  }

  get #nextDrivers(): RoomMember[] {
    return chooseDrivers(this.#members.all, this.#nowSeconds);
  }

  readonly #nameOf = ({ profile: { name }, namesakeNumber }: RoomMember): string =>
    numberedName(this.#options.moderation?.shownName(name) ?? name, namesakeNumber);

  listing(): Listing {
    const { host, all } = this.#members;
    const { settings, current } = this.#races;
    const { isPublic, isLocked, speedClass, mirror } = settings;
    const members = all.filter((member) => member.connection || !member.hasConnected).length;
    const isListed = isPublic && !isLocked && members > 0 && !this.#isClosing && !this.#isSuspended;
    return {
      code: this.#options.code,
      hostName: host ? this.#nameOf(host) : '',
      members,
      phase: current ? 'racing' : 'lobby',
      speedClass,
      mirror,
      isListed,
      isOpenToQuickMatch: isListed && all.length < MAX_KARTS && (current?.isNearlyOver ?? true),
      isPublic,
      isLocked,
      people: all.map(({ id, profile, player }) => ({ id, name: profile.name, player })),
    };
  }

  /** Gives a player their seat back or a new one, or says why not. They must then `connect` to it. */
  admit(request: JoinRequest): RoomMember | JoinFault {
    this.#followModeration();
    if (this.#isSuspended) return 'roomClosed';
    if (this.#isClosing && !this.hasEmptySeatOf(request)) return 'busy';
    if (this.isOver) return 'noSuchRoom';
    return this.#members.admit(
      { ...request, profile: this.#withKnownRacer(request.profile) },
      this.#door,
    );
  }

  readmit(token: string): RoomMember | JoinFault {
    this.#followModeration();
    return this.#isSuspended ? 'roomClosed' : this.#members.withToken(token, this.#nowSeconds);
  }

  hasEmptySeatOf(asker: Pick<JoinRequest, 'player' | 'token'>): boolean {
    return this.#members.seatsOf(asker).some(({ connection }) => !connection);
  }

  holderOf(token: string): RoomMember | undefined {
    return this.#members.all.find((member) => member.hasToken(token));
  }

  /**
   * Attaches a connection to a member's seat. Returns false if the seat has gone since it was
   * given.
   */
  connect(member: RoomMember, connection: ClientConnection): boolean {
    if (member.hasLeft || this.#isSuspended) return false;
    this.#dropConnection(member, 'replaced');
    Object.assign(member, { connection, hasConnected: true, promisedAtSeconds: -Infinity });
    this.#afterChange();
    connection.notify(this.#describe());
    this.#races.current?.sendRaceStart(member);
    return true;
  }

  /** The member keeps their seat, and a bot drives their kart. */
  disconnect(member: RoomMember): void {
    this.#dropConnection(member);
    this.#afterChange();
  }

  /** With a `reason`, the member has not chosen to leave, and is told why. */
  leave(member: RoomMember, reason?: keyof typeof CLOSE_CODES): void {
    this.#dropConnection(member, reason);
    this.#races.current?.stopWaitingFor(member);
    this.#members.remove(member);
    if (this.#members.all.length === 0) this.#closeAtSeconds = this.#nowSeconds;
    this.#afterChange();
  }

  /** Passes a member's inputs to the race. Throws an InputError if they are malformed. */
  receiveRaceBytes(member: RoomMember, bytes: Uint8Array): void {
    this.#races.current?.receive(member, bytes);
  }

  /**
   * A command that does not apply is ignored, because the member may have sent it before they heard
   * of a change.
   */
  handleCommand(member: RoomMember, command: Command): void {
    if (command.type === 'onGrid') this.#races.current?.stopWaitingFor(member);
    else if (command.type === 'resync') this.#races.current?.resync(member);
    else if (command.type === 'emote') this.#emote(member, command.emote);
    else {
      this.#applyMemberCommand(member, command);
      if (member === this.#members.host) this.#applyHostCommand(command);
      this.#afterChange();
    }
  }

  /** Stops new races from starting. The room is over when the race under way is. */
  close(): void {
    this.#isClosing = true;
    if (!this.isRacing) this.#closeAtSeconds = this.#nowSeconds;
    this.#afterChange();
    this.#announce();
  }

  tick(): void {
    this.#ticks++;
    this.#followModeration();
    if (this.#isSuspended) return;
    if (this.#races.tick()) this.#afterRace();
    if (this.#nowSeconds >= this.#startAtSeconds && this.#options.tracks.isReady) this.#startRace();
    if (this.#ticks % TICKS_PER_SECOND === 0) this.#followAbsences();
    if (this.#hasUnsentChanges && this.#ticks % ANNOUNCE_EVERY_TICKS === 0) this.#announce();
  }

  #followModeration(): void {
    const { moderation, code } = this.#options;
    if (!moderation || moderation.version === this.#moderationVersion) return;
    this.#moderationVersion = moderation.version;
    for (const member of this.#members.all)
      if (moderation.isBarred(member.player)) this.leave(member, 'barred');
    if (moderation.isRoomClosed(code) !== this.#isSuspended) this.#toggleSuspension();
    this.#afterChange();
  }

  #toggleSuspension(): void {
    this.#isSuspended = !this.#isSuspended;
    // On reopening, this starts each seat's time afresh.
    for (const member of this.#members.all) {
      this.#dropConnection(member, 'roomClosed');
      member.isReady = false;
    }
    this.#races.abandon();
    this.#isStartOrdered = false;
    const keptSeconds = this.#isSuspended ? LIMITS.closedRoomSeconds : Infinity;
    this.#closeAtSeconds = this.#nowSeconds + (this.#isClosing ? 0 : keptSeconds);
  }

  #followAbsences(): void {
    const hasChanged = this.#members.dropAbsent(this.#door);
    if (hasChanged || idsOf(this.#nextDrivers) !== this.#announcedDrivers) this.#afterChange();
    const isDeserted = this.#members.all.every(
      (member) => member.absentSeconds(this.#nowSeconds) > LAST_RESULTS_SECONDS,
    );
    if (this.#isClosing && isDeserted) this.#closeAtSeconds = this.#nowSeconds;
  }

  #dropConnection(member: RoomMember, reason?: keyof typeof CLOSE_CODES): void {
    const { connection } = member;
    member.connection = undefined;
    member.absentSinceSeconds = this.#nowSeconds;
    this.#races.current?.vacate(member);
    if (reason) connection?.close(reason);
  }

  /** Replaces a kart or a driver that this server lacks with one that it has. */
  #withKnownRacer(profile: MemberProfile): MemberProfile {
    const { kart, driver } = racerOf(this.#options.content, profile.kart, profile.driver);
    return { ...profile, kart: kart.id, driver: driver.id };
  }

  #applyMemberCommand(member: RoomMember, command: Command): void {
    if (command.type === 'profile')
      this.#members.setProfile(member, this.#withKnownRacer(command.profile));
    else if (command.type === 'ready') member.isReady = command.isReady && !this.isRacing;
    else if (command.type === 'vote') member.vote = this.#races.validVote(command.track);
    else if (command.type === 'rematch' && !this.isRacing)
      [member.vote, member.isReady] = [this.#races.validVote(this.#races.lastTrack), true];
  }

  #applyHostCommand(command: Command): void {
    if (command.type === 'start') this.#isStartOrdered = !this.isRacing;
    else if (command.type === 'settings') this.#races.changeSettings(command.change);
    else if (command.type === 'kick') this.#kick(command.member);
    else if (command.type === 'undoKick') {
      const member = this.#members.kicked.find(({ id }) => id === command.member);
      if (member) this.#members.letBackIn(member);
    }
  }

  /** All of the player's tabs go. But a host who removes a tab of their own keeps the others. */
  #kick(memberId: string): void {
    const { all, host, owner } = this.#members;
    const member = all.find(({ id }) => id === memberId);
    if (!member || member === host || member === owner) return;
    const isHostsOwn = [host, owner].some((each) => each?.player === member.player);
    for (const seat of isHostsOwn ? [member] : this.#members.seatsOf(member))
      this.leave(seat, 'kicked');
    this.#members.keepOut(member);
  }

  #emote(member: RoomMember, emote: Emote): void {
    if (this.#nowSeconds - member.emotedAtSeconds < EMOTE_EVERY_SECONDS) return;
    member.emotedAtSeconds = this.#nowSeconds;
    this.#notifyAll({ type: 'emote', member: member.id, emote });
  }

  /**
   * Call this after any change. It has the change announced, and sets the countdown to the next
   * race, which can shorten or stop but never grows.
   */
  #afterChange(): void {
    this.#hasUnsentChanges = true;
    const { connected } = this.#members;
    let seconds = this.#isStartOrdered
      ? 0
      : longestWaitSeconds(connected, this.#races.settings.isPublic);
    if (this.isRacing || this.#isClosing || connected.length === 0) seconds = Infinity;
    this.#startAtSeconds =
      seconds === Infinity ? Infinity : Math.min(this.#startAtSeconds, this.#nowSeconds + seconds);
  }

  #startRace(): void {
    const race = this.#races.start(this.#nextDrivers);
    this.#isStartOrdered = false;
    for (const member of this.#members.all) {
      [member.isReady, member.vote, member.hasRaced] = [false, null, true];
      member[race.isDriving(member) ? 'lastDrivenRace' : 'lastWatchedRace'] = race.start.number;
    }
    this.#afterChange();
    this.#announce();
    for (const member of this.#members.all) race.sendRaceStart(member);
  }

  #afterRace(): void {
    if (this.#isClosing) this.#closeAtSeconds = this.#nowSeconds + LAST_RESULTS_SECONDS;
    this.#afterChange();
    this.#announce();
  }

  #describe(): Notice {
    const { code, link } = this.#options;
    const { host, owner, all, kicked } = this.#members;
    const drivers = this.#nextDrivers;
    const waitSeconds = Math.max(0, this.#startAtSeconds - this.#nowSeconds);
    const state: LobbyState = {
      ...this.#races.describe(),
      code,
      link,
      host: host?.id ?? '',
      owner: owner?.id ?? '',
      members: all
        .filter((member) => member.hasConnected || member === host)
        .map((member) => ({
          ...member.profile,
          id: member.id,
          name: this.#nameOf(member),
          isReady: member.isReady,
          isConnected: member.connection !== undefined,
          vote: member.vote,
          drivesNext: drivers.includes(member),
        })),
      kicked: kicked.map((member) => ({ id: member.id, name: this.#nameOf(member) })),
      startsInSeconds: waitSeconds === Infinity ? null : waitSeconds,
      isClosing: this.#isClosing,
    };
    return { type: 'lobby', state };
  }

  #announce(): void {
    this.#hasUnsentChanges = false;
    this.#announcedDrivers = idsOf(this.#nextDrivers);
    this.#notifyAll(this.#describe());
  }

  #notifyAll(notice: Notice): void {
    for (const { connection } of this.#members.all) connection?.notify(notice);
  }
}

const idsOf = (members: readonly RoomMember[]): string => members.map(({ id }) => id).join();
