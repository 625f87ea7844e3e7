import type { CameraView, ReadonlyPose } from '../camera/index.ts';
import type { Race, RaceEvent } from '../race/index.ts';

export type Quality = 'low' | 'high';

export type BodyName = 'racer' | 'buggy' | 'rocket' | 'truck' | 'tub';

export type HeadName =
  'fox' | 'bear' | 'rabbit' | 'frog' | 'robot' | 'owl' | 'duck' | 'pig' | 'dragon' | 'mouse';

export interface KartLook {
  readonly kart: { readonly body: BodyName; readonly colour: string };
  readonly driver: { readonly head: HeadName; readonly colour: string };
}

/** Everything that one picture is drawn from. */
export interface ViewFrame {
  readonly race: Race;
  /** One for each kart, between two ticks. Karts and effects are drawn from these alone. */
  readonly poses: readonly ReadonlyPose[];
  /** How far the poses are from the tick before the latest (0) to the latest (1). */
  readonly tickShare: number;
  readonly camera: CameraView;
  /** Since the last frame: 0 while paused, and up to 0.5 on a slow machine. */
  readonly seconds: number;
  /** All since the last frame. */
  readonly events: readonly RaceEvent[];
  /** The kart that the camera follows. */
  readonly focus: number;
  /** Draws capsules, trigger boxes, ground probes and gravity. */
  readonly debug: boolean;
}
