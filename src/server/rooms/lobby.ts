// The rules of a room. It knows no sockets, and its only clock is the count of `tick` calls.
import {
  type Content,
  type Cup,
  countBots,
  findTrack,
  planRace,
  racerOf,
  usualSetup,
} from '../../game/content/index.ts';
import type {
  Command,
  Emote,
  JoinFault,
  LobbyState,
  MemberProfile,
  Notice,
  PublicRoom,
  ResultRow,
  RoomSettings,
} from '../../game/net/index.ts';
import { MAX_KARTS, TICKS_PER_SECOND } from '../../game/race/index.ts';
import { longestWaitSeconds } from './countdown.ts';
import { HostedRace } from './hosted-race.ts';
import { type ClientConnection, type JoinRequest, Members, type RoomMember } from './members.ts';
import { Series } from './series.ts';
import { changeSettings } from './settings.ts';
import type { TrackCache } from './track-cache.ts';

/**
 * Changes are announced together at this interval, so that a busy member cannot flood the others.
 */
const ANNOUNCE_EVERY_TICKS = 6;
const EMOTE_EVERY_SECONDS = 0.5;
/** A member who has been away for less than this, as for a reload, still gets a kart. */
const BRIEF_ABSENCE_SECONDS = 30;
/**
 * A new room may stay empty for this long, because its maker is admitted afterwards, perhaps from
 * another process.
 */
const FIRST_MEMBER_SECONDS = 5;
/** When the server is closing, a room stays open this long to show the results of its last race. */
const LAST_RESULTS_SECONDS = 5;

export interface LobbyOptions {
  readonly code: string;
  readonly link: string | null;
  readonly isPublic: boolean;
  readonly content: Content;
  readonly tracks: Pick<TrackCache, 'isReady' | 'get'>;
  /** Draws a random whole number from 0 up to, but not including, `limit`. */
  readonly drawBelow: (limit: number) => number;
}

export interface Listing extends PublicRoom {
  readonly isListed: boolean;
  readonly isOpenToQuickMatch: boolean;
}

export class Lobby {
  readonly #options: LobbyOptions;
  readonly #members = new Members();
  #settings: RoomSettings;
  #series: Series | undefined;
  #hostedRace: HostedRace | undefined;
  #results: readonly ResultRow[] = [];
  #lastTrack: string | null = null;
  #raceCount = 0;
  #ticks = 0;
  #startAtSeconds = Infinity;
  #isStartOrdered = false;
  #closeAtSeconds = Infinity;
  #isClosing = false;
  #hasUnsentChanges = false;

  constructor(options: LobbyOptions) {
    this.#options = options;
    const { track: _track, seating: _seating, ...usual } = usualSetup(options.content);
    this.#settings = { ...usual, isPublic: options.isPublic };
  }

  get isRacing(): boolean {
    return this.#hostedRace !== undefined;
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

  get #chosenCup(): Cup | undefined {
    const { series, cup } = this.#settings;
    return this.#options.content.cups.find(({ id }) => series === 'cup' && id === cup);
  }

  /** A change of cup or mode needs a new series, since it may have other tracks or no bots. */
  get #isSeriesOutdated(): boolean {
    return this.#series?.cup !== this.#chosenCup || this.#series?.mode !== this.#settings.mode;
  }

  readonly #isDriving = (member: RoomMember): boolean =>
    this.#hostedRace?.isDriving(member) ?? false;

  listing(): Listing {
    const { host, all } = this.#members;
    const members = all.filter((member) => member.connection || !member.hasConnected).length;
    const isListed = this.#settings.isPublic && members > 0 && !this.#isClosing;
    return {
      code: this.#options.code,
      hostName: host?.profile.name ?? '',
      members,
      phase: this.#hostedRace ? 'racing' : 'lobby',
      isListed,
      isOpenToQuickMatch:
        isListed && all.length < MAX_KARTS && (this.#hostedRace?.isNearlyOver ?? true),
    };
  }

  /** Gives a newcomer a seat, or says why not. They must then `connect` to it. */
  admit(newcomer: JoinRequest): RoomMember | JoinFault {
    if (this.#isClosing) return 'busy';
    if (this.isOver) return 'noSuchRoom';
    const profile = this.#withKnownRacer(newcomer.profile);
    return this.#members.admit({ ...newcomer, profile }, this.#nowSeconds, this.#isDriving);
  }

  readmit(token: string): RoomMember | JoinFault {
    return this.#members.withToken(token, this.#nowSeconds);
  }

  holderOf(token: string): RoomMember | undefined {
    return this.#members.all.find((member) => member.hasToken(token));
  }

  /**
   * Attaches a connection to a member's seat. Returns false if the seat has gone since it was
   * given.
   */
  connect(member: RoomMember, connection: ClientConnection): boolean {
    if (!this.#members.all.includes(member)) return false;
    const earlier = member.connection;
    this.#dropConnection(member);
    earlier?.close('replaced');
    member.connection = connection;
    member.hasConnected = true;
    this.#afterChange();
    connection.notify(this.#describe());
    this.#hostedRace?.sendRaceStart(member);
    return true;
  }

  /** The member keeps their seat, and a bot drives their kart. */
  disconnect(member: RoomMember): void {
    this.#dropConnection(member);
    this.#afterChange();
  }

  leave(member: RoomMember): void {
    this.#dropConnection(member);
    this.#hostedRace?.release(member);
    this.#members.remove(member);
    if (this.#members.all.length === 0) this.#closeAtSeconds = this.#nowSeconds;
    this.#afterChange();
  }

  /** Passes a member's inputs to the race. Throws an InputError if they are malformed. */
  receiveRaceBytes(member: RoomMember, bytes: Uint8Array): void {
    this.#hostedRace?.receive(member, bytes);
  }

  /**
   * A command that does not apply is ignored, because the member may have sent it before they heard
   * of a change.
   */
  handleCommand(member: RoomMember, command: Command): void {
    if (command.type === 'onGrid') this.#hostedRace?.setOnGrid(member);
    else if (command.type === 'resync') this.#hostedRace?.resync(member);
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
    if (!this.#hostedRace) this.#closeAtSeconds = this.#nowSeconds;
    this.#afterChange();
    this.#announce();
  }

  tick(): void {
    this.#ticks++;
    if (this.#hostedRace?.tick()) this.#endRace(this.#hostedRace);
    if (this.#nowSeconds >= this.#startAtSeconds && this.#options.tracks.isReady) this.#startRace();
    if (this.#ticks % TICKS_PER_SECOND === 0) this.#dropAbsentMembers();
    if (this.#hasUnsentChanges && this.#ticks % ANNOUNCE_EVERY_TICKS === 0) this.#announce();
  }

  #dropAbsentMembers(): void {
    if (this.#members.dropAbsent(this.#nowSeconds, this.#isDriving)) this.#afterChange();
    const isDeserted = this.#members.all.every(
      (member) => member.absentSeconds(this.#nowSeconds) > LAST_RESULTS_SECONDS,
    );
    if (this.#isClosing && isDeserted) this.#closeAtSeconds = this.#nowSeconds;
  }

  #dropConnection(member: RoomMember): void {
    member.connection = undefined;
    member.absentSinceSeconds = this.#nowSeconds;
    this.#hostedRace?.vacate(member);
  }

  /** Replaces a kart or a driver that this server lacks with one that it has. */
  #withKnownRacer(profile: MemberProfile): MemberProfile {
    const { kart, driver } = racerOf(this.#options.content, profile.kart, profile.driver);
    return { ...profile, kart: kart.id, driver: driver.id };
  }

  #applyMemberCommand(member: RoomMember, command: Command): void {
    if (command.type === 'profile') member.profile = this.#withKnownRacer(command.profile);
    else if (command.type === 'ready') member.isReady = command.isReady && !this.#hostedRace;
    else if (command.type === 'vote')
      member.vote = this.#options.content.tracks.find(({ id }) => id === command.track)?.id ?? null;
    else if (command.type === 'rematch' && !this.#hostedRace)
      [member.vote, member.isReady] = [this.#lastTrack, true];
  }

  #applyHostCommand(command: Command): void {
    if (command.type === 'start') this.#isStartOrdered = !this.#hostedRace;
    else if (command.type === 'settings') this.#changeSettings(command.change);
    else if (command.type === 'kick') {
      const member = this.#members.all.find(({ id }) => id === command.member);
      if (!member || member === this.#members.host) return;
      const { connection } = member;
      this.#members.ban(member);
      this.leave(member);
      connection?.close('kicked');
    }
  }

  #changeSettings(change: Partial<RoomSettings>): void {
    this.#settings = changeSettings(this.#settings, change, this.#options.content);
    if (this.#isSeriesOutdated && !this.#hostedRace) this.#series = undefined;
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
    let seconds = this.#isStartOrdered ? 0 : longestWaitSeconds(connected, this.#settings.isPublic);
    if (this.#hostedRace || this.#isClosing || connected.length === 0) seconds = Infinity;
    this.#startAtSeconds =
      seconds === Infinity ? Infinity : Math.min(this.#startAtSeconds, this.#nowSeconds + seconds);
  }

  #drawTrack(): string {
    const { content, drawBelow } = this.#options;
    const votes = this.#members.connected.flatMap(({ vote }) => vote ?? []);
    const choices = votes.length > 0 ? votes : content.tracks.map(({ id }) => id);
    return choices[drawBelow(choices.length)];
  }

  #lineUp(seed: number): Series {
    const { content } = this.#options;
    const { all, connected } = this.#members;
    const returning = all.filter(
      (member) =>
        !member.connection &&
        member.hasConnected &&
        member.absentSeconds(this.#nowSeconds) < BRIEF_ABSENCE_SECONDS,
    );
    const players = [...connected, ...returning];
    const cup = this.#chosenCup;
    if (!this.#series || this.#series.isOver || this.#isSeriesOutdated) {
      const botCount = countBots({ ...this.#settings, seating: 'online' }, players.length);
      this.#series = new Series(content, this.#settings.mode, cup, botCount, seed);
    }
    this.#series.lineUp(players, all);
    return this.#series;
  }

  #startRace(): void {
    const { content, tracks, drawBelow } = this.#options;
    const seed = drawBelow(2 ** 31);
    const series = this.#lineUp(seed);
    const track = findTrack(content, series.cup?.tracks[series.racesDone] ?? this.#drawTrack());
    const racers = series.entries.map(({ racer }) => racer);
    const setup = { ...this.#settings, seating: 'online' } as const;
    const plan = planRace(content, setup, { track, racers, seed });
    const start = { number: ++this.#raceCount, plan, cup: series.cupForRace() };
    const drivers = series.entries.map(({ member }) => member);
    this.#hostedRace = new HostedRace(start, tracks.get(track.id), drivers, this.#members);
    this.#isStartOrdered = false;
    for (const member of this.#members.all) {
      [member.isReady, member.vote, member.hasRaced] = [false, null, true];
    }
    this.#afterChange();
    this.#announce();
    for (const member of this.#members.all) this.#hostedRace.sendRaceStart(member);
  }

  #endRace({ race, start }: HostedRace): void {
    this.#results = this.#series?.score(race) ?? [];
    this.#lastTrack = start.plan.track.id;
    this.#hostedRace = undefined;
    if (this.#isClosing) this.#closeAtSeconds = this.#nowSeconds + LAST_RESULTS_SECONDS;
    this.#afterChange();
    this.#announce();
  }

  #describe(): Notice {
    const { code, link } = this.#options;
    const { host, all } = this.#members;
    const waitSeconds = Math.max(0, this.#startAtSeconds - this.#nowSeconds);
    const state: LobbyState = {
      code,
      link,
      host: host?.id ?? '',
      phase: this.#hostedRace ? 'racing' : 'lobby',
      settings: this.#settings,
      members: all
        .filter((member) => member.hasConnected || member === host)
        .map((member) => member.describe()),
      startsInSeconds: waitSeconds === Infinity ? null : waitSeconds,
      cup: this.#series?.cupForLobby() ?? null,
      results: this.#results,
      isClosing: this.#isClosing,
    };
    return { type: 'lobby', state };
  }

  #announce(): void {
    this.#hasUnsentChanges = false;
    this.#notifyAll(this.#describe());
  }

  #notifyAll(notice: Notice): void {
    for (const { connection } of this.#members.all) connection?.notify(notice);
  }
}
