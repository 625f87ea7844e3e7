import type { Score } from './score.ts';
import { CITY } from './scores/city.ts';
import { DESERT } from './scores/desert.ts';
import { MEADOW } from './scores/meadow.ts';
import { MENU } from './scores/menu.ts';
import { SNOW } from './scores/snow.ts';
import { SPACE } from './scores/space.ts';
import { VOLCANO } from './scores/volcano.ts';

export { MATERIALS } from './instruments.ts';
export { hertzOf, pitchOf } from './notation.ts';
export { JINGLES } from './scores/jingles.ts';
export { playLoop, playOnce } from './sequencer.ts';

/** The loops, by stem. */
export const TUNES: Record<string, Score> = {
  'music-menu': MENU,
  'music-meadow': MEADOW,
  'music-desert': DESERT,
  'music-snow': SNOW,
  'music-city': CITY,
  'music-volcano': VOLCANO,
  'music-space': SPACE,
};
