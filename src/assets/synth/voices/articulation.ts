import { createRandom, lerp, shuffled } from '../../../base/math/index.ts';
import type { Point } from '../toolkit/index.ts';
import type { Character } from './characters.ts';
import type { Line } from './lines.ts';
import { PHONEMES, type Phoneme } from './phonemes.ts';

/** How the throat and mouth move through a line. */
export interface Articulation {
  seconds: number;
  semitones: Point[];
  formants: [Point[], Point[], Point[]];
  voice: Point[];
  breath: Point[];
  hiss: Point[];
  hissHertz: Point[];
}

/** Consonants hurry, so as to leave the vowels at least this share of a syllable. */
const VOWEL_SHARE = 0.55;
const LEVEL_CHANGE_SECONDS = 0.012;
const SCOOP_SECONDS = 0.07;

export function articulate(character: Character, line: Line): Articulation {
  const moves: Articulation = {
    seconds: 0,
    semitones: [],
    formants: [[], [], []],
    voice: [[0, 0]],
    breath: [[0, 0]],
    hiss: [[0, 0]],
    hissHertz: [],
  };
  const seed = [...line.script].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const babble = shuffled(createRandom(seed + character.hertz), character.babble.split(' '));
  for (const [index, syllable] of line.script.split(', ').entries()) {
    const [written, milliseconds, ...tune] = syllable.split(' ');
    const sounds = { '!': character.call, '?': babble[index % babble.length] }[written] ?? written;
    const seconds = Number(milliseconds) / 1000 / character.pace;
    addTune(moves, character, tune.map(Number), seconds);
    for (const phoneme of timed(sounds, seconds)) addPhoneme(moves, character, line, phoneme);
  }
  return moves;
}

function timed(sounds: string, seconds: number): (Phoneme & { length: number })[] {
  const phonemes = [...sounds].flatMap((letter) => PHONEMES[letter]);
  const vowels = phonemes.filter((phoneme) => !phoneme.seconds).length;
  const wanted = phonemes.reduce((sum, phoneme) => sum + (phoneme.seconds ?? 0), 0);
  const granted = vowels ? Math.min(wanted, seconds * (1 - VOWEL_SHARE)) : seconds;
  return phonemes.map((phoneme) => ({
    ...phoneme,
    length: phoneme.seconds ? (phoneme.seconds * granted) / wanted : (seconds - granted) / vowels,
  }));
}

function addTune(moves: Articulation, character: Character, tune: number[], seconds: number): void {
  const notes = tune.map((note) => note * character.range);
  const start = moves.seconds;
  if (character.isMechanical) {
    for (const [index, note] of notes.entries())
      for (const share of [0.02, 0.98])
        moves.semitones.push([start + (seconds * (index + share)) / notes.length, note]);
    return;
  }
  const scoopSeconds = Math.min(SCOOP_SECONDS, seconds / 2);
  moves.semitones.push([start + 0.1 * scoopSeconds, notes[0] + character.scoop]);
  // Even a level syllable sags a little.
  if (notes.length === 1) notes.push(notes[0] - 0.7);
  for (const [index, note] of notes.entries())
    moves.semitones.push([
      start + lerp(scoopSeconds, 0.92 * seconds, index / (notes.length - 1)),
      note,
    ]);
}

function addPhoneme(
  moves: Articulation,
  { accent, tract }: Character,
  { effort }: Line,
  phoneme: Phoneme & { length: number },
): void {
  const start = moves.seconds;
  const { length, formants, voice = 0, breath = 0, hiss = 0, hissHertz } = phoneme;
  const isVowel = !phoneme.seconds;
  const hold = (points: Point[], value: number, margin: number, fade = 1): void => {
    points.push([start + margin, value], [start + length - margin, value * fade]);
  };
  const margin = Math.min(LEVEL_CHANGE_SECONDS, length / 3);
  hold(moves.voice, voice, margin, isVowel ? 0.75 : 1);
  hold(moves.breath, breath, margin);
  hold(moves.hiss, hiss, margin);
  if (hissHertz) hold(moves.hissHertz, hissHertz * Math.sqrt(tract), margin);
  const favourite = PHONEMES[accent[0]][0].formants;
  for (const [index, hertz] of formants?.entries() ?? []) {
    const accented = isVowel && favourite ? lerp(hertz, favourite[index], accent[1]) : hertz;
    const jaw = isVowel && index === 0 ? lerp(0.95, 1.15, effort) : 1;
    hold(moves.formants[index], accented * jaw * tract, Math.min(0.06, 0.35 * length));
  }
  moves.seconds += length;
}
