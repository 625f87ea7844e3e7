// One race in a room, from the wait on the grid to its last tick.
import { randomFillSync } from 'node:crypto';
import { startRace } from '../../game/content/index.ts';
import { Authority, type RaceStart } from '../../game/net/index.ts';
import {
  longestSecondsOf,
  type Race,
  raceSeconds,
  standingOf,
  TICK_SECONDS,
  TICKS_PER_SECOND,
} from '../../game/race/index.ts';
import { InputLog } from '../../game/replay/index.ts';
import type { Track } from '../../game/track/index.ts';
import type { RoomMember } from './member.ts';
import type { Members } from './members.ts';

const GRID_WAIT_SECONDS = 14;
/** The grid also waits as long as a slow line needs for a track's meshes, within a limit. */
const SLOW_BYTES_PER_SECOND = 125_000;
const MOST_DOWNLOAD_SECONDS = 46;
const AFTER_FIRST_PLAYER_TICKS = 30 * TICKS_PER_SECOND;
const AFTER_ALL_PLAYERS_TICKS = 8 * TICKS_PER_SECOND;
const SNAPSHOT_EVERY_TICKS = TICKS_PER_SECOND;
const NEARLY_OVER_SHARE = 2 / 3;

const entropy = new Int32Array(4096);
let entropyLeft = 0;

function drawEntropy(): number {
  if (entropyLeft === 0) entropyLeft = randomFillSync(entropy).length;
  return entropy[--entropyLeft];
}

export type HostedRaceStart = Omit<RaceStart, 'kart' | 'startsInSeconds'>;

export class HostedRace {
  readonly start: HostedRaceStart;
  readonly inputs: InputLog;
  readonly #authority: Authority;
  readonly #track: Track;
  /** The member whose kart each is, even if they have left. A bot's has none. */
  readonly #drivers: readonly (RoomMember | undefined)[];
  /** For each kart, the ticks that its player was there for, less those that they missed. */
  readonly #presence: number[];
  readonly #wasThereAtFinish: boolean[];
  #standInsAtEnd: number[] | undefined;
  readonly #awaited: Set<RoomMember | undefined>;
  readonly #wantSnapshots = new Set<RoomMember>();
  readonly #snapshotTicks = new WeakMap<RoomMember, number>();
  #waitTicks: number;
  #firstFinishTick = Infinity;
  #allFinishedTick = Infinity;

  constructor(
    start: HostedRaceStart,
    track: Track,
    drivers: readonly (RoomMember | undefined)[],
    members: Members,
    downloadBytes: number,
  ) {
    const downloadSeconds = Math.min(MOST_DOWNLOAD_SECONDS, downloadBytes / SLOW_BYTES_PER_SECOND);
    this.#waitTicks = Math.round((GRID_WAIT_SECONDS + downloadSeconds) * TICKS_PER_SECOND);
    this.start = start;
    this.#track = track;
    this.#drivers = drivers;
    this.inputs = new InputLog(drivers.length);
    this.#presence = drivers.map(() => 0);
    this.#wasThereAtFinish = drivers.map(() => false);
    this.#awaited = new Set(drivers.filter((member) => member));
    this.#authority = new Authority(startRace(start.plan, track), track, {
      toAll: (bytes) => {
        for (const { connection } of members.all) connection?.sendRaceBytes(bytes);
      },
      toDriver: (kart, bytes) => drivers[kart]?.connection?.holdRaceBytes(bytes),
      drawEntropy,
    });
  }

  get race(): Race {
    return this.#authority.race;
  }

  /** Whether a player is so near the finish that a newcomer would not have long to watch. */
  get isNearlyOver(): boolean {
    return this.race.karts.some(
      (kart) =>
        this.#drivers[kart.index]?.hasLeft === false &&
        (standingOf(this.race, kart, this.#track).share ?? 0) > NEARLY_OVER_SHARE,
    );
  }

  /** The karts whose players have left before finishing. */
  get standIns(): readonly number[] {
    return this.#standInsAtEnd ?? this.#unfinishedBy(({ hasLeft }) => hasLeft);
  }

  isDriving(member: RoomMember): boolean {
    return this.#drivers.includes(member);
  }

  /** Tells one member about the race, as it begins or when they connect during it. */
  sendRaceStart(member: RoomMember): void {
    const kart = this.isDriving(member) ? this.#drivers.indexOf(member) : null;
    const startsInSeconds = this.#waitTicks * TICK_SECONDS;
    member.connection?.notify({ type: 'race', start: { ...this.start, kart, startsInSeconds } });
    if (this.#waitTicks === 0) this.#sendSnapshot(member);
  }

  /** Call this when a member is on the grid, or has left. */
  stopWaitingFor(member: RoomMember): void {
    this.#awaited.delete(member);
  }

  /** Queues a snapshot for a member. One who asks too often is answered late, rather than never. */
  resync(member: RoomMember): void {
    this.#wantSnapshots.add(member);
  }

  receive(member: RoomMember, bytes: Uint8Array): void {
    const kart = this.#drivers.indexOf(member);
    if (kart >= 0) this.#authority.receive(kart, bytes);
  }

  vacate(member: RoomMember): void {
    if (this.isDriving(member)) this.#authority.vacate(this.#drivers.indexOf(member));
  }

  /** Waits on the grid or runs one tick. Returns true once the last tick has been run. */
  tick(): boolean {
    if (this.#waitTicks > 0) this.#waitTicks = this.#awaited.size > 0 ? this.#waitTicks - 1 : 0;
    if (this.#waitTicks > 0) return false;
    const isLast = this.#isTimeToStop();
    this.#notePresence();
    this.inputs.note(this.#authority.step(isLast));
    if (this.#wantSnapshots.size > 0) this.#answerResyncs(isLast);
    if (!isLast) return false;
    // A connection that drops near the line costs nothing, but most of a race away is the bot's race.
    this.#standInsAtEnd = this.#unfinishedBy(
      ({ hasLeft, connection }, kart) => hasLeft || (!connection && this.#presence[kart] < 0),
    );
    return true;
  }

  /** Lists the karts whose players have gone, and were not there to cross the line. */
  #unfinishedBy(hasGone: (driver: RoomMember, kart: number) => boolean): number[] {
    return this.#drivers.flatMap((driver, kart) =>
      driver && !this.#wasThereAtFinish[kart] && hasGone(driver, kart) ? kart : [],
    );
  }

  #notePresence(): void {
    for (const { index, progress } of this.race.karts) {
      const isThere = this.#drivers[index]?.connection !== undefined;
      if (progress.finished) this.#wasThereAtFinish[index] ||= isThere;
      else this.#presence[index] += isThere ? 1 : -1;
    }
  }

  #answerResyncs(isLast: boolean): void {
    for (const member of this.#wantSnapshots) {
      const sinceTicks = this.race.tick - (this.#snapshotTicks.get(member) ?? -Infinity);
      if (isLast || sinceTicks >= SNAPSHOT_EVERY_TICKS) this.#sendSnapshot(member);
    }
  }

  #sendSnapshot(member: RoomMember): void {
    this.#wantSnapshots.delete(member);
    this.#snapshotTicks.set(member, this.race.tick);
    member.connection?.notify({ type: 'snapshot', snapshot: this.#authority.snapshot() });
  }

  #isTimeToStop(): boolean {
    const { race } = this;
    const { tick, karts } = race;
    let [finished, present, presentFinished] = [0, 0, 0];
    for (const { index, progress } of karts) {
      const driver = this.#drivers[index];
      if (driver?.connection) present++;
      if (!progress.finished) continue;
      finished++;
      if (driver?.connection) presentFinished++;
      if (driver && !driver.hasLeft) this.#firstFinishTick = Math.min(this.#firstFinishTick, tick);
    }
    const haveAllFinished = present > 0 && presentFinished === present;
    this.#allFinishedTick = haveAllFinished ? Math.min(this.#allFinishedTick, tick) : Infinity;
    return (
      finished === karts.length ||
      tick >= this.#firstFinishTick + AFTER_FIRST_PLAYER_TICKS ||
      tick >= this.#allFinishedTick + AFTER_ALL_PLAYERS_TICKS ||
      raceSeconds(race) >= longestSecondsOf(race, this.#track)
    );
  }
}
