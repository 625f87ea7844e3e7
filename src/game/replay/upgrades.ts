// Brings the header of an older replay to the newest version. In the rest of the body, an older
// version only lacks some columns, which strips.ts marks.
import { type Upgrades, upgrade } from '../../base/text/index.ts';

const upgradesFor = (itemKinds: number): Upgrades => ({
  // Version 1 knew only laps. It did not say which races were time trials, so any that could have
  // gone on a leaderboard becomes one. The two modes have the same rules.
  1: ({ rules, laps, skill, drift, seed, racers, ...others }) => {
    const isTrial = Array.isArray(racers) && racers.length === 1 && itemKinds === 0 && drift;
    const withFinish = (racer: { lapEndSeconds?: unknown } | null): object => {
      const ends = racer?.lapEndSeconds;
      const hasFinished = Array.isArray(ends) && ends.length === laps;
      return { ...racer, finishSeconds: hasFinished ? ends.at(-1) : undefined };
    };
    return {
      ...others,
      handling: rules,
      modeVersion: 1,
      setup: { mode: isTrial ? 'trial' : 'race', options: { laps }, skill, drift, seed },
      racers: Array.isArray(racers) ? racers.map(withFinish) : racers,
    };
  },
  2: ({ setup, ...others }) => ({
    ...others,
    setup: { ...Object(setup), speedClass: 'normal', mirror: false },
  }),
});

/** The version is the file's, and `itemKinds` is the length of its list of items. */
export function upgradeHeader(header: unknown, version: number, itemKinds: number): unknown {
  const { version: _, ...newest } = upgrade({ ...Object(header), version }, upgradesFor(itemKinds));
  return newest;
}
