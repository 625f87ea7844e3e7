// Sounds made from arithmetic, so that the pages need no files.

const SAMPLE_RATE = 48_000;

/** A sample, from the time since the sound began. */
export type Voice = (seconds: number) => number;

const TURN = 2 * Math.PI;
const noise = (): number => 2 * Math.random() - 1;

export const kick: Voice = (seconds) =>
  Math.sin(TURN * (52 * seconds + 3 * (1 - Math.exp(-40 * seconds)))) * Math.exp(-14 * seconds);

export const snare: Voice = (seconds) =>
  (0.7 * noise() + 0.4 * Math.sin(TURN * 190 * seconds)) * Math.exp(-28 * seconds);

export const tick: Voice = (seconds) => noise() * Math.exp(-160 * seconds);

/** A struck bar, some semitones above middle C. */
export function bell(semitones: number, decaySeconds = 0.2): Voice {
  const hertz = 261.63 * 2 ** (semitones / 12);
  return (seconds) => {
    const level = Math.exp(-seconds / decaySeconds);
    const phase = TURN * hertz * seconds;
    return (
      level *
      (Math.sin(phase) + 0.4 * level * Math.sin(2 * phase) + 0.3 * level ** 4 * Math.sin(4 * phase))
    );
  };
}

export function silence(seconds: number): AudioBuffer {
  const length = Math.round(seconds * SAMPLE_RATE);
  return new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
}

/** Adds a voice to a buffer. `pan` runs from -1, the left, to 1. */
export function strike(
  buffer: AudioBuffer,
  voice: Voice,
  { atSeconds = 0, seconds = 1, gain = 0.3, pan = 0 } = {},
): AudioBuffer {
  const first = Math.round(atSeconds * SAMPLE_RATE);
  const [left, right] = [0, 1].map((side) => buffer.getChannelData(side).subarray(first));
  const length = Math.min(left.length, seconds * SAMPLE_RATE);
  for (let frame = 0; frame < length; frame++) {
    const release = Math.min(1, (length - frame) / 1000);
    const sample = gain * release * voice(frame / SAMPLE_RATE);
    left[frame] += sample * Math.min(1, 1 - pan);
    right[frame] += sample * Math.min(1, 1 + pan);
  }
  return buffer;
}
