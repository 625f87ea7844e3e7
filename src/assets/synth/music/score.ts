import type { Signal } from '../toolkit/index.ts';
import { barsOf, type Chord, chordOf, pitchesOf, pitchOf, stepsOf } from './notation.ts';

/** Plays a note that is held for `seconds`, and may ring on after it. */
export type Instrument = (hertz: number, seconds: number) => Signal;

export interface Part {
  plays: Instrument;
  /** Every note is first brought to one loudness, so this is the balance: the tune has 0. */
  decibels: number;
  /** The lowest note for chords and their roots. A part without one strikes one note for `x`. */
  from?: string;
  /** Moves all that the part plays. */
  octaves?: number;
  /** From -1, left, to 1, right. */
  pan?: number;
  /** Puts neighbouring notes this far to either side of `pan`. */
  spread?: number;
  reverb?: number;
  echo?: number;
}

/** A line for each part that plays. A line with fewer bars than the chords is repeated. */
export type Lines<Name extends string> = Partial<Record<Name, string>>;

/** A fill is one bar, which takes the place of the section's last. */
export type Section<Name extends string> = Lines<Name> & { chords: string; fill?: Lines<Name> };

/** Bare, it is any score, whatever its parts are called. */
export interface Score<Name extends string = never> {
  beatsPerMinute: number;
  /** 4 unless given. */
  beatsPerBar?: number;
  /** How late the off-beat falls, in beats: 1/6 makes triplets. */
  swing?: number;
  reverbSeconds: number;
  band: Record<Name, Part>;
  form: Section<NoInfer<Name>>[];
}

export interface Note {
  part: string;
  pitch: number;
  atSeconds: number;
  seconds: number;
  level: number;
  chord: Chord;
}

const SOFT_LEVEL = 0.5;
const DRUM_PITCH = 60;
/** More than the rounding in a sum of triplets, less than any step. */
const NUDGE_BARS = 1e-6;

function secondsAt(score: Score, bars: number): number {
  const beats = bars * (score.beatsPerBar ?? 4);
  const lateness = (score.swing ?? 0) * (1 - Math.abs(2 * (beats % 1) - 1));
  return ((beats + lateness) * 60) / score.beatsPerMinute;
}

export function lengthSeconds<Name extends string>(score: Score<Name>): number {
  return secondsAt(score, score.form.flatMap(({ chords }) => barsOf(chords)).length);
}

/** One part's bars through the whole form. */
function barsFor<Name extends string>(score: Score<Name>, name: Name): string[] {
  return score.form.flatMap((section) => {
    const line = barsOf(section[name] ?? '.');
    const bars = barsOf(section.chords).map((_, index) => line[index % line.length]);
    return bars.with(-1, section.fill?.[name] ?? bars[bars.length - 1]);
  });
}

export function notesOf<Name extends string>(score: Score<Name>): Note[] {
  const changes = stepsOf(score.form.flatMap(({ chords }) => barsOf(chords)));
  return (Object.keys(score.band) as Name[]).flatMap((part) => {
    const { from, octaves = 0 } = score.band[part];
    return stepsOf(barsFor(score, part)).flatMap(({ symbol, start, length }) => {
      const change = changes.findLast((each) => each.start < start + NUDGE_BARS) ?? changes[0];
      const chord = chordOf(change.symbol);
      const isStroke = !from && (symbol === 'x' || symbol === 'o');
      const pitches = isStroke ? [DRUM_PITCH] : pitchesOf(symbol, chord, pitchOf(from ?? 'c4'));
      const atSeconds = secondsAt(score, start);
      return pitches.map((pitch) => ({
        part,
        pitch: pitch + 12 * octaves,
        atSeconds,
        seconds: secondsAt(score, start + length) - atSeconds,
        level: (symbol === 'o' ? SOFT_LEVEL : 1) / Math.sqrt(pitches.length),
        chord,
      }));
    });
  });
}

/** A piece to end on: the tune's last bars, which lead home, and then its first notes, held. */
export function turnaround(score: Score, seconds: number): Score {
  const count = 2 * Math.round(seconds / secondsAt(score, 2));
  const ending = (bars: readonly string[], hold: string): string => {
    const [first] = stepsOf(bars.slice(0, 1));
    return [...bars.slice(-count), first?.start === 0 ? `${first.symbol} ${hold}` : '.'].join('|');
  };
  const chords = score.form.flatMap((section) => barsOf(section.chords));
  const parts = Object.keys(score.band) as never[];
  const lines = parts.map((part) => [part, ending(barsFor(score, part), '- - .')]);
  return { ...score, form: [{ ...Object.fromEntries(lines), chords: ending(chords, '') }] };
}
