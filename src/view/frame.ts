import type { RaceFrame } from '../play/index.ts';

export type Quality = 'low' | 'high';

export type BodyName = 'racer' | 'buggy' | 'rocket' | 'truck' | 'tub';

export type HeadName =
  'fox' | 'bear' | 'rabbit' | 'frog' | 'robot' | 'owl' | 'duck' | 'pig' | 'dragon' | 'mouse';

export interface KartLook {
  readonly kart: { readonly body: BodyName; readonly colour: string };
  readonly driver: { readonly head: HeadName; readonly colour: string };
}

/** Everything that one picture is drawn from. */
export interface ViewFrame extends RaceFrame {
  /** Draws capsules, trigger boxes, ground probes and gravity. */
  readonly debug: boolean;
}
