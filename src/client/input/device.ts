/** What a player can bind to other keys and buttons. */
export const DRIVING_ACTIONS = [
  'accelerate',
  'brake',
  'left',
  'right',
  'drift',
  'item',
  'lookBack',
  'rescue',
] as const;

export type DrivingAction = (typeof DRIVING_ACTIONS)[number];
export type Action = DrivingAction | 'pause' | 'skip' | 'mute' | 'debug';
export type DeviceKind = 'keyboard' | 'touch' | 'gamepad';

/** A stick counts as held to a side from here, which is also enough to begin a drift. */
export const HELD_STEER = 0.3;

/** A keyboard, a gamepad or a touch screen. */
export interface Device {
  readonly kind: DeviceKind;
  /** When it was last pressed or moved, by `performance.now()`. */
  readonly usedMilliseconds: number;
  /** The actions pressed since the last tick, so that a tap within one frame still counts. */
  readonly tapped: Set<Action>;
  isHeld(action: Action): boolean;
  /** 1 is full left, and -1 full right. */
  steering(): number;
  /** Returns what is printed on the keys or buttons that are bound to the action. */
  labelsFor(action: Action): readonly string[];
  /** `strength` is from 0 to 1. */
  rumble?(strength: number, seconds: number): void;
}
