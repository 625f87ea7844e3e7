import { getHeapStatistics } from 'node:v8';
import { median } from '../src/base/math/index.ts';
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
import { buildTrack, withCourse } from '../src/game/track/index.ts';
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

export async function benchSim(content: Content): Promise<object> {
  const track = withCourse(buildTrack(findTrack(content, 'clover-hills')));
  const entrants = drawRivals(content, MAX_KARTS, 1).map((racer) => entrantOf(racer, 'hard'));
  const race = createRace(track, { entrants, laps: 30, items: content.items });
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
  };
}
