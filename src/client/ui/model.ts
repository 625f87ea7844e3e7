import type { Logbook } from '../../base/telemetry/index.ts';
import type { ClassChoice, Content, Racer } from '../../game/content/index.ts';
import type { RaceFrame, SceneFrame } from '../../game/play/index.ts';
import type { CupStanding, Kart, Race, RaceEvent } from '../../game/race/index.ts';
import type { Track, TrackDefinition } from '../../game/track/index.ts';
import type { ControlSettings, Controls, Device } from '../input/index.ts';
import type {
  GhostsByName,
  Move,
  Profile,
  RaceChoice,
  Reward,
  StorageTrouble,
} from '../profile/index.ts';
import type { JoinRoomModel, RoomModel } from './online/model.ts';
import type { OwnRun, TrialModel } from './records/model.ts';
import type { SchoolModel } from './school/model.ts';

/** As the player has set them, and what those that are automatic come to. */
export interface Settings extends Readonly<Profile['settings']> {
  readonly reducedMotion: boolean;
  readonly isMetric: boolean;
}

/** A page of the menu. Each mode also has one, named by its id, on which a single race is set up. */
export type Page =
  'title' | 'home' | 'garage' | 'records' | 'school' | 'settings' | 'cup' | 'split' | ModeId;
type ModeId = string & {};

/** A `card` is the picture of a way to race. Its id is a mode's, or `cup`, `online` or `split`. */
export type PictureKind = 'track' | 'driver' | 'kart' | 'card';

/** What every screen is given. */
export interface ScreenModel {
  readonly content: Content;
  readonly track: Track;
  readonly settings: Settings;
  readonly profile: Profile;
  readonly storageTrouble: StorageTrouble | undefined;
  readonly controls: Controls;
  readonly captions: readonly CaptionModel[];
  readonly offersAnalytics: boolean;
  /** While the debug overlay is on. */
  readonly logbook: Logbook | undefined;
  readonly actions: Actions;
  /** Returns a picture's address. Until there is one, each call asks for it to be made. */
  pictureOf(kind: PictureKind, id: string): string | undefined;
}

/** A screen on which the player picks a kart and a driver. */
export interface ChoiceModel extends ScreenModel {
  readonly choice: RaceChoice;
  /** The names of the sound categories. */
  readonly voices: readonly string[];
  readonly actions: ChoiceActions;
}

export interface MenuModel extends ChoiceModel {
  readonly page: Page;
  /** What became of the ghost that a link named. */
  readonly ghostNews: string | undefined;
  readonly asksConsent: boolean;
  /** The move whose lesson is on offer. */
  readonly offer: Move | undefined;
  readonly actions: MenuActions;
}

export interface CaptionModel {
  readonly speaker: { readonly id: number; readonly name: string; readonly colour: string };
  readonly text: string;
}

/** What became of an imported ghost. One that is `unstored` lasts until the page closes. */
export type GhostOutcome = 'added' | 'slower' | 'unstored' | 'unreadable';

/** What any screen can ask of the game. */
export interface Actions {
  changeSettings(change: Partial<Profile['settings']>): void;
  changeControls(change: Partial<ControlSettings>): void;
  /** Writes over the stored one. */
  replaceProfile(profile: Profile): void;
  exportGhosts(): GhostsByName;
  importGhosts(ghosts: GhostsByName): readonly GhostOutcome[];
  /** The secret that goes with this player's requests to the host, and into an exported profile. */
  playerKey(): string;
  /** Changes the name that forms start with. */
  setName(name: string): void;
  /** Plays a section of allsound.tdf. Buttons need not: they name theirs in `data-sound`. */
  playSound(name: string): void;
  saveBugReport(): void;
}

export interface ChoiceActions extends Actions {
  choose(change: Partial<RaceChoice>): void;
}

export interface MenuActions extends ChoiceActions {
  goTo(page: Page): void;
  /** The player's own best time trial over the usual laps of the chosen track, class and mirror. */
  bestSeconds(): number | undefined;
  /** That run, if there is one, and then their best runs there from earlier releases. */
  ownRuns(): readonly OwnRun[];
  /** Starts a time trial against a run on the host. */
  raceGhost(id: string): void;
  /** Begins the chosen race, or the first of the chosen cup. */
  start(): void;
  /** Begins a single race on the track that was chosen last. */
  raceNow(): void;
  /** Makes a room and goes into it, with no form to fill in. */
  openRoom(): void;
  goOnline(): void;
  /** Opens the school's list, or for a newcomer its first lessons. */
  openSchool(): void;
  /** Without a move, these are the first lessons. */
  startLessons(move?: Move): void;
  replayChapter(id: string): void;
}

export interface RaceActions extends Actions {
  skipScene(): void;
  /** Switches the steering assist of one of the players at this screen. */
  setAssist(seat: number, isOn: boolean): void;
  pause(): void;
  resume(): void;
  /** To the menu, or to the lobby of a room. */
  quit(): void;
  /** The same race again, keeping a cup's points so far. A room's race cannot be restarted. */
  restart?(): void;
  nextRace?(): void;
  startLessons?(move: Move): void;
  /** A spectator moves on to the kart some places behind or ahead. */
  watchAnother?(places: number): void;
  /** A new series with the same choices. */
  start?(): void;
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
  /** Each entrant's name. Online, there may be more entrants than karts. */
  readonly names: readonly string[];
}

/** A race as the screens see it. They are drawn afresh from this each frame. */
export interface RaceModel extends ScreenModel {
  readonly cup: CupModel | undefined;
  readonly classChoice: ClassChoice;
  readonly race: Race;
  readonly frame: RaceFrame;
  /** What can no longer change, which online is a little behind. */
  readonly confirmed: Race;
  /** Every place is final. */
  readonly isRaceOver: boolean;
  readonly room?: RoomModel | undefined;
  readonly school?: SchoolModel | undefined;
  /** The move whose lesson is on offer beside the results. */
  readonly offer?: Move | undefined;
  readonly trial?: TrialModel | undefined;
  /** `player` is then only the kart that is watched. */
  readonly isSpectator: boolean;
  /** Their names are the ones to show, since online a kart's may be out of date. */
  readonly racers: readonly Racer[];
  readonly player: Kart;
  /** The player's own, oldest first. */
  readonly recentEvents: readonly RaceEvent[];
  /** What the player drives with. */
  readonly device: Device;
  /** The player has the steering assist. */
  readonly hasAssist: boolean;
  /** The same four for everyone at this screen. */
  readonly seats: readonly Pick<RaceModel, 'player' | 'recentEvents' | 'device' | 'hasAssist'>[];
  readonly scene: SceneFrame | undefined;
  /** The player has finished, and the scenes have played. */
  readonly isOver: boolean;
  readonly isPaused: boolean;
  /** What the cup that has just ended has unlocked. */
  readonly rewards: readonly Reward[];
  readonly debug: DebugFigures | undefined;
  readonly actions: RaceActions;
}

/** The download of a track's level and models. */
export interface TrackLoadingModel {
  readonly track: TrackDefinition;
  readonly loadedBytes: number;
  /** It is 0 until the host has answered. */
  readonly totalBytes: number;
  /** What was thrown, if the download has failed. */
  readonly fault: unknown;
  retry(): void;
  cancel(): void;
}

/** What a screen wants shown in one frame. */
export type Display =
  | { readonly name: 'menu'; readonly model: MenuModel }
  | { readonly name: 'join'; readonly model: ChoiceModel; readonly form: JoinRoomModel }
  | { readonly name: 'lobby'; readonly model: ChoiceModel; readonly room: RoomModel }
  | { readonly name: 'loading'; readonly model: ScreenModel; readonly loading: TrackLoadingModel }
  | { readonly name: 'race'; readonly model: RaceModel };
