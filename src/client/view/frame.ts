import type { Racer } from '../../game/content/index.ts';
import type { DrawnFrame, DrawnKart } from '../../game/play/index.ts';
import type { ReadonlyPose } from '../../kit/camera/index.ts';

export const QUALITY_NAMES = ['low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITY_NAMES)[number];

export type KartLook = Pick<Racer, 'kart' | 'driver'>;

export interface GhostLook extends KartLook {
  /** The text that is written above the ghost. */
  readonly label: string;
  /** A smaller line above that. */
  readonly note?: string;
}

export interface GhostFrame {
  /** The view keeps the ghost's model for as long as this is the same object. */
  readonly look: GhostLook;
  readonly kart: DrawnKart;
  readonly pose: ReadonlyPose;
}

/** Everything that one picture is drawn from. */
export interface ViewFrame extends DrawnFrame {
  /** Draws capsules, trigger boxes, ground probes and gravity. */
  readonly debug: boolean;
  /** The race has leapt to another moment since the last frame. */
  readonly isCut?: boolean;
  readonly reducedMotion?: boolean;
  readonly ghost?: GhostFrame | undefined;
}
