// How the time of `track import` grows with a file, beside a library that only parses the same file.
import { csvParseRows } from 'd3-dsv';
import { createRandom, randomBetween } from '../src/base/math/index.ts';
import { InputError } from '../src/base/text/index.ts';
import { IMPORT_LIMITS, importTrack } from '../src/game/track/import/index.ts';
import { medianMs } from './timing.ts';

const ROUNDS = 3;
const RADIUS_METRES = 600;
const STEP_METRES = 1.6;
const OTHER_CHANNELS = 20;

/** Latitude and longitude at this share of a lap of about 4 km, and this far outside it. */
function placeAt(share: number, outsideMetres: number): [number, number] {
  const angle = 2 * Math.PI * (share % 1);
  const radius = RADIUS_METRES + 100 * Math.sin(3 * angle) + outsideMetres;
  return [50 + (radius * Math.sin(angle)) / 111_229, 6 + (radius * Math.cos(angle)) / 71_696];
}

/** Lap after lap at 25 points a second, with a receiver's jitter and a logger's other channels. */
function lapTimerLog(points: number): string {
  const random = createRandom(1);
  const channels = Array.from({ length: OTHER_CHANNELS }, (_, index) => `channel${index}`);
  const rows = Array.from({ length: points }, (_, index) => {
    const share = (index * STEP_METRES) / (2 * Math.PI * RADIUS_METRES);
    const place = placeAt(share, randomBetween(random, -0.5, 0.5));
    const readings = channels.map(() => randomBetween(random, -9, 9).toFixed(3));
    return [index / 25, ...place.map((degrees) => degrees.toFixed(7)), ...readings].join();
  });
  return [['time', 'latitude', 'longitude', ...channels].join(), ...rows].join('\n');
}

/** The same lap, with a bypass beside every other way. Each bypass doubles the number of loops. */
function venueMap(ways: number): string {
  const parts = Math.round(ways / 3);
  const wayOf = (from: number, to: number, bulgeMetres: number): object => ({
    type: 'way',
    tags: { highway: 'raceway', oneway: 'yes' },
    geometry: Array.from({ length: 9 }, (_, step) => {
      const share = (from + ((to - from) * step) / 8) / parts;
      const [lat, lon] = placeAt(share, (bulgeMetres * step * (8 - step)) / 16);
      return { lat, lon };
    }),
  });
  const elements = Array.from({ length: parts }, (_, part) => [
    wayOf(part, part + 0.5, 0),
    wayOf(part, part + 0.5, -20 / parts),
    wayOf(part + 0.5, part + 1, 0),
  ]);
  return JSON.stringify({ elements: elements.flat() }, null, 2);
}

function measure(text: string, parse: (text: string) => unknown): object {
  const bytes = new TextEncoder().encode(text);
  let outcome = '';
  const times = medianMs(ROUNDS, {
    importMs: () => {
      try {
        outcome = `${Math.round(importTrack(bytes).lengthMetres)} m`;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        outcome = error.message;
      }
    },
    parseOnlyMs: () => parse(text),
  });
  return { megabytes: bytes.length / 1e6, ...times, outcome };
}

export function benchImport(): object {
  const logs = [IMPORT_LIMITS.points / 10, IMPORT_LIMITS.points, 2 * IMPORT_LIMITS.points];
  return {
    logs: logs.map((points) => ({ points, ...measure(lapTimerLog(points), csvParseRows) })),
    maps: [36, 360, 3600].map((ways) => ({ ways, ...measure(venueMap(ways), JSON.parse) })),
  };
}
