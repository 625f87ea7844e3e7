import { bell, kick, silence, snare, strike, tick } from '../shared/instruments.ts';

const STEP_SECONDS = 0.25;
const CHORDS = [
  [0, 4, 7, 12],
  [-3, 0, 4, 9],
  [-7, 0, 5, 9],
  [-5, 2, 7, 11],
];
const PATTERN = [0, 2, 3, 1, 2, 3, 2, 1];

/** Four bars with what is hard to stretch: sharp attacks, held low notes and a wide image. */
export function makeTune(): AudioBuffer {
  const tune = silence(CHORDS.length * PATTERN.length * STEP_SECONDS);
  for (const [bar, chord] of CHORDS.entries()) {
    for (const [step, note] of PATTERN.entries()) {
      const atSeconds = (bar * PATTERN.length + step) * STEP_SECONDS;
      strike(tune, bell(chord[note] + 12), { atSeconds, gain: 0.13, pan: note / 2 - 0.75 });
      if (step === 0) strike(tune, bell(chord[0] - 12, 0.9), { atSeconds, seconds: 2, gain: 0.13 });
      const drum = [kick, tick, snare, tick][step % 4];
      strike(tune, drum, { atSeconds, seconds: 0.4, gain: drum === tick ? 0.12 : 0.36 });
    }
  }
  return tune;
}
