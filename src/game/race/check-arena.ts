// An arena has no course to check, so bots tour it, and its map is searched for what they cannot reach.
import { groupBy, type ReadonlyVector } from '../../base/math/index.ts';
import { freeRoam } from '../modes/index.ts';
import { MAX_KARTS, raceSeconds } from '../simulation/index.ts';
import type { Navigation, Problem, Track } from '../track/index.ts';
import { spotNear, zonesOfKind } from '../world/index.ts';
import { createRaceInMode } from './create.ts';
import { longestSecondsOf, runBots } from './run.ts';

const NEAR_METRES = 4;
/** A few falls are part of the fun. This many for each kart in a minute mean that the arena is at fault. */
const TOO_MANY_RESCUES = 2;

const describe = ({ x, y, z }: ReadonlyVector): string =>
  `[${[x, y, z].map(Math.round).join(', ')}]`;

function findCutOff({ world }: Track, { grid, stepsTowards }: Navigation): Problem[] {
  const first = spotNear(grid, world.spawns[0].position, NEAR_METRES);
  const steps = first < 0 ? [] : stepsTowards(first);
  const isReached = (spot: number): boolean => spot === first || steps[spot] >= 0;
  const places = { spawn: world.spawns, box: zonesOfKind(world, 'box') };
  return Object.entries(places).flatMap(([kind, all]) => {
    const cutOff = all.filter(
      ({ position }) => spotNear(grid, position, NEAR_METRES, isReached) < 0,
    );
    if (cutOff.length === 0) return [];
    const others = cutOff.length > 1 ? `, or to ${cutOff.length - 1} more` : '';
    const message = `bots know no way from the first spawn to the ${kind} at ${describe(cutOff[0].position)}${others}; move it, or add a ramp`;
    return { severity: 'warning', message, atMetres: 0 };
  });
}

export function checkArena(
  track: Track,
  navigation: Navigation,
  onProgress?: (share: number) => void,
): Problem[] {
  const entrants = Array.from({ length: MAX_KARTS }, () => ({}));
  const race = createRaceInMode(
    track,
    { mode: freeRoam.id, options: { minutes: 1 } },
    { entrants },
  );
  const rescues: { reason: string; place: string }[] = [];
  runBots(race, track, (events) => {
    for (const event of events)
      if (event.type === 'rescue')
        rescues.push({ reason: event.reason, place: describe(race.karts[event.kart].position) });
    onProgress?.(Math.min(1, raceSeconds(race) / longestSecondsOf(race, track)));
  });
  const driven = [...groupBy(rescues, ({ reason }) => reason)].map(([reason, all]): Problem => {
    const what = reason === 'stuck' ? 'got stuck' : 'fell or left the bounds';
    return {
      severity: all.length >= TOO_MANY_RESCUES * MAX_KARTS ? 'error' : 'warning',
      message: `in a minute, ${MAX_KARTS} bots ${what} ${all.length === 1 ? 'once' : `${all.length} times`}, first at ${all[0].place}`,
      atMetres: 0,
    };
  });
  return [...findCutOff(track, navigation), ...driven];
}
