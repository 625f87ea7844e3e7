import {
  addScaled,
  along,
  distance,
  flatten,
  normalize,
  smoothstep,
  subtract,
  vector,
} from '../../base/math/index.ts';
import {
  type CameraView,
  fieldOfViewFor,
  type Pose,
  uprightShare,
} from '../../kit/camera/index.ts';
import { type CutsceneFrame, propertyAt } from '../../kit/cutscene/index.ts';
import type { Cast, SceneKind } from '../content/index.ts';
import type { Race, RaceEvent } from '../race/index.ts';
import { shotAt } from './anchors.ts';
import type { DrawnRace } from './drawn-race.ts';
import { type LiveRace, MOST_FRAME_SECONDS } from './local-race.ts';
import type { Pane } from './panes.ts';
import { type Podium, podiumOn } from './podium.ts';
import { readDrawnRace } from './read-drawn-race.ts';

/** What a scene shows besides a race. */
export interface Staging {
  readonly podium: Podium | undefined;
  /** How thickly confetti falls on the kart in focus, from 0 to 1. */
  readonly confetti: number;
  /** The karts that begin to cheer. */
  readonly cheers: readonly number[];
}

/** What the view is given of one frame. It holds nothing of the simulation's own state. */
export interface DrawnFrame {
  readonly drawn: DrawnRace;
  /** Where each kart is, between two ticks. Karts and effects are placed by these alone. */
  readonly poses: readonly Pose[];
  readonly camera: CameraView;
  /** The time since the last frame: 0 in a pause, less in slow motion, and at most 0.5. */
  readonly seconds: number;
  /** Everything that has happened since the last frame. */
  readonly events: readonly RaceEvent[];
  /** The kart that the camera follows. */
  readonly focus: number;
  readonly staging?: Staging;
  /** The camera and focus of each part of a split screen. The first part has the frame's own. */
  readonly panes?: readonly Pane[];
}

/** One frame together with the race itself, which the audio and the HUD read. */
export interface RaceFrame extends DrawnFrame {
  readonly race: Race;
  /** How far the poses are from the tick before the latest (0) to the latest (1). */
  readonly tickShare: number;
}

/** The race and the karts that a cutscene's timeline shows. */
export interface Stage {
  readonly kind: SceneKind;
  readonly cast: Cast;
  readonly focus: number;
  readonly side: number;
  readonly mirror?: boolean;
  at(seconds: number): { readonly local: LiveRace; readonly events: readonly RaceEvent[] };
}

/** A kart is a shot's subject while it is this near the line of sight, as a cosine. */
const SUBJECT_COSINES = { none: 0.7, whole: 0.85 };

/** Shots are composed for a wide screen. An upright one sees more widely, and turns to the kart. */
function suitToAspect(shot: CameraView, aspect?: number, kart?: Pose): CameraView {
  const { position, target, up } = shot;
  if (kart) {
    const gaze = normalize(vector(), subtract(vector(), target, position));
    const cosine = along(kart.position, position, gaze) / distance(kart.position, position);
    const share = smoothstep(SUBJECT_COSINES.none, SUBJECT_COSINES.whole, cosine || 0);
    const towardsKart = flatten(gaze, subtract(gaze, kart.position, target), up);
    addScaled(target, target, towardsKart, share * uprightShare(aspect));
  }
  return { ...shot, fieldOfViewDegrees: fieldOfViewFor(shot.fieldOfViewDegrees, aspect) };
}

/** `aspect` is the whole screen's, which a scene fills even between the races of a split screen. */
export function stageFrame(
  stage: Stage,
  cut: CutsceneFrame,
  chase: CameraView,
  aspect?: number,
): RaceFrame {
  const { kind, cast, focus, side, mirror } = stage;
  const { timeline, seconds } = cut;
  const { local, events } = stage.at(seconds);
  const { race, track, poses, tickShare } = local;
  const shot = shotAt(timeline, seconds, { kind, track, poses, cast, chase, side, mirror });
  const camera = shot
    ? suitToAspect(shot, aspect, kind === 'finish' ? poses[focus] : undefined)
    : chase;
  const staging = {
    podium: kind === 'podium' ? podiumOn(track) : undefined,
    confetti: propertyAt(timeline, 'confetti', seconds) ?? 0,
    cheers: cut.events.flatMap((event) =>
      event.kind === 'animation' && !event.isSkipped ? (cast[event.target] ?? []) : [],
    ),
  };
  const stepSeconds = Math.min(MOST_FRAME_SECONDS, cut.stepSeconds);
  const drawn = readDrawnRace(local);
  return { race, drawn, poses, tickShare, camera, seconds: stepSeconds, events, focus, staging };
}
