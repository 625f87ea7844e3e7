import { sumOf } from '../../base/math/index.ts';
import { createRace, runBots } from '../race/index.ts';
import { buildTrack, type Mesh, TRACK, type TrackFile } from '../track/index.ts';

const BOTS = 3;
const UNFINISHED_COST = 10;

/** Has bots drive a lap, and counts their mishaps. What moves is left out, since it is no fault of the course. */
export function countMishaps(
  course: Omit<TrackFile, 'format' | 'version' | 'id' | 'name'>,
  mesh: Mesh,
): number {
  const movers = course.movers
    ?.filter(({ node }) => node !== undefined)
    .map((mover) => ({ ...mover, effect: 'none' as const }));
  const file = {
    format: TRACK.name,
    version: TRACK.version,
    id: 'test',
    name: 'Test',
    ...course,
    movers,
    road: { edge: 'open' },
  };
  const track = buildTrack(file as TrackFile, { get: () => mesh });
  const entrants = Array.from({ length: BOTS }, () => ({ skill: 'hard' as const }));
  const { karts } = runBots(createRace(track, { entrants, laps: 1 }), track);
  return sumOf(
    karts,
    ({ rescue, progress }) => rescue.count + (progress.finished ? 0 : UNFINISHED_COST),
  );
}
