import { getHeapStatistics } from 'node:v8';
import { median } from '../src/base/math/index.ts';
import { readGameFiles } from '../src/cli/content.ts';
import { type Content, drawRivals, entrantOf, findTrack } from '../src/game/content/index.ts';
import {
  cloneRace,
  copyRace,
  createRace,
  MAX_KARTS,
  type Race,
  stepRace,
  type TickInputs,
} from '../src/game/race/index.ts';
import { buildTrack, type Track, withCourse } from '../src/game/track/index.ts';
import { withCanyon } from './canyon.ts';
import { RapierKarts } from './rapier-karts.ts';

/** Short turns, so that whatever else the machine is doing slows both sides alike. */
const TICKS_PER_TURN = 300;
const WARM_UP_TURNS = 20;
const TURNS = 60;
const NO_INPUTS: TickInputs = [];

function microsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) * 1000;
}

/** The median leaves out calls with a collection or an event in them. */
function bytesPerCall(work: () => unknown): number {
  const growth = (measured: () => unknown): number[] =>
    Array.from({ length: 3000 }, () => {
      const before = getHeapStatistics().used_heap_size;
      measured();
      return getHeapStatistics().used_heap_size - before;
    });
  return median(growth(work)) - median(growth(() => 0));
}

function copyMicros(race: Race): number {
  const saved = cloneRace(race);
  return median(Array.from({ length: 3000 }, () => microsOf(() => copyRace(saved, race))));
}

function longRace(content: Content, track: Track): Race {
  const entrants = drawRivals(content, MAX_KARTS, 1).map((racer) => entrantOf(racer, 'hard'));
  return createRace(track, { entrants, laps: 30, items: content.items });
}

/** A flight costs little, so a turn counts only if no kart flew in it. */
function measureLevel(content: Content, spline: Track, level: Track): object {
  const sides = [spline, level].map((track) => ({ track, race: longRace(content, track) }));
  const turns = Array.from({ length: WARM_UP_TURNS + TURNS }, () => {
    let hasFlown = false;
    const [splineMicros, levelMicros] = sides.map(({ race, track }) => {
      let micros = 0;
      for (let tick = 0; tick < TICKS_PER_TURN; tick++) {
        micros += microsOf(() => stepRace(race, NO_INPUTS, track));
        hasFlown ||= race.karts.some(({ mode }) => mode === 'flight');
      }
      return micros / TICKS_PER_TURN / MAX_KARTS;
    });
    return { splineMicros, levelMicros, hasFlown };
  })
    .slice(WARM_UP_TURNS)
    .filter(({ hasFlown }) => !hasFlown);
  const microsPerKartTick = median(turns.map(({ levelMicros }) => levelMicros));
  return {
    microsPerKartTick,
    ratioToSpline: microsPerKartTick / median(turns.map(({ splineMicros }) => splineMicros)),
    turns: turns.length,
    triangles: level.world.collision.patches.length,
  };
}

export async function benchSim(content: Content): Promise<object> {
  const track = withCourse(buildTrack(findTrack(content, 'clover-hills')));
  const race = longRace(content, track);
  const rapier = await RapierKarts.create(track, MAX_KARTS);
  const stepOurs = (): unknown => stepRace(race, NO_INPUTS, track);
  const stepRapier = (): void => rapier.step();

  const turns = Array.from({ length: WARM_UP_TURNS + TURNS }, () => {
    const turn = { ours: 0, rapier: 0, rapierSpeed: 0 };
    for (let tick = 0; tick < TICKS_PER_TURN; tick++) turn.ours += microsOf(stepOurs);
    for (let tick = 0; tick < TICKS_PER_TURN; tick++) {
      turn.rapierSpeed += rapier.steer() / TICKS_PER_TURN;
      turn.rapier += microsOf(stepRapier);
    }
    return turn;
  }).slice(WARM_UP_TURNS);

  const microsPerKartTick = median(turns.map((turn) => turn.ours)) / TICKS_PER_TURN / MAX_KARTS;
  const rapierMicrosPerKartTick =
    median(turns.map((turn) => turn.rapier)) / TICKS_PER_TURN / MAX_KARTS;
  return {
    microsPerKartTick,
    rapierMicrosPerKartTick,
    ratioToRapier: microsPerKartTick / rapierMicrosPerKartTick,
    rapierMetresPerSecond: median(turns.map((turn) => turn.rapierSpeed)),
    bytesPerSteadyTick: bytesPerCall(stepOurs),
    copyMicros: copyMicros(race),
    triangles: track.world.collision.patches.length,
    canyon: await withCanyon(async (mod) =>
      measureLevel(content, track, readGameFiles([mod]).modTracks[0]),
    ),
  };
}
