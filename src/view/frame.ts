import type { ReadonlyPose } from '../camera/index.ts';
import type { RaceFrame } from '../play/index.ts';
import type { Kart } from '../race/index.ts';

export type Quality = 'low' | 'high';

export type BodyName = 'racer' | 'buggy' | 'rocket' | 'truck' | 'tub';

export type HeadName =
  'fox' | 'bear' | 'rabbit' | 'frog' | 'robot' | 'owl' | 'duck' | 'pig' | 'dragon' | 'mouse';

export interface KartLook {
  readonly kart: { readonly body: BodyName; readonly colour: string };
  readonly driver: { readonly head: HeadName; readonly colour: string };
}

export interface GhostLook extends KartLook {
  /** Written above it. */
  readonly label: string;
}

export interface GhostFrame {
  /** Its model is kept for as long as this is the same object. */
  readonly look: GhostLook;
  readonly kart: Kart;
  readonly pose: ReadonlyPose;
}

/** Everything that one picture is drawn from. */
export interface ViewFrame extends RaceFrame {
  /** Draws capsules, trigger boxes, ground probes and gravity. */
  readonly debug: boolean;
  /** The race has leapt to another moment since the last frame. */
  readonly isCut?: boolean;
  readonly ghost?: GhostFrame | undefined;
}
