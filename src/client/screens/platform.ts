// All that the screens need of a browser. src/client/browser has the real thing, and tests have a
// stand-in, so no file in this folder touches the DOM, WebGL or Web Audio.
import type { ClassChoice, Content, Racer } from '../../game/content/index.ts';
import type { MemberProfile, PublicRoom, RoomConnection } from '../../game/net/index.ts';
import type { RaceFrame, SceneContext } from '../../game/play/index.ts';
import type { Track } from '../../game/track/index.ts';
import type { Spotlight } from '../../kit/tutorial/web/index.ts';
import type { GameAudio } from '../audio/index.ts';
import type { Controls } from '../input/index.ts';
import type { MeshLoader } from '../meshes/index.ts';
import type { Profile, ProfileStore } from '../profile/index.ts';
import type { Reporter } from '../reporting/index.ts';
import type { DebugFigures, Display, JoinMethod, PictureKind, Settings } from '../ui/index.ts';
import type { GhostFrame } from '../view/index.ts';

export interface Renderer {
  /** The name of the quality that it draws at. */
  readonly quality: string;
  readonly figures: DebugFigures;
  readonly isDebugging: boolean;
  /** The picture's width over its height. */
  readonly aspect: number;
  load(track: Track, racers: readonly Racer[]): void;
  draw(
    frame: RaceFrame,
    ghost: GhostFrame | undefined,
    frameSeconds: number,
    settings: Settings,
  ): void;
  toggleDebugging(): void;
}

/** The menus' pictures of tracks, drivers, karts and ways to race. */
export interface Pictures {
  /** Returns an address for an image. Until there is one, each call asks for it. */
  find(kind: PictureKind, id: string): string | undefined;
  /** Call it once a frame. What was asked for since the last call is made, and nothing else. */
  makeAsked(): void;
  /** During a race no picture is made, but those that are finished are still found. */
  setPaused(isPaused: boolean): void;
}

export interface SettingsSource {
  readonly settings: Settings;
  /** The host collects statistics, and the player has not been asked yet. */
  readonly needsConsent: boolean;
  change(change: Partial<Profile['settings']>): void;
  /** Brings the sound, the language and analytics into step with the profile. */
  apply(): void;
  toggleMute(): void;
}

/** The way to the host's rooms. */
export interface RoomGateway {
  list(): Promise<readonly PublicRoom[]>;
  /** Rejects with an error whose `reason` is the host's, or has none if the host was not reached. */
  connect(
    wayIn: JoinMethod,
    profile: MemberProfile,
    playerKey: string,
    wanted: ClassChoice,
  ): Promise<RoomConnection>;
  /** So that a reload leads back to this seat. Without one, it leads to the menu. */
  rememberSeat(seat: Pick<RoomConnection, 'code' | 'token'> | undefined): void;
  linkTo(code: string): string;
}

export interface Platform {
  readonly content: Content;
  readonly meshes: Pick<MeshLoader, 'get' | 'load'>;
  readonly store: ProfileStore;
  readonly settings: SettingsSource;
  readonly controls: Controls;
  readonly audio: Pick<GameAudio, 'voices' | 'captions' | 'enter' | 'frame' | 'play' | 'say'>;
  readonly renderer: Renderer;
  readonly pictures: Pictures;
  readonly scenes: SceneContext;
  readonly reporter: Reporter;
  readonly rooms: RoomGateway;
  readonly spotlight: Pick<Spotlight, 'show' | 'hide'>;
  show(display: Display): void;
}
