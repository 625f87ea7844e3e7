import { gainOf } from '../../../base/decibels/index.ts';
import { clamp, createRandom, randomBetween } from '../../../base/math/index.ts';
import {
  addInto,
  echoOf,
  highPass,
  loudnessOf,
  reverbOf,
  type Signal,
  samplesIn,
  silence,
  wrapped,
} from '../toolkit/index.ts';
import { hertzOf } from './notation.ts';
import { lengthSeconds, type Note, notesOf, type Part, type Score } from './score.ts';

/** The longest that an instrument rings after its note. */
const RINGING_SECONDS = 1.5;
const DEFAULT_REVERB = 0.2;
/** For the left and the right. */
const ECHO_BEATS = [0.75, 1];
const ECHO_FEEDBACK = 0.35;
/** No player strikes twice with the same force. */
const UNEVENNESS = 0.1;

interface Buses {
  left: Signal;
  right: Signal;
  reverb: Signal;
  echo: Signal;
}

/** Left and right, with the last notes left to die away: for stings. Not yet mastered. */
export function playOnce<Name extends string>(score: Score<Name>): Signal[] {
  const seconds = lengthSeconds(score) + RINGING_SECONDS + score.reverbSeconds;
  const [left, right, reverb, echo] = Array.from({ length: 4 }, () => silence(seconds));
  const recordings = new Map<string, Recording>();
  const random = createRandom(score.beatsPerMinute);
  for (const note of notesOf(score)) {
    const part = score.band[note.part as Name];
    // A tune has thousands of notes, but only a few hundred different ones.
    const key = `${note.part} ${note.pitch} ${note.seconds.toFixed(3)}`;
    const recording = recordings.get(key) ?? record(part, note);
    recordings.set(key, recording);
    const force = randomBetween(random, 1 - UNEVENNESS, 1 + UNEVENNESS);
    mixIn({ left, right, reverb, echo }, part, note, recording.signal, recording.level * force);
  }
  // Bass in a reverb is only mud.
  const send = highPass(250)(reverb);
  const hasEcho = Object.values<Part>(score.band).some((part) => part.echo);
  return [left, right].map((channel, side) => {
    const delaySeconds = (ECHO_BEATS[side] * 60) / score.beatsPerMinute;
    if (hasEcho) addInto(channel, echoOf(echo, delaySeconds, ECHO_FEEDBACK));
    return addInto(channel, reverbOf(send, score.reverbSeconds, side));
  });
}

/** Left and right, exactly as long as the score, with no seam. Not yet mastered. */
export function playLoop<Name extends string>(score: Score<Name>): Signal[] {
  return playOnce(score).map(wrapped(lengthSeconds(score)));
}

interface Recording {
  signal: Signal;
  level: number;
}

function record(part: Part, note: Note): Recording {
  const signal = part.plays(hertzOf(note.pitch), note.seconds);
  const loudness = loudnessOf(signal.subarray(0, samplesIn(0.5)), 0.1);
  return { signal, level: gainOf(part.decibels) / loudness };
}

function mixIn(buses: Buses, part: Part, note: Note, signal: Signal, level: number): void {
  const { pan = 0, spread = 0, reverb = DEFAULT_REVERB, echo = 0 } = part;
  // This repeats about every seven semitones, so that the notes of a triad land well apart.
  const place = clamp(pan + spread * Math.sin(0.8 * note.pitch), -1, 1);
  const angle = ((place + 1) * Math.PI) / 4;
  const shares = { left: Math.cos(angle), right: Math.sin(angle), reverb, echo };
  for (const bus of ['left', 'right', 'reverb', 'echo'] as const) {
    if (shares[bus] > 0)
      addInto(buses[bus], signal, shares[bus] * level * note.level, samplesIn(note.atSeconds));
  }
}
