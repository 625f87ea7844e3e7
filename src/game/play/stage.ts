import type { CameraView, Pose } from '../../kit/camera/index.ts';
import { type CutsceneFrame, cameraAt, propertyAt } from '../../kit/cutscene/index.ts';
import type { Cast, SceneKind } from '../content/index.ts';
import type { Race, RaceEvent } from '../race/index.ts';
import { placeIn } from './anchors.ts';
import { type LiveRace, MOST_FRAME_SECONDS } from './local-race.ts';
import type { Pane } from './panes.ts';
import { type Podium, podiumOn } from './podium.ts';

/** What a scene shows besides a race. */
export interface Staging {
  readonly podium: Podium | undefined;
  /** How thickly confetti falls on the kart in focus, from 0 to 1. */
  readonly confetti: number;
  /** The karts that begin to cheer. */
  readonly cheers: readonly number[];
}

/** A race as one frame has it, for the view to draw and the audio to sound. */
export interface RaceFrame {
  readonly race: Race;
  /** One for each kart, between two ticks. Karts and effects are drawn from these alone. */
  readonly poses: readonly Pose[];
  /** How far the poses are from the tick before the latest (0) to the latest (1). */
  readonly tickShare: number;
  readonly camera: CameraView;
  /** Since the last frame: 0 while paused, less in slow motion, and up to 0.5 on a slow machine. */
  readonly seconds: number;
  /** All since the last frame. */
  readonly events: readonly RaceEvent[];
  /** The kart that the camera follows. */
  readonly focus: number;
  readonly staging?: Staging;
  /** On a split screen, each part's own. The first is the frame's. */
  readonly panes?: readonly Pane[];
}

/** What a timeline is played on. */
export interface Stage {
  readonly kind: SceneKind;
  readonly cast: Cast;
  readonly focus: number;
  readonly side: number;
  at(seconds: number): { readonly local: LiveRace; readonly events: readonly RaceEvent[] };
}

export function stageFrame(stage: Stage, cut: CutsceneFrame, chase: CameraView): RaceFrame {
  const { kind, cast, focus, side } = stage;
  const { timeline, seconds } = cut;
  const { local, events } = stage.at(seconds);
  const { race, track, poses, tickShare } = local;
  const camera = cameraAt(timeline, seconds, placeIn({ track, poses, cast, chase, side })) ?? chase;
  const staging = {
    podium: kind === 'podium' ? podiumOn(track) : undefined,
    confetti: propertyAt(timeline, 'confetti', seconds) ?? 0,
    cheers: cut.events.flatMap((event) =>
      event.kind === 'animation' && !event.isSkipped ? (cast[event.target] ?? []) : [],
    ),
  };
  const stepSeconds = Math.min(MOST_FRAME_SECONDS, cut.stepSeconds);
  return { race, poses, tickShare, camera, seconds: stepSeconds, events, focus, staging };
}
