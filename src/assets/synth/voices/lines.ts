export interface Line {
  /**
   * Syllables, parted by commas. Each is its sounds, its length in milliseconds, and the semitones
   * above the speaker's own pitch that it passes through. In place of sounds, `!` is the speaker's
   * call and `?` is a piece of their babble.
   */
  script: string;
  /** From 0, a mutter, to 1, a shout: it opens the mouth and brightens the voice. */
  effort: number;
  /** How much the voice shakes, from 0 to 1. */
  shiver?: number;
}

/** What every driver says, by the key in sound.tdf. */
export const LINES: Record<string, Line> = {
  // A greeting.
  select1: { script: '! 240 0 5 3, _ 50 3, ? 130 2, ? 280 4 8 7', effort: 0.6 },
  // Yelps leap up and collapse.
  underattack1: { script: '! 380 9 13 8 0', effort: 1, shiver: 0.3 },
  underattack2: { script: 'wa 180 6 12, au 380 12 8 -2', effort: 1, shiver: 0.6 },
  underattack3: { script: 'ai 170 11 9, yai 170 9 6, yau 300 7 -1', effort: 0.9 },
  // Whoops climb and stay up.
  activate1: { script: 'wa 150 1 4, hu 400 9 12 10', effort: 0.9 },
  activate2: { script: '? 130 2, wi 450 3 9 12 13', effort: 0.9 },
  activate3: { script: '? 120 0, ? 120 4, ! 330 7 12 11', effort: 0.9 },
  // Chattering teeth.
  deactivate: { script: 'bE 120 5, bE 120 4, bE 120 4, brE 480 4 1 -4', effort: 0.3, shiver: 1 },
  // Taunts, with the falling third of the playground.
  ok1: { script: '? 200 7 8, ? 320 4 4 3', effort: 0.6 },
  ok2: { script: '? 130 5, ? 110 2, ? 130 7, ! 260 5 2', effort: 0.6 },
  ok3: { script: '! 190 3 6, _ 40 5, ! 240 5 9', effort: 0.7 },
  // Relief.
  arrived: { script: 'ha 300 6 7 3, _ 50 3, ? 140 3, ? 330 2 0 -2', effort: 0.4 },
  // Dismay, then grumbling.
  cant1: { script: 'a 150 5 6, _ 70 3, ou 340 1 0 -3', effort: 0.5 },
  cant2: { script: '! 220 1 -2, ? 110 -2, ? 110 -3, ? 220 -1 -5', effort: 0.4 },
  // A major chord, climbed.
  unitcomplete: { script: '? 130 0, ? 130 4, ! 210 7, yei 500 10 12 12 11', effort: 1 },
  // Brisk and determined.
  build1: { script: '? 130 2, ? 120 2, ? 260 6 7 4', effort: 0.6 },
  build2: { script: 'o 130 1, kei 220 5 3, ! 240 5 7', effort: 0.6 },
  // A sheepish sigh.
  repair: { script: 'fyu 420 8 6 -1, _ 60 0, ? 130 0, ? 190 0 3', effort: 0.2 },
  // Winding up.
  working1: { script: 'mu 500 -3 -1 2 7', effort: 0.3, shiver: 0.4 },
  working2: { script: '? 110 0, ? 110 2, ? 220 4 7', effort: 0.4 },
  // Curiosity.
  load1: { script: 'u 400 1 8 6 3', effort: 0.4 },
  load2: { script: 'a 120 1, ! 280 4 5 10', effort: 0.5 },
  // The grunt of a throw.
  unload1: { script: 'hi 130 3, ya 230 9 8 2', effort: 1 },
  unload2: { script: '? 120 2, ! 230 8 4', effort: 0.9 },
  // Smug, then startled and smug again.
  cloak: { script: 'mE 190 0 1, hE 300 4 6 5', effort: 0.2 },
  uncloak: { script: 'wou 270 5 11 6, _ 50 4, ha 140 6 5, ha 190 4 2', effort: 0.7 },
  // Glee.
  capture1: { script: 'ye 160 5 9, ! 330 10 11 6', effort: 0.9 },
  capture2: { script: 'he 130 10 9, he 130 8 7, he 130 7 5, ha 240 5 2', effort: 0.7 },
  // The count is nearly English, and tightens as it goes.
  count5: { script: 'faiv 400 1 2 0', effort: 0.5 },
  count4: { script: 'fo 360 1 3 1', effort: 0.5 },
  count3: { script: 'fri 380 2 4 2', effort: 0.6 },
  count2: { script: 'tu 350 3 5 3', effort: 0.6 },
  count1: { script: 'wan 390 4 6 6', effort: 0.7 },
  count0: { script: 'gou 520 7 12 12 9', effort: 1 },
  // Deflated.
  canceldestruct: { script: 'ao 380 4 5 0, ? 150 0 -1, ? 350 -2 -3 -6', effort: 0.1 },
};
