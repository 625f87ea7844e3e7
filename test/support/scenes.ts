// Small worlds and ways to drive in them, shared by the tests.

import { addScaled, copy, dot, scale, vector } from '../../src/base/math/index.ts';
import { readContent } from '../../src/cli/content.ts';
import { findTrack } from '../../src/game/content/index.ts';
import { COUNTDOWN_TICKS, createRace, stepRace } from '../../src/game/race/index.ts';
import { resetGravity } from '../../src/game/simulation/kart/gravity.ts';
import { buildMeshTrack, buildTrack } from '../../src/game/track/index.ts';
import { createFrame, frameAt, locate, stationAt } from '../../src/game/world/index.ts';

export const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();

export const floor = (half = 2000, y = 0) =>
  quad([-half, y, -half], [-half, y, half], [half, y, half], [half, y, -half]);

/** An upright sheet with no thickness, across the z axis. */
export const wallAt = (z) => quad([-2000, -1, z], [-2000, 9, z], [2000, 9, z], [2000, -1, z]);

/** Ground made of a side view, given as [z, y] pairs. */
export const profile = (points, half = 30) =>
  points.slice(1).flatMap(([z, y], index) => {
    const [nearZ, nearY] = points[index];
    return quad([-half, nearY, nearZ], [-half, y, z], [half, y, z], [half, nearY, nearZ]);
  });

export const meshTrack = (positions, start = {}, options = {}) =>
  buildMeshTrack({
    positions,
    start: { position: vector(), forward: vector(0, 0, 1), ...start },
    ...options,
  });

export const trackFile = (points, extra = {}) => ({
  format: 'whirlkart-track',
  version: 1,
  id: 'test',
  name: 'Test',
  points: points.map((point) => (Array.isArray(point) ? { position: point } : point)),
  ...extra,
});

/** About 1,050 m: straights along z at x = 0 and x = 80, from z = -200 to 200, turning left. */
export const OVAL = [
  [0, 0, 0],
  [0, 0, 100],
  [0, 0, 170],
  [0, 0, 200],
  [12, 0, 228],
  [40, 0, 240],
  [68, 0, 228],
  [80, 0, 200],
  [80, 0, 170],
  [80, 0, 100],
  [80, 0, 0],
  [80, 0, -100],
  [80, 0, -170],
  [80, 0, -200],
  [68, 0, -228],
  [40, 0, -240],
  [12, 0, -228],
  [0, 0, -200],
  [0, 0, -170],
  [0, 0, -100],
];

export const oval = (extra = {}) => buildTrack(trackFile(OVAL, extra));

export const content = readContent();

const builtTracks = new Map();

export function builtInTrack(id) {
  if (!builtTracks.has(id)) builtTracks.set(id, buildTrack(findTrack(content, id)));
  return builtTracks.get(id);
}

/** Where a named section of the main road begins. */
export const sectionMetres = (track, name) =>
  track.course.routes[0].features.find((feature) => feature.name === name).atMetres;

/** A race whose countdown is over, with helpers that drive its first kart. */
export function scene(track, options = {}) {
  const race = createRace(track, { entrants: [{}], ...options });
  const [kart] = race.karts;
  const events = [];
  /** `input` is one for all karts, a list, or a function of the tick. `undefined` lets bots drive. */
  const run = (ticks, input, afterTick = () => {}) => {
    for (let tick = 0; tick < ticks; tick++) {
      const given = typeof input === 'function' ? input(tick) : input;
      events.push(
        ...stepRace(race, Array.isArray(given) ? given : race.karts.map(() => given), track),
      );
      if (afterTick(tick) === 'stop') return;
    }
  };
  run(COUNTDOWN_TICKS + 1, {});
  events.length = 0;
  return {
    race,
    kart,
    events,
    run,
    eventsOf: (type) => events.filter((event) => event.type === type),
    speed: (which = kart) => dot(which.velocity, which.forward),
    launch: (metresPerSecond, which = kart) =>
      scale(which.velocity, which.forward, metresPerSecond),
    /** Stands a kart on the main road as if it had driven there. */
    place(metres, leftMetres = 0, which = kart, heightMetres = 0) {
      const [main] = track.course.routes;
      const frame = frameAt(createFrame(), main, metres, leftMetres);
      addScaled(which.position, frame.position, frame.up, heightMetres);
      copy(which.forward, frame.forward);
      copy(which.up, frame.up);
      which.location.station = stationAt(main, metres).index;
      locate(which.location, main, which.position);
      which.progress.metres = metres;
      resetGravity(which, track.world);
      which.rescue.safeProgressMetres = metres;
      which.rescue.safeMetres = which.location.metres;
    },
  };
}

export const GAS = { throttle: 1 };
