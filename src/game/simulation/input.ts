import { clamp } from '../../base/math/index.ts';

/** Steering has this many steps to each side, so it fits a byte and means the same everywhere. */
export const STEERING_STEPS = 127;

/** All that a player or a bot can ask of a kart in one tick. */
export interface KartInput {
  /** 1 accelerates, 0 coasts, -1 brakes and then reverses. */
  throttle: number;
  /** 1 is full left, -1 full right. */
  steer: number;
  drift: boolean;
  /**
   * Uses the item, once for each press. A shot or a trap trails behind the kart while this is held,
   * and goes when it is let go. With the brake on, a straight shot goes backwards and a trap forwards.
   */
  item: boolean;
  /** Asks to be put back on the road. */
  rescue: boolean;
  /** Lets the steering assist keep the kart on the road, at the cost of the top drift tier. */
  assist: boolean;
}

/** Holds one entry for each kart, in grid order. A bot drives each kart that has no entry. */
export type TickInputs = readonly (Readonly<Partial<KartInput>> | undefined)[];

export function createInput(): KartInput {
  return { throttle: 0, steer: 0, drift: false, item: false, rescue: false, assist: false };
}

/** Copies an input, bringing whatever it holds into range. */
export function acceptInput(out: KartInput, given: Readonly<Partial<KartInput>>): void {
  out.throttle = Math.sign(given.throttle || 0) || 0;
  const steps = Math.round(clamp(given.steer || 0, -1, 1) * STEERING_STEPS) || 0;
  out.steer = steps / STEERING_STEPS;
  out.drift = given.drift === true;
  out.item = given.item === true;
  out.rescue = given.rescue === true;
  out.assist = given.assist === true;
}
