// What a mode must provide. CONTRIBUTING.md shows how to add one.
import type { Random, ReadonlyVector } from '../../base/math/index.ts';
import type { Track } from '../track/index.ts';
import type { Spawn } from '../world/index.ts';
import type { Kart, ModeOptions, Race } from './state.ts';

export interface OptionContext {
  /** The number of laps that the track's maker suggests. */
  readonly usualLaps: number;
  /** In a room, in a cup and on the command line, something waits for the race to end. */
  readonly mustEnd: boolean;
}

/**
 * A whole number that players can set. The menus, the lobby, the address and the command line
 * are all made from this description.
 */
export interface ModeOption {
  readonly label: string;
  readonly least: number;
  readonly most: number;
  /** The most that the menus offer and that a room allows. */
  readonly mostOffered: number;
  /** Returns the value to use when nobody has set one. `undefined` means that there is no limit. */
  usual(context: OptionContext): number | undefined;
}

/** Where a bot drives: along the course or on a tour of an arena, to a point, or nowhere. */
export type Goal = 'course' | ReadonlyVector | undefined;

/** The figure that the HUD shows, such as "Lap 2/3". */
export interface Counter {
  /** Names the figure for scripts and stylesheets. */
  readonly id: string;
  readonly label: string;
  readonly value: number;
  readonly outOf?: number;
}

/** What a mode says of one kart. */
export interface KartStatus {
  readonly counter?: Counter | undefined;
  /** How near the kart's race is to its end, from 0 to 1. A race without an end leaves this out. */
  readonly share?: number | undefined;
  /** How many equal parts `share` has, such as laps. The HUD draws a bar for each, or else one. */
  readonly stages?: number;
  /** True on the last lap or the like. The music then speeds up. */
  readonly isInFinalStretch?: boolean;
}

/** How far along the course a kart went in this tick. It is a record so that V8 boxes no number. */
export interface CourseStep {
  metres: number;
}

/**
 * The rules of one kind of race. Every client runs them too and rolls them back, so they must be
 * deterministic, and `State` must be plain data that survives JSON. Text is in English, and is
 * translated in each language's phrases.json.
 */
export interface Mode<Options = ModeOptions, State = unknown> {
  readonly id: string;
  /** Raise it whenever the same inputs would give another race, or another hash. */
  readonly version: number;
  readonly name: string;
  readonly description: string;
  readonly options: { readonly [Name in keyof Options]-?: ModeOption };
  /** Bots fill the grid, and the HUD shows places. */
  readonly hasRivals: boolean;
  readonly hasItems: boolean;
  /** Solo runs are recorded, raced against as ghosts, and may go on the leaderboards. */
  readonly hasRecords?: boolean;
  /** The mode needs a course. Short cuts are undone, and driving backwards is pointed out. */
  readonly keepsToCourse?: boolean;
  /** The heading over the karts' scores, in a mode that calls `addScore`. */
  readonly scoreLabel?: string;

  /**
   * Makes `race.modeState`. A mode that needs random numbers keeps `random` in its state, and draws
   * from that.
   */
  create(race: Race<Options, undefined>, track: Track, random: Random): State;
  /**
   * Says where a kart starts, and where a rescue puts it. Without this, a kart starts on the grid
   * and is put back at its last safe place.
   */
  spawn?(race: Race<Options, State>, kart: Kart, track: Track): Spawn;
  /** Runs as soon as a kart has moved, for what must be timed to a fraction of a tick. */
  afterMove?(
    race: Race<Options, State>,
    kart: Kart,
    track: Track,
    step: Readonly<CourseStep>,
  ): void;
  /** Scores `race.events`, ranks the karts and finishes them. The race ends when all have finished. */
  afterTick(race: Race<Options, State>, track: Track): void;
  botGoal(race: Race<Options, State>, kart: Kart, track: Track): Goal;
  /**
   * Describes a kart for the HUD and the standings. In a replay that plays from its poses, each
   * kart's `progress` is current but `modeState` stays as it was at the start.
   */
  statusOf(race: Race<Options, State>, kart: Kart, track: Track): KartStatus;
  /** Rooms and the command line give up on a race after this long. Infinity means no end. */
  longestSeconds(race: Race<Options, State>, track: Track): number;
  /**
   * Lists the options and the state for `hashRace`. Leave out the scores, which it hashes itself.
   */
  hashedValues(race: Race<Options, State>): readonly number[];
}
