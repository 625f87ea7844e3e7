/**
 * Music is written in bars, parted by `|` or a new line. A bar's steps share it equally, so eight
 * steps are quavers and twelve are triplets. Spaces are optional, except between chords.
 *
 * | Step | Meaning |
 * |---|---|
 * | `c4` `f#5` `bb3` | That note; `c4` is middle C |
 * | `1` `3` `5` `7` `8` | That degree of the current chord; `^3` is an octave up, `_5` one down |
 * | `x` `o` | The whole chord, or a stroke of a drum: firm, or soft |
 * | `-` `.` | Hold the step before; rest |
 *
 * Chords have a line of their own, such as `C | Am7 D7 | G - - G7`.
 */
export interface Step {
  symbol: string;
  /** Both in bars. */
  start: number;
  length: number;
}

export interface Chord {
  /** Semitones above C. */
  root: number;
  /** Semitones above the root: degrees 1, 3, 5 and, if there is one, 7. */
  intervals: readonly number[];
}

const STEP = /[A-G]\S*|[a-g][#b]?\d|[_^]?\d|\S/g;
const LETTERS = 'c.d.ef.g.a.b';
const QUALITIES: Record<string, readonly number[] | undefined> = {
  '': [0, 4, 7],
  m: [0, 3, 7],
  sus4: [0, 5, 7],
  '6': [0, 4, 7, 9],
  m6: [0, 3, 7, 9],
  '7': [0, 4, 7, 10],
  m7: [0, 3, 7, 10],
  maj7: [0, 4, 7, 11],
};

export function barsOf(text: string): string[] {
  return text.split(/[|\n]/).filter((bar) => bar.trim() !== '');
}

export function stepsOf(bars: readonly string[]): Step[] {
  const steps: Step[] = [];
  for (const [index, bar] of bars.entries()) {
    const symbols = bar.match(STEP) ?? [];
    const length = 1 / symbols.length;
    for (const [place, symbol] of symbols.entries()) {
      if (symbol !== '-') steps.push({ symbol, start: index + place * length, length });
      else if (steps.length > 0) steps[steps.length - 1].length += length;
    }
  }
  return steps.filter(({ symbol }) => symbol !== '.');
}

function semitonesAboveC(letter: string, accidental: string): number {
  return LETTERS.indexOf(letter.toLowerCase()) + ({ '#': 1, b: -1 }[accidental] ?? 0);
}

/** A note's MIDI number. */
export function pitchOf(note: string): number {
  const match = /^([a-g])([#b]?)(\d)$/.exec(note);
  if (!match) throw new Error(`"${note}" is not a note; write one like c4, f#5 or bb3`);
  return semitonesAboveC(match[1], match[2]) + 12 * (Number(match[3]) + 1);
}

export function hertzOf(pitch: number): number {
  return 440 * 2 ** ((pitch - 69) / 12);
}

export function chordOf(name: string): Chord {
  const match = /^([A-G])([#b]?)(.*)$/.exec(name);
  const intervals = match && QUALITIES[match[3]];
  if (!intervals) throw new Error(`"${name}" is not a chord; write one like C, F#m or Bbmaj7`);
  return { root: semitonesAboveC(match[1], match[2]), intervals };
}

/** The pitches that a step stands for. Roots and whole chords lie in the octave from `lowest` up. */
export function pitchesOf(symbol: string, { root, intervals }: Chord, lowest: number): number[] {
  const placed = (pitch: number): number => lowest + ((pitch - lowest + 144) % 12);
  if (symbol === 'x' || symbol === 'o') return intervals.map((interval) => placed(root + interval));
  const match = /^([_^]?)([13578])$/.exec(symbol);
  if (!match) return [pitchOf(symbol)];
  // The octave stands in for the seventh of a chord that has none.
  const interval = intervals['13578'.indexOf(match[2])] ?? 12;
  return [placed(root) + interval + ({ '^': 12, _: -12 }[match[1]] ?? 0)];
}
