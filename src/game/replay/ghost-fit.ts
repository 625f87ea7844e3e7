// Decides whether a run on an earlier shape of a track still makes sense as a ghost on today's.
import { distance } from '../../base/math/index.ts';
import { buildTrack, type Track, type TrackDefinition } from '../track/index.ts';
import { widestReach } from '../world/index.ts';
import { courseOf } from './driving-fields.ts';
import type { Replay } from './replay.ts';
import { MODES, STEPS_PER_METRE } from './strips.ts';

/** A kart is looked at twice a second. */
const SAMPLES_APART = 5;
const BESIDE_ROAD_METRES = 3;
/** The rest allows for open areas and short cuts. */
const LEAST_SHARE_ON_ROAD = 0.95;
const FROM_GRID_METRES = 20;

/**
 * Whether the run was on this course, or else begins at its grid and keeps to its roads when it is
 * on the ground. Give `track` if the definition has been built already.
 */
export function ghostFits(run: Replay, definition: TrackDefinition, track?: Track): boolean {
  if (courseOf(run.plan.track) === courseOf(definition)) return true;
  const [{ course, world }, strip] = [track ?? buildTrack(definition), run.karts[0]];
  const path = Array.from(strip.x, (x, sample) => ({
    x: x / STEPS_PER_METRE,
    y: strip.y[sample] / STEPS_PER_METRE,
    z: strip.z[sample] / STEPS_PER_METRE,
  }));
  if (!course || distance(path[0], world.spawns[0].position) > FROM_GRID_METRES) return false;
  const stations = course.routes.flatMap((route) => route.stations);
  const driven = path.filter(
    (_, sample) => sample % SAMPLES_APART === 0 && MODES[strip.mode[sample]] === 'ground',
  );
  const onRoad = driven.filter((point) =>
    stations.some(
      (station) => distance(point, station.position) < widestReach(station) + BESIDE_ROAD_METRES,
    ),
  );
  return onRoad.length >= driven.length * LEAST_SHARE_ON_ROAD;
}
