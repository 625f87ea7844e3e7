import { CONTROL_SAMPLES, type Curve, valueAt } from './curves.ts';
import { loudestRms, SAMPLE_RATE, type Stage } from './signal.ts';

/** Keeps a filter that is fed silence out of the denormal numbers, which are very slow. */
export const DENORMAL_GUARD = 1e-15;

/**
 * A state-variable filter with trapezoidal integrators, which stays stable as its pitch moves.
 * It splits the signal in three, and `low`, `band` and `high` say how much of each to keep.
 */
function filter(hertz: Curve, resonance: Curve, low: number, band: number, high: number): Stage {
  const isMoving = typeof hertz !== 'number' || typeof resonance !== 'number';
  return (signal) => {
    const block = isMoving ? CONTROL_SAMPLES : signal.length;
    let bandState = 0;
    let lowState = 0;
    for (let start = 0; start < signal.length; start += block) {
      const seconds = start / SAMPLE_RATE;
      const slope = Math.tan(Math.PI * Math.min(0.45, valueAt(hertz, seconds) / SAMPLE_RATE));
      const damping = 1 / valueAt(resonance, seconds);
      const scale = 1 / (1 + slope * (slope + damping));
      const end = Math.min(signal.length, start + block);
      for (let index = start; index < end; index++) {
        const highs =
          (signal[index] + DENORMAL_GUARD - (slope + damping) * bandState - lowState) * scale;
        const middles = slope * highs + bandState;
        const lows = slope * middles + lowState;
        bandState = 2 * middles - bandState;
        lowState = 2 * lows - lowState;
        signal[index] = low * lows + band * damping * middles + high * highs;
      }
    }
    return signal;
  };
}

export function lowPass(hertz: Curve, resonance: Curve = 0.7): Stage {
  return filter(hertz, resonance, 1, 0, 0);
}

export function bandPass(hertz: Curve, resonance = 1): Stage {
  return filter(hertz, resonance, 0, 1, 0);
}

export function highPass(hertz: Curve, resonance = 0.7): Stage {
  return filter(hertz, resonance, 0, 0, 1);
}

/** Multiplies what lies near a pitch by `level`. */
export function peak(hertz: Curve, resonance: number, level: number): Stage {
  return filter(hertz, resonance, 1, level, 1);
}

/** Multiplies what lies above a pitch by `level`. */
export function shelf(hertz: number, level: number): Stage {
  return filter(hertz, 0.7, 1, Math.sqrt(level), level);
}

/** Soft clipping: 0.5 warms a signal of any level, and 5 is a fuzz box. */
export function drive(amount: number): Stage {
  return (signal) => {
    const boost = amount / loudestRms(signal, 0.05);
    for (let index = 0; index < signal.length; index++) {
      const value = signal[index] * boost;
      signal[index] = value / Math.sqrt(1 + value * value);
    }
    return signal;
  };
}
