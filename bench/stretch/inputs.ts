// Speech and effects, where they are installed, and a busy sound to time by.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSound } from '../../src/kit/ta/index.ts';
import { bursts, chord, LOW_CHORD, noise, RATE } from '../../test/support/signals.ts';
import { isInstalled } from './peers.ts';

const EFFECTS_FOLDER = 'ta/kernel-panic/sounds';
const SENTENCES = {
  en: 'Three laps remain, and the red kart is closing fast on the inside.',
  'en-us+f2': 'Welcome to the podium! What a splendid finish that was.',
  'fr+m1': 'Les pilotes attendent le signal du départ sous la pluie.',
};

function resampled(file: string, folder: string, mostSeconds: number): Float32Array {
  const copy = join(folder, 'resampled.wav');
  const format = ['-r', `${RATE}`, '-c', '1', '-e', 'float'];
  execFileSync('sox', ['-V1', '-v', '0.5', file, ...format, copy]);
  return decodeSound(readFileSync(copy)).channels[0].slice(0, mostSeconds * RATE);
}

/** The sounds, or what is missing. */
export function speech(folder: string): Float32Array[] | string {
  if (!['espeak-ng', 'sox'].every(isInstalled)) return 'espeak-ng or sox is not installed';
  return Object.entries(SENTENCES).map(([voice, sentence]) => {
    const file = join(folder, 'speech.wav');
    execFileSync('espeak-ng', ['-v', voice, '-w', file, sentence]);
    return resampled(file, folder, 4);
  });
}

export function effects(folder: string): Float32Array[] | string {
  const sounds = join(process.env.WHIRLKART_CORPUS ?? '', EFFECTS_FOLDER);
  if (!existsSync(sounds)) return `WHIRLKART_CORPUS names no folder that holds ${EFFECTS_FOLDER}`;
  if (!isInstalled('sox')) return 'sox is not installed';
  return readdirSync(sounds)
    .sort()
    .map((name) => resampled(join(sounds, name), folder, 0.5))
    .filter((samples) => samples.length >= 0.1 * RATE);
}

/** A chord, bursts, and different noise on each side: no part of a stretcher is idle. */
export function busyStereo(seconds: number): Float32Array[] {
  const notes = chord(LOW_CHORD, seconds);
  const centres = Array.from({ length: 8 * seconds }, (_, index) => (index + 0.5) / 8);
  const ticks = bursts(centres, seconds);
  return [1, 2].map((seed) =>
    noise(seconds, seed).map((hiss, frame) => 0.1 * hiss + 0.4 * (notes[frame] + ticks[frame])),
  );
}
