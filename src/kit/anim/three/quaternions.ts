// Quaternions that lie in flat arrays, changed in place.

/** Turns that are closer than this (3.6°), as neighbouring keys are, need no trigonometry. */
const NEARLY_ALIKE_COSINE = 0.9995;

/** A record, because V8 boxes a loose number that crosses a call. */
export interface Mix {
  share: number;
}

/** The quaternion at `offset` turns towards the one at `from`, the short way. */
export function slerp(
  target: Float64Array,
  offset: number,
  source: Float64Array,
  from: number,
  mix: Mix,
): void {
  let dot = 0;
  for (let part = 0; part < 4; part++) dot += target[offset + part] * source[from + part];
  let take = mix.share;
  let keep = 1 - take;
  if (Math.abs(dot) < NEARLY_ALIKE_COSINE) {
    const angle = Math.acos(Math.abs(dot));
    const sine = Math.sqrt(1 - dot * dot);
    keep = Math.sin(keep * angle) / sine;
    take = Math.sin(take * angle) / sine;
  } else {
    const length = Math.sqrt(keep * keep + take * take + 2 * keep * take * Math.abs(dot));
    keep /= length;
    take /= length;
  }
  if (dot < 0) take = -take;
  for (let part = 0; part < 4; part++)
    target[offset + part] = target[offset + part] * keep + source[from + part] * take;
}

/** The quaternion at `offset` becomes its product with `by`. */
export function multiply(target: Float64Array, offset: number, by: Float64Array): void {
  const x = target[offset];
  const y = target[offset + 1];
  const z = target[offset + 2];
  const w = target[offset + 3];
  target[offset] = x * by[3] + w * by[0] + y * by[2] - z * by[1];
  target[offset + 1] = y * by[3] + w * by[1] + z * by[0] - x * by[2];
  target[offset + 2] = z * by[3] + w * by[2] + x * by[1] - y * by[0];
  target[offset + 3] = w * by[3] - x * by[0] - y * by[1] - z * by[2];
}
