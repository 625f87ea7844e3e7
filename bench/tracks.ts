// How raceable each built-in track is. This measures the content and the bots, not the machine.
import { sumOf } from '../src/base/math/index.ts';
import { type Content, drawRivals, entrantOf } from '../src/game/content/index.ts';
import {
  createRace,
  finishSeconds,
  MAX_KARTS,
  type RaceOptions,
  raceSeconds,
  runBots,
  type Skill,
  SPEED_CLASSES,
  type SpeedClass,
  stepRace,
} from '../src/game/race/index.ts';
import { buildTrack, mirrorTrack, type SplineTrack, withCourse } from '../src/game/track/index.ts';
import { measureBalance } from './balance.ts';
import { createKeyDriver } from './people.ts';

const LAPS = 3;
const SEEDS = [1, 2, 3, 4, 5];
const LONGEST_SECONDS = 300;
/** A kart that is in the air for a quarter of a second has jumped. */
const JUMP_TICKS = 15;
/** Two rescues of one kart within this distance count as the same spot. */
const SAME_SPOT_METRES = 40;

export interface Reliability {
  kartLaps: number;
  unfinished: number;
  rescues: number;
  repeatedRescues: number;
}

function fieldOf(content: Content, count: number, seed: number, skill: Skill): RaceOptions {
  return {
    entrants: drawRivals(content, count, seed).map((racer) => entrantOf(racer, skill)),
    laps: LAPS,
    seed,
  };
}

/** A full grid of hard bots with items, once for each seed from 1. */
export function measureReliability(
  content: Content,
  track: SplineTrack,
  seeds: number,
  speedClass: SpeedClass = 'normal',
): Reliability {
  const total = {
    kartLaps: seeds * MAX_KARTS * LAPS,
    unfinished: 0,
    rescues: 0,
    repeatedRescues: 0,
  };
  for (let seed = 1; seed <= seeds; seed++) {
    const race = createRace(track, {
      ...fieldOf(content, MAX_KARTS, seed, 'hard'),
      items: content.items,
      speedClass,
    });
    const spots = race.karts.map((): number[] => []);
    runBots(race, track, (events) => {
      for (const event of events) {
        if (event.type !== 'rescue') continue;
        total.rescues++;
        if (
          spots[event.kart].some((metres) => Math.abs(metres - event.atMetres) < SAME_SPOT_METRES)
        )
          total.repeatedRescues++;
        spots[event.kart].push(event.atMetres);
      }
    });
    total.unfinished += race.karts.filter((kart) => !kart.progress.finished).length;
  }
  return total;
}

/** The mean lap of eight bots without items. */
export function meanLapSeconds(
  content: Content,
  track: SplineTrack,
  skill: Skill,
  { seed = 1, ...rules }: Pick<RaceOptions, 'seed' | 'drift' | 'speedClass'> = {},
): number {
  const race = createRace(track, { ...fieldOf(content, 8, seed, skill), ...rules });
  const { karts } = runBots(race, track);
  return sumOf(karts, (kart) => finishSeconds(kart) ?? Infinity) / karts.length / LAPS;
}

const percentUnder = (seconds: number, otherSeconds: number): number =>
  100 * (1 - seconds / otherSeconds);

function measureSkills(content: Content, track: SplineTrack): object {
  const laps = (skill: Skill, drift = true): number[] =>
    SEEDS.map((seed) => meanLapSeconds(content, track, skill, { seed, drift }));
  const mean = (values: number[]): number => sumOf(values, Number) / values.length;
  const [hard, expert, undrifted] = [laps('hard'), laps('expert'), laps('hard', false)];
  const least = (quick: number[], slow: number[]): number =>
    Math.min(...quick.map((seconds, index) => percentUnder(seconds, slow[index])));
  return {
    easyLapSeconds: meanLapSeconds(content, track, 'easy'),
    normalLapSeconds: meanLapSeconds(content, track, 'normal'),
    hardLapSeconds: mean(hard),
    expertLapSeconds: mean(expert),
    expertSavesPercent: percentUnder(mean(expert), mean(hard)),
    leastExpertSavesPercent: least(expert, hard),
    driftSavesPercent: percentUnder(mean(hard), mean(undrifted)),
    leastDriftSavesPercent: least(hard, undrifted),
  };
}

function measureClass(content: Content, sides: SplineTrack[], speedClass: SpeedClass): object {
  const results = sides.map((track) => measureReliability(content, track, 1, speedClass));
  const [plain, mirrored] = sides;
  return {
    hardLapSeconds: meanLapSeconds(content, plain, 'hard', { speedClass }),
    mirroredHardLapSeconds: meanLapSeconds(content, mirrored, 'hard', { speedClass }),
    expertLapSeconds: meanLapSeconds(content, plain, 'expert', { speedClass }),
    kartLaps: sumOf(results, ({ kartLaps }) => kartLaps),
    unfinished: sumOf(results, ({ unfinished }) => unfinished),
    rescues: sumOf(results, ({ rescues }) => rescues),
  };
}

/** Of the jumps of a driver with on/off keys and 200 ms reactions, how many end in a trick's boost. */
export function measureTricks(track: SplineTrack): { jumps: number; tricks: number } {
  const race = createRace(track, { entrants: [{}], laps: LAPS });
  const [kart] = race.karts;
  const decide = createKeyDriver(track);
  const total = { jumps: 0, tricks: 0 };
  while (race.phase !== 'finished' && raceSeconds(race) < LONGEST_SECONDS) {
    for (const event of stepRace(race, [decide(kart)], track))
      if (event.type === 'boost' && event.kind === 'trick') total.tricks++;
    if (kart.mode === 'air' && !kart.drift.hopping && kart.airTicks === JUMP_TICKS) total.jumps++;
  }
  return total;
}

export function benchTracks(content: Content): object {
  const tracks = content.tracks.map((definition) => withCourse(buildTrack(definition)));
  const results = tracks.map((track, index) => {
    const sides = [track, withCourse(buildTrack(mirrorTrack(content.tracks[index])))];
    const classes = SPEED_CLASSES.map((name) => [name, measureClass(content, sides, name)]);
    const result = {
      ...measureReliability(content, track, 10),
      ...measureSkills(content, track),
      keyDriver: measureTricks(track),
      classes: Object.fromEntries(classes),
    };
    return [track.id, result];
  });
  return { ...Object.fromEntries(results), balance: measureBalance(content, tracks, SEEDS) };
}
