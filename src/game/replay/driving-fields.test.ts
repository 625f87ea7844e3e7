import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { validateTrack } from '../track/index.ts';
import { courseOf, drivingFields } from './driving-fields.ts';

const stretch = { fromMetres: 10, toMetres: 20 };
const route = {
  points: [0, 1, 2].map((x) => ({
    position: [x, 0, 0],
    widthMetres: 9,
    rollDegrees: 1,
    up: [0, 1, 0],
    bendDegrees: 2,
  })),
  features: [
    { kind: 'pad', atMetres: 1 },
    { kind: 'ramp', atMetres: 2, widthMetres: 5, launchMph: 50 },
    { kind: 'gravity', atMetres: 3, down: 'surface' },
    { kind: 'section', atMetres: 4, name: 'Hill' },
    { kind: 'ring', atMetres: 5 },
    { kind: 'boxes', atMetres: 6, count: 2 },
    { kind: 'find', atMetres: 7, name: 'Hat' },
    { kind: 'gap', ...stretch },
    { kind: 'flight', ...stretch },
    { kind: 'surface', ...stretch, surface: 'dirt' },
    { kind: 'edge', ...stretch, edge: 'open', vergeMetres: 1 },
  ],
};
/** It uses every field of the format's first version. */
const track = validateTrack({
  format: 'whirlkart-track',
  version: 1,
  id: 'all',
  name: 'All',
  description: 'Everything.',
  ...route,
  branches: [{ name: 'Lane', ...stretch, ...route }],
  areas: [{ name: 'Field', ...stretch, outline: [[0, 0, 0], { atMetres: 1 }, stretch] }],
});

test('the course of a track never changes, since boards and ghosts are stored under it', () => {
  expect(createHash('sha256').update(courseOf(track)).digest('hex').slice(0, 20)).toBe(
    '6806f0e23b628a0b8d70',
  );
});

test('only names, looks and sections can change without making another course', () => {
  const pathsIn = (value, path) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
      : [path];
  const ignored = pathsIn(track, [])
    .filter((path) => path.at(-1) !== 'kind')
    .filter((path) => {
      const changed = structuredClone(track);
      path.slice(0, -1).reduce((part, key) => part[key], changed)[path.at(-1)] += 1;
      return courseOf(changed) === courseOf(track);
    });
  expect(ignored.map((path) => path.join('.'))).toEqual([
    ...['format', 'version', 'id', 'name', 'description', 'theme'],
    ...['features.3.atMetres', 'features.3.name', 'branches.0.name'],
    ...['branches.0.features.3.atMetres', 'branches.0.features.3.name', 'areas.0.name'],
  ]);
});

test('a later field counts only where it is not at its default', () => {
  const fieldsOf = drivingFields({ laps: 'drives', wind: { drivesUnless: [0, 0, 0] } });
  expect(fieldsOf({ laps: 3, wind: [0, 0, 0] })).toEqual({ laps: 3 });
  expect(fieldsOf({ laps: 3, wind: [0, 0, 1] })).toEqual({ laps: 3, wind: [0, 0, 1] });
});
