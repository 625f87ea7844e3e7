// Searches for a cheap trick: a simple pattern of inputs that beats good driving. A hard bot steers,
// and the pattern takes over where it acts, so a pattern needs to gain only a little to be found.
import { createRandom, lerp, nextRandom, type Random, wrap } from '../src/base/math/index.ts';
import type { Content } from '../src/game/content/index.ts';
import {
  createRace,
  type KartInput,
  lapSeconds,
  raceSeconds,
  type Skill,
  stepRace,
} from '../src/game/race/index.ts';
import { driveBot } from '../src/game/simulation/index.ts';
import { buildTrack, type SplineTrack, withCourse } from '../src/game/track/index.ts';

const LAPS = 2;
const LONGEST_SECONDS = 150;
/** Half of a pattern's tries are drawn afresh, and the rest are small changes to the best so far. */
const TRIES = 160;
const NUDGE = 0.06;
const GENES = 5;

/** Each gene runs from 0 to 1. The first says where on the lap the pattern starts. */
type Genes = readonly number[];

interface Pattern {
  /** The places where it may start. If this is left out, it may start anywhere. */
  readonly startsAt?: (track: SplineTrack) => number[];
  /** What it changes in the bot's input, `tick` ticks after its start. */
  readonly act: (
    genes: Genes,
    tick: number,
    bot: Readonly<KartInput>,
  ) => Partial<KartInput> | false;
}

const ticksUpTo = (most: number, gene: number): number => Math.round(lerp(2, most, gene));
const sideOf = (gene: number): number => (gene < 0.5 ? -1 : 1);

const PATTERNS: Record<string, Pattern> = {
  hopping: {
    act: ([, length, period, held], tick, bot) => {
      const periodTicks = ticksUpTo(60, period);
      const isDown = tick % periodTicks < ticksUpTo(periodTicks, held) - 1;
      return tick < ticksUpTo(3000, length) && !bot.drift && { drift: isDown };
    },
  },
  snaking: {
    act: ([, length, period, turnIn, first], tick) => {
      const periodTicks = 20 + ticksUpTo(100, period);
      const side = sideOf(first) * (Math.floor(tick / periodTicks) % 2 === 0 ? 1 : -1);
      const into = tick % periodTicks;
      const steer = into < ticksUpTo(periodTicks / 2, turnIn) ? side : -side;
      return tick < ticksUpTo(600, length) && { steer, drift: into < periodTicks - 2 };
    },
  },
  wallRiding: {
    act: ([, length, side, lock, drift], tick) =>
      tick < 60 + ticksUpTo(600, length) && {
        throttle: 1,
        steer: sideOf(side) * lerp(0.3, 1, lock),
        drift: drift > 0.5,
      },
  },
  rescueAsShortCut: {
    act: ([, turn, side, straight, asks], tick) => {
      const turnTicks = ticksUpTo(90, turn);
      const endTick = turnTicks + ticksUpTo(150, straight);
      const steer = tick < turnTicks ? sideOf(side) : 0;
      return (
        tick <= endTick && {
          throttle: 1,
          steer,
          drift: false,
          rescue: asks > 0.5 && tick === endTick,
        }
      );
    },
  },
  reversingOverPads: {
    startsAt: ({ course }) =>
      course.routes[0].features.flatMap((feature) =>
        feature.kind === 'pad' ? feature.atMetres : [],
      ),
    act: ([, back, forth, times], tick) => {
      const backTicks = ticksUpTo(200, back);
      const periodTicks = backTicks + ticksUpTo(60, forth);
      const isActing = tick < periodTicks * Math.ceil(times * 3) && tick % periodTicks < backTicks;
      return isActing && { throttle: -1, steer: 0, drift: false };
    },
  },
};

/** The flying lap of the standard kart. Every run takes the short cut. */
function lapSecondsOf(
  track: SplineTrack,
  skill: Skill,
  pattern?: Pattern,
  genes: Genes = [],
): number {
  const { lengthMetres } = track.course;
  const race = createRace(track, { entrants: [{ skill }], laps: LAPS });
  const [kart] = race.karts;
  const places = pattern?.startsAt?.(track);
  const fromMetres = places
    ? places[Math.floor(genes[0] * places.length)]
    : genes[0] * lengthMetres;
  let [starts, tick] = [0, Infinity];
  while (race.phase !== 'finished' && raceSeconds(race) < LONGEST_SECONDS) {
    kart.bot.nextRoute = 1;
    const bot = driveBot(race, kart, track, 'course');
    if (kart.progress.metres >= fromMetres + starts * lengthMetres)
      [starts, tick] = [starts + 1, 0];
    stepRace(race, [{ ...bot, ...pattern?.act(genes, tick++, bot) }], track);
  }
  return lapSeconds(kart)[LAPS - 1] ?? Infinity;
}

function bestLapSeconds(track: SplineTrack, pattern: Pattern, random: Random): number {
  let best = { genes: [] as Genes, seconds: Infinity };
  for (let tried = 0; tried < TRIES; tried++) {
    const genes =
      tried < TRIES / 2
        ? Array.from({ length: GENES }, () => nextRandom(random))
        : best.genes.map((gene) => wrap(gene + NUDGE * (2 * nextRandom(random) - 1), 1));
    const seconds = lapSecondsOf(track, 'hard', pattern, genes);
    if (seconds <= best.seconds) best = { genes, seconds };
  }
  return best.seconds;
}

export function benchPatterns(content: Content): object {
  const random = createRandom(1);
  const results = content.tracks
    .map((definition) => withCourse(buildTrack(definition)))
    .map((track) => ({
      track: track.id,
      expertLapSeconds: lapSecondsOf(track, 'expert'),
      hardLapSeconds: lapSecondsOf(track, 'hard'),
      bestLapSeconds: Object.fromEntries(
        Object.entries(PATTERNS).map(([name, pattern]) => [
          name,
          bestLapSeconds(track, pattern, random),
        ]),
      ),
    }));
  const marginsPercent = results.flatMap(({ expertLapSeconds, bestLapSeconds }) =>
    Object.values(bestLapSeconds).map((seconds) => 100 * (seconds / expertLapSeconds - 1)),
  );
  return {
    patternsThatBeatTheExpert: marginsPercent.filter((margin) => margin < 0).length,
    nearestBehindExpertPercent: Math.min(...marginsPercent),
    results,
  };
}
