/** Everything is worked out at this rate. */
export const SAMPLE_RATE = 44_100;

export type Signal = Float32Array<ArrayBuffer>;

/** One step of a recipe. It may change the signal that it is given, so use only what it returns. */
export type Stage = (signal: Signal) => Signal;

export function samplesIn(seconds: number): number {
  return Math.round(seconds * SAMPLE_RATE);
}

export function silence(seconds: number): Signal {
  return new Float32Array(samplesIn(seconds));
}

export function through(signal: Signal, ...stages: Stage[]): Signal {
  return stages.reduce((result, stage) => stage(result), signal);
}

export function addInto(target: Signal, source: Signal, level = 1, offset = 0): Signal {
  const length = Math.min(source.length, target.length - offset);
  for (let index = 0; index < length; index++) target[offset + index] += source[index] * level;
  return target;
}

export function extended(signal: Signal, samples: number): Signal {
  const longer = new Float32Array(signal.length + samples);
  longer.set(signal);
  return longer;
}

/** The RMS of the loudest stretch of this length, or of the whole signal if that is shorter. */
export function loudestRms(signal: Signal, seconds: number): number {
  const window = Math.min(signal.length, samplesIn(seconds));
  let energy = 0;
  for (let index = 0; index < window; index++) energy += signal[index] * signal[index];
  let most = energy;
  for (let index = window; index < signal.length; index++) {
    energy += signal[index] * signal[index] - signal[index - window] * signal[index - window];
    if (energy > most) most = energy;
  }
  return Math.sqrt(most / window);
}

export type Layer = readonly [level: number, signal: Signal, atSeconds?: number];

/** A mix in which a level is a layer's RMS at its loudest, however weak its filters left it. */
export function layers(...rows: Layer[]): Signal {
  const ends = rows.map(([, signal, atSeconds = 0]) => samplesIn(atSeconds) + signal.length);
  const mix = new Float32Array(Math.max(...ends));
  for (const [level, signal, atSeconds = 0] of rows)
    addInto(mix, signal, level / loudestRms(signal, 0.05), samplesIn(atSeconds));
  return mix;
}

/** Makes a loop of this length: what rings on past the end is heard at the start. */
export function wrapped(seconds: number): Stage {
  return (signal) => {
    const loop = silence(seconds);
    for (let start = 0; start < signal.length; start += loop.length)
      addInto(loop, signal.subarray(start));
    return loop;
  };
}

const SETTLING_SECONDS = 0.25;

/**
 * Runs stages round a loop, so that filters meet its start in the state that its end left them.
 * Any curves in the stages must repeat with the loop.
 */
export function circular(...stages: Stage[]): Stage {
  return (loop) => {
    const longer = extended(loop, samplesIn(SETTLING_SECONDS));
    longer.set(loop.subarray(0, samplesIn(SETTLING_SECONDS)), loop.length);
    const result = through(longer, ...stages);
    return result.copyWithin(0, loop.length).slice(0, loop.length);
  };
}
