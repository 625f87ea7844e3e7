// Invented rides from one place to another, as [east, north, height] in metres.
import { createRandom, randomBetween } from '../../src/base/math/index.ts';
import { arc, lonLat } from './venues.ts';

export type Fix = [east: number, north: number, height: number];

const STEP_METRES = 6;

/** Gives a line heights that rise evenly from 900 m. */
export function climbing(places: readonly number[][], gradient: number): Fix[] {
  let metres = 0;
  return places.map(([east, north], at) => {
    const [lastEast, lastNorth] = places[Math.max(0, at - 1)];
    metres += Math.hypot(east - lastEast, north - lastNorth);
    return [east, north, 900 + gradient * metres];
  });
}

/** A mountain pass: legs that run east and west in turn, stacked northwards and joined by hairpins. */
export function pass({ legs = 8, legMetres = 180, apartMetres = 24, gradient = 0.08 } = {}): Fix[] {
  const steps = Math.round(legMetres / STEP_METRES);
  const places = Array.from({ length: legs }, (_, leg) => {
    const north = leg * apartMetres;
    const straight = Array.from({ length: steps }, (_, at) => [(at * legMetres) / steps, north]);
    const radius = apartMetres / 2;
    const turn = leg < legs - 1 ? arc([legMetres, north + radius], radius, -90, 90, 6) : [];
    const eastwards = [...straight, ...turn.slice(0, -1)];
    return leg % 2 ? eastwards.map(([east, north]) => [legMetres - east, north]) : eastwards;
  });
  return climbing(places.flat(), gradient);
}

/** A road that winds eastwards along a valley. */
export const valley = (eastMetres: number, gradient = 0.02): Fix[] =>
  climbing(
    Array.from({ length: eastMetres / STEP_METRES }, (_, at) => [
      at * STEP_METRES,
      70 * Math.sin(at / 28) + 12 * Math.sin(at / 9),
    ]),
    gradient,
  );

export function withJitter(ride: readonly Fix[], metres: number, seed = 1): Fix[] {
  const random = createRandom(seed);
  return ride.map(
    (fix) => fix.map((value) => value + randomBetween(random, -metres, metres)) as Fix,
  );
}

export const rideMetres = (ride: readonly Fix[]): number =>
  climbing(ride, 1)[ride.length - 1][2] - 900;

/** Each ride is a track of its own. */
export function asGpx(...rides: readonly (readonly Fix[])[]): string {
  const point = (fix: Fix): string => {
    const [lon, lat] = lonLat([fix[0], fix[1]]);
    return `<trkpt lat="${lat}" lon="${lon}"><ele>${fix[2].toFixed(1)}</ele></trkpt>`;
  };
  const tracks = rides.map((ride) => `<trk><trkseg>${ride.map(point).join('\n')}</trkseg></trk>`);
  return `<gpx version="1.1">${tracks.join('\n')}</gpx>`;
}
