import { type Score, turnaround } from './score.ts';
import { CITY } from './scores/city.ts';
import { DESERT } from './scores/desert.ts';
import { PODIUM } from './scores/jingles.ts';
import { MEADOW } from './scores/meadow.ts';
import { MENU } from './scores/menu.ts';
import { SNOW } from './scores/snow.ts';
import { SPACE } from './scores/space.ts';
import { VOLCANO } from './scores/volcano.ts';

export { MATERIALS } from './instruments.ts';
export { hertzOf, pitchOf } from './notation.ts';
export { JINGLES } from './scores/jingles.ts';
export { playLoop, playOnce } from './sequencer.ts';

const THEMES = {
  meadow: MEADOW,
  desert: DESERT,
  snow: SNOW,
  city: CITY,
  volcano: VOLCANO,
  space: SPACE,
};
/** To the nearest two bars, before the last chord. The intros in content/cutscenes cut to them. */
const INTRO_SECONDS = 8;

const byTheme = (prefix: string, arrange: (score: Score) => Score): Record<string, Score> =>
  Object.fromEntries(
    Object.entries(THEMES).map(([theme, score]) => [`${prefix}-${theme}`, arrange(score)]),
  );

/** The loops, by stem. */
export const TUNES: Record<string, Score> = {
  'music-menu': MENU,
  ...byTheme('music', (score) => score),
};

/** Cutscenes' music, by stem. */
export const STINGS: Record<string, Score> = {
  podium: PODIUM,
  ...byTheme('intro', (score) => turnaround(score, INTRO_SECONDS)),
};
