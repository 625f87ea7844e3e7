import type { Racer } from '../mods/index.ts';
import type { SceneFrame } from '../play/index.ts';
import type { CupStanding, Kart, Race, RaceEvent, Skill } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import type { RoomModel } from './online/model.ts';
import type { TrialModel } from './records/model.ts';

export const MODES = ['race', 'cup', 'trial', 'roam'] as const;
export type Mode = (typeof MODES)[number];

/** What the player picks in the menu. Cups, tracks, karts and drivers go by id. */
export interface RaceChoice {
  readonly mode: Mode;
  readonly cup: string;
  readonly track: string;
  readonly kart: string;
  readonly driver: string;
  /** A sound category. Without one, the driver has their own voice. */
  readonly voice: string | undefined;
  readonly bots: number;
  /** Without a number, each track has its own. */
  readonly laps: number | undefined;
  readonly skill: Skill;
  readonly items: boolean;
}

export interface Settings {
  readonly reducedMotion: boolean;
  /** Volumes, from 0 to 1. */
  readonly music: number;
  readonly effects: number;
  readonly voices: number;
  readonly captions: boolean;
}

export interface CaptionModel {
  readonly speaker: { readonly id: number; readonly name: string; readonly colour: string };
  readonly text: string;
}

/** What the screens can ask of the game. */
export interface Actions {
  choose(change: Partial<RaceChoice>): void;
  changeSettings(change: Partial<Settings>): void;
  /** Plays a section of allsound.tdf. Buttons need not: they name theirs in `data-sound`. */
  playSound(name: string): void;
  /** Begins the chosen race, or the first of the chosen cup. */
  start(): void;
  /** The same race again, keeping a cup's points so far. */
  restart(): void;
  nextRace(): void;
  goOnline(): void;
  skipScene(): void;
  pause(): void;
  resume(): void;
  /** To the menu, or to the lobby of a room. */
  quit(): void;
}

export interface DebugFigures {
  readonly frameMilliseconds: number;
  readonly scriptMilliseconds: number;
  readonly drawCalls: number;
  readonly triangles: number;
}

export interface CupModel {
  readonly name: string;
  /** The race in hand, counted from 1. */
  readonly round: number;
  readonly rounds: number;
  /** As they would be if the race ended now. */
  readonly standings: readonly CupStanding[];
}

/** A race as the screens see it. They are drawn afresh from this each frame. */
export interface RaceModel {
  readonly mode: Mode;
  readonly cup: CupModel | undefined;
  readonly race: Race;
  /** What can no longer change, which online is a little behind. */
  readonly confirmed: Race;
  /** Every place is final. */
  readonly isRaceOver: boolean;
  readonly room: RoomModel | undefined;
  readonly trial: TrialModel | undefined;
  /** `player` is then only the kart that is watched. */
  readonly isSpectator: boolean;
  readonly track: Track;
  readonly racers: readonly Racer[];
  readonly player: Kart;
  /** The player's own, oldest first. */
  readonly recentEvents: readonly RaceEvent[];
  readonly scene: SceneFrame | undefined;
  /** The player has finished, and the scenes have played. */
  readonly isOver: boolean;
  readonly isPaused: boolean;
  readonly settings: Settings;
  readonly captions: readonly CaptionModel[];
  readonly debug: DebugFigures | undefined;
  readonly actions: Actions;
}
