export const TICKS_PER_SECOND = 60;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
export const METRES_PER_SECOND_PER_MPH = 0.44704;

export function ticksIn(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}
