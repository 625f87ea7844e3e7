import type { Race } from '../../../game/race/index.ts';
import type { Replay, Verdict } from '../../../game/replay/index.ts';
import type { Track } from '../../../game/track/index.ts';
import type { DownloadedBytes } from '../track-loading.tsx';

export const REPLAY_CAMERAS = ['chase', 'trackside', 'orbit', 'front'] as const;
export type ReplayCamera = (typeof REPLAY_CAMERAS)[number];

export const REPLAY_SPEEDS: readonly number[] = [0.1, 0.25, 0.5, 1, 2, 4];

/** A replay being watched, and its controls. */
export interface Playback {
  readonly replay: Replay;
  readonly track: Track;
  /** There is no verdict while the replay is being checked. */
  readonly verdict: Verdict | undefined;
  readonly ticks: number;
  readonly isPlaying: boolean;
  readonly speed: number;
  readonly camera: ReplayCamera;
  /** The kart that is followed. */
  readonly focus: number;
  togglePlay(): void;
  seek(ticks: number): void;
  follow(kart: number): void;
  setCamera(camera: ReplayCamera): void;
  setSpeed(speed: number): void;
}

export interface ViewerActions {
  open(file: File): void;
  save(): void;
  toggleSound(): void;
}

export interface OpenReplayModel {
  readonly isLoading: boolean;
  /** How much of the track's meshes has come, while they are on their way. */
  readonly download: DownloadedBytes | undefined;
  /** Why the latest replay did not open. */
  readonly fault: string | undefined;
  readonly actions: ViewerActions;
}

export interface ReplayModel extends Omit<OpenReplayModel, 'isLoading'> {
  readonly playback: Playback;
  readonly race: Race;
  /** The replay's id on the host, if it came from there. */
  readonly id: string | undefined;
  readonly hasSound: boolean;
  readonly isMetric: boolean;
}
