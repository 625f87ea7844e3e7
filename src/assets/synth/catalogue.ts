import { AMBIENCES, ITEM_SOUNDS, KART_LOOPS, MENU_SOUNDS, RACE_SOUNDS } from './effects/index.ts';
import { JINGLES, playLoop, playOnce, STINGS, TUNES } from './music/index.ts';
import {
  addInto,
  lowPass,
  masterLoop,
  masterOnce,
  SAMPLE_RATE,
  type Signal,
  through,
} from './toolkit/index.ts';
import { CHARACTERS, LINES, speak } from './voices/index.ts';

export interface Sound {
  sampleRate: number;
  channels: Float32Array<ArrayBuffer>[];
}

/**
 * The weighted RMS of each family (see `loudnessOf`): in the loudest 0.1 s of a voice or an effect,
 * and over the whole of a loop.
 */
export const LOUDNESS = { voice: 0.2, effect: 0.2, loop: 0.125, music: 0.15 };
const LOUDEST_SECONDS = 0.1;
/** A sting is as loud as a tune over this long, which leaves out its dying away. */
const STING_SECONDS = 6;

function atFullRate(channels: Signal[]): Sound {
  return { sampleRate: SAMPLE_RATE, channels };
}

function effect(signal: Signal): Sound {
  return atFullRate(masterOnce([signal], LOUDNESS.effect, LOUDEST_SECONDS));
}

/** Voices are many and have little above 8 kHz, so they are kept at half the rate. */
function voice(signal: Signal): Sound {
  const dulled = through(
    signal,
    ...[0.52, 0.71, 1.93].map((resonance) => lowPass(8000, resonance)),
  );
  const [mastered] = masterOnce([dulled], LOUDNESS.voice, LOUDEST_SECONDS);
  const halved = new Float32Array(mastered.length >> 1).map((_, index) => mastered[2 * index]);
  return { sampleRate: SAMPLE_RATE / 2, channels: [halved] };
}

type Entry = [stem: string, render: () => Sound];

function entries<Item>(table: Record<string, Item>, render: (item: Item) => Sound): Entry[] {
  return Object.entries(table).map(([stem, item]) => [stem, () => render(item)]);
}

export const CATALOGUE: ReadonlyMap<string, () => Sound> = new Map([
  ...Object.entries(CHARACTERS).flatMap(([driver, character]) =>
    Object.entries(LINES).map(
      ([key, line]): Entry => [`${driver}-${key}`, () => voice(speak(character, line))],
    ),
  ),
  ...entries({ ...MENU_SOUNDS, ...RACE_SOUNDS, ...ITEM_SOUNDS }, (recipe) => effect(recipe())),
  ...entries(JINGLES, (score) => effect(playOnce(score).reduce((sum, side) => addInto(sum, side)))),
  ...entries({ ...KART_LOOPS, ...AMBIENCES }, (recipe) =>
    atFullRate(masterLoop([recipe()], LOUDNESS.loop)),
  ),
  ...entries(TUNES, (score) => atFullRate(masterLoop(playLoop(score), LOUDNESS.music))),
  ...entries(STINGS, (score) =>
    atFullRate(masterOnce(playOnce(score), LOUDNESS.music, STING_SECONDS)),
  ),
]);
