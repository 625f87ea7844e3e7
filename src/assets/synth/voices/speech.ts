import { smoothstep } from '../../../base/math/index.ts';
import {
  addInto,
  bandPass,
  faded,
  gain,
  loudestRms,
  lowPass,
  type Motion,
  noise,
  path,
  SAMPLE_RATE,
  type Signal,
  type Stage,
  samplesIn,
  throb,
  through,
  tone,
  wander,
  wave,
} from '../toolkit/index.ts';
import { type Articulation, articulate } from './articulation.ts';
import type { Character } from './characters.ts';
import type { Line } from './lines.ts';

const UPPER_FORMANTS_HERTZ = [3400, 4300, 5200];
const SHIVER_HERTZ = 13;
const LEVELLING_SECONDS = 0.03;

/** Formant synthesis: a buzz and some breath pass through the resonances of a moving mouth. */
export function speak(character: Character, line: Line): Signal {
  const moves = articulate(character, line);
  const { seconds } = moves;
  const softness = character.softness + 0.4 * (0.6 - line.effort);
  const folds = wave((harmonic) => harmonic ** -softness);
  const mouth = [...resonances(character, moves), levelled];
  const voice = path(...moves.voice);
  const breath = path(...moves.breath);

  const speech = tone(folds, pitchOf(character, line, moves), seconds, ...mouth, gain(voice));
  const air: Motion = (at) => breath(at) + character.breath * voice(at);
  addInto(speech, noise(seconds, lowPass(3000, 0.4), ...mouth, gain(air)));
  if (moves.hissHertz.length > 0) {
    const teeth = bandPass(path(...moves.hissHertz), 2.5);
    addInto(speech, noise(seconds, teeth, levelled, gain(path(...moves.hiss))));
  }
  const shiver = gain(throb(SHIVER_HERTZ, 0.6 * (line.shiver ?? 0)));
  return through(speech, shiver, ...character.mannerism, faded(0.004, 0.06));
}

function pitchOf(character: Character, line: Line, moves: Articulation): Motion {
  const tune = path(...moves.semitones);
  const tremor = character.isMechanical ? 0 : 0.25;
  const jitter = wander(-tremor, tremor, 60, 1);
  const [depth, hertz] = character.vibrato ?? [tremor, 6];
  return (seconds) => {
    const turn = 2 * Math.PI * seconds;
    const vibrato = depth * smoothstep(0, 0.15, seconds) * Math.sin(turn * hertz);
    const shiver = (line.shiver ?? 0) * Math.sin(turn * SHIVER_HERTZ);
    return character.hertz * 2 ** ((tune(seconds) + jitter(seconds) + vibrato + shiver) / 12);
  };
}

function resonances(character: Character, moves: Articulation): Stage[] {
  // A high voice has few harmonics, and would slip between narrow formants.
  const widthHertz = 60 + 0.25 * character.hertz;
  const moving = moves.formants.map((points, index) => {
    const hertz = path(...points);
    return lowPass(hertz, (seconds) => hertz(seconds) / (widthHertz * (1 + 0.3 * index)));
  });
  return [...moving, ...UPPER_FORMANTS_HERTZ.map((hertz) => lowPass(hertz * character.tract, 7))];
}

/** Holds the RMS at 1. Left alone, it would lurch as harmonics slide through formants. */
function levelled(signal: Signal): Signal {
  const window = samplesIn(LEVELLING_SECONDS);
  const gains: [number, number][] = [];
  for (let start = 0; start + window <= signal.length; start += window >> 1) {
    const rms = loudestRms(signal.subarray(start, start + window), LEVELLING_SECONDS);
    gains.push([(start + window / 2) / SAMPLE_RATE, 1 / rms]);
  }
  return gain(path(...gains))(signal);
}
