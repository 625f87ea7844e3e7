import { describe, expect, test } from 'vitest';
import { content, OVAL, trackFile } from '../../../test/support/scenes.ts';
import { addScaled, distance, scale, vector } from '../../base/math/index.ts';
import { createFrame, createRaycast, frameAt } from '../world/index.ts';
import { buildTrack, formatTrack, mirrorTrack, parseTrack } from './index.ts';

const flip = ({ x, y, z }) => vector(-x, y, z);
const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** No built-in track has all of these. */
const LOPSIDED = parseTrack(
  formatTrack({
    ...trackFile(OVAL),
    id: 'lopsided',
    gravity: [0.2, -1, 0],
    features: [
      { kind: 'gravity', atMetres: 90, down: [-0.3, -1, 0.1] },
      { kind: 'edge', fromMetres: 20, toMetres: 70, side: 'left', edge: 'open', vergeMetres: 9 },
      { kind: 'ramp', atMetres: 130, leftMetres: 4, widthMetres: 5 },
      { kind: 'find', name: 'Acorn', atMetres: 40, leftMetres: 12 },
    ],
  }),
);

describe.each([...content.tracks, LOPSIDED])('$id in the mirror', (definition) => {
  const [plain, mirrored] = [definition, mirrorTrack(definition)].map(buildTrack);

  test('is a track file, and is itself again in a second mirror', () => {
    expect(parseTrack(formatTrack(mirrorTrack(definition)))).toEqual(mirrorTrack(definition));
    expect(mirrorTrack(definition)).not.toEqual(definition);
    expect(formatTrack(mirrorTrack(mirrorTrack(definition)))).toBe(formatTrack(definition));
  });

  test('has the same roads and branches, with their sides swapped', () => {
    expect(mirrored.course.routes).toHaveLength(plain.course.routes.length);
    for (const { index, stations } of plain.course.routes) {
      const others = mirrored.course.routes[index].stations;
      const errors = stations.flatMap((station, at) =>
        ['position', 'forward', 'up', 'gravity'].map((key) =>
          distance(flip(station[key] ?? vector()), others[at][key] ?? vector()),
        ),
      );
      expect(largest(errors)).toBeLessThan(1e-6);
      const sides = (list, side) => list.map((it) => [it[side].edge, it[side].vergeMetres]);
      expect(sides(others, 'rightSide')).toEqual(sides(stations, 'leftSide'));
      expect(sides(others, 'leftSide')).toEqual(sides(stations, 'rightSide'));
    }
  });

  test('has each pad, box, ring and find in its mirrored place', () => {
    expect(mirrored.world.zones).toHaveLength(plain.world.zones.length);
    const errors = plain.world.zones.map(({ kind, name, position }) =>
      Math.min(
        ...mirrored.world.zones
          .filter((zone) => zone.kind === kind && zone.name === name)
          .map((zone) => distance(zone.position, flip(position))),
      ),
    );
    expect(largest(errors)).toBeLessThan(1e-6);
  });

  test('has the same ground, ramps, areas and walls', () => {
    const [castPlain, castMirrored] = [plain, mirrored].map(createRaycast);
    const errors = [];
    for (const route of plain.course.routes) {
      for (let metres = 0.37; metres < route.lengthMetres; metres += 5) {
        for (const leftMetres of [-41.3, -23.3, -12.7, -5.3, 0.3, 4.1, 11.3, 22.1, 39.7]) {
          const { position, up, left } = frameAt(createFrame(), route, metres, leftMetres);
          const eye = addScaled(vector(), position, up, 2.1);
          const knee = addScaled(vector(), position, up, 0.6);
          const rays = [[eye, scale(vector(), up, -1)]];
          if (leftMetres === 0.3) rays.push([knee, left], [knee, scale(vector(), left, -1)]);
          for (const [from, way] of rays) {
            const reach = [castPlain(from, way, 30), castMirrored(flip(from), flip(way), 30)];
            errors.push(Math.abs(Math.min(30, reach[0]) - Math.min(30, reach[1])));
          }
        }
      }
    }
    // A quad is cut along its other diagonal in the mirror, which shows where a road or wall twists.
    expect(largest(errors)).toBeLessThan(0.25);
  });
});

test('a file that leaves out its defaults can be mirrored, and always gives one object', () => {
  const file = trackFile(OVAL);
  expect(mirrorTrack(file).points[1].position[0]).toBe(0 - file.points[1].position[0]);
  expect(mirrorTrack(file)).toBe(mirrorTrack(file));
});
