export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : Math.min(value, high);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function moveTowards(value: number, target: number, maxStep: number): number {
  return value + clamp(target - value, -maxStep, maxStep);
}

/** 0 up to `low`, 1 from `high`, and an S-curve between. */
export function smoothstep(low: number, high: number, value: number): number {
  const share = clamp((value - low) / (high - low), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The remainder in [0, period), for negative values too. */
export function wrap(value: number, period: number): number {
  return value - Math.floor(value / period) * period;
}

/** The remainder in [-period / 2, period / 2): the short way round a lap or a circle. */
export function wrapSigned(value: number, period: number): number {
  return value - Math.floor(value / period + 0.5) * period;
}
