import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readContent } from '../../../cli/content.ts';
import { findTheme } from '../../../game/content/index.ts';
import { buildTrack } from '../../../game/track/index.ts';
import { createFrame, frameAt, reachMetres, stationAt } from '../../../game/world/index.ts';
import { KeepOut } from '../road/keep-out.ts';
import { buildMarkings } from '../road/markings.ts';
import { LANDMARKS } from './landmarks.ts';
import { placeScenery } from './placement.ts';
import { Terrain } from './terrain.ts';

const { themes } = readContent();
const theme = findTheme(themes, 'meadow');
const { landscape } = theme;
const header = { format: 'whirlkart-track', version: 1, id: 'test', name: 'Test' };
const round = (count, at) => Array.from({ length: count }, (_, i) => at((i / count) * Math.PI * 2));

const clover = buildTrack(JSON.parse(readFileSync('content/tracks/clover-hills.json', 'utf8')));
const figureOfEight = buildTrack({
  ...header,
  points: round(24, (angle) => ({
    position: [200 * Math.sin(angle), 4.5 * Math.cos(angle), 90 * Math.sin(2 * angle)],
    rollDegrees: 20 * Math.sin(angle),
  })),
});
const ledge = buildTrack({
  ...header,
  points: round(12, (angle) => ({ position: [150 * Math.sin(angle), 0, 150 * Math.cos(angle)] })),
  features: [{ kind: 'edge', fromMetres: 200, toMetres: 400, side: 'left', edge: 'open' }],
});

/** The corners and the middle of every triangle that a kart can drive on. */
function groundPoints(track) {
  return track.patches
    .filter(({ surface }) => surface !== 'wall')
    .flatMap(({ positions, indices }) =>
      indices.flatMap((index, corner) => {
        const own = positions.slice(index * 3, index * 3 + 3);
        if (corner % 3 > 0) return [own];
        const triangle = indices.slice(corner, corner + 3);
        const mean = (axis) => triangle.reduce((sum, at) => sum + positions[at * 3 + axis] / 3, 0);
        return [own, [0, 1, 2].map(mean)];
      }),
    );
}

describe.each(Object.entries({ clover, figureOfEight, ledge }))('%s', (_name, track) => {
  const terrain = new Terrain(track, landscape.relief);
  const points = groundPoints(track);
  const depths = points.map(([x, y, z]) => y - terrain.heightAt(x, z)).sort((a, b) => a - b);

  test('the terrain stays under all drivable ground', () => {
    expect(depths[0]).toBeGreaterThan(0.05);
  });

  test('the terrain rises to meet most of the road', () => {
    expect(depths[depths.length >> 1]).toBeLessThan(theme.road.slabMetres);
  });

  test('scenery stands clear of all drivable ground, and is the same each time', () => {
    const scenery = placeScenery(track, theme, landscape, terrain, new KeepOut(track));
    const clearance = ({ position }) =>
      Math.sqrt(
        points.reduce(
          (least, [x, , z]) => Math.min(least, (x - position.x) ** 2 + (z - position.z) ** 2),
          Number.POSITIVE_INFINITY,
        ),
      );
    expect(scenery.props.length).toBeGreaterThan(500);
    expect(Math.min(...scenery.props.map(clearance))).toBeGreaterThan(1);
    for (const landmark of scenery.landmarks) {
      expect(clearance(landmark)).toBeGreaterThan(LANDMARKS[landmark.name].asideMetres / 2);
    }
    expect(placeScenery(track, theme, landscape, terrain, new KeepOut(track))).toEqual(scenery);
  });
});

test('there is water under a gap', () => {
  const terrain = new Terrain(clover, landscape.relief);
  const gap = clover.course.routes[0].stations.filter((station) => !station.solid);
  expect(gap.length).toBeGreaterThan(0);
  for (const { position } of gap) {
    expect(terrain.heightAt(position.x, position.z)).toBeLessThan(terrain.waterLevelMetres);
  }
});

test('there is water beside an open edge, and land beside the wall opposite', () => {
  const terrain = new Terrain(ledge, landscape.relief);
  const [route] = ledge.course.routes;
  const [open, walled] = [1, -1].map((side) => {
    const leftMetres = side * (reachMetres(stationAt(route, 300), side) + 3);
    const { position } = frameAt(createFrame(), route, 300, leftMetres);
    return terrain.heightAt(position.x, position.z);
  });
  expect(open).toBeLessThan(terrain.waterLevelMetres);
  expect(walled).toBeGreaterThan(-1);
});

test('karts have room under an upside-down road', () => {
  const track = buildTrack({
    ...header,
    points: round(16, (angle) => ({
      position: [150 * Math.sin(angle), 0, 150 * Math.cos(angle)],
      rollDegrees: 90 - 90 * Math.cos(angle),
    })),
  });
  const terrain = new Terrain(track, landscape.relief);
  const hanging = track.look.roads[0].stations.filter(({ up }) => up.y < -0.8);
  expect(hanging.length).toBeGreaterThan(20);
  for (const { position } of hanging) {
    const below = Math.max(terrain.heightAt(position.x, position.z), terrain.waterLevelMetres);
    expect(position.y - below).toBeGreaterThan(6);
  }
});

test('an unknown theme is the meadow', () => {
  for (const name of ['volcano?', 'constructor']) expect(findTheme(themes, name)).toBe(theme);
});

test('paint faces outward all the way round a tube', () => {
  const tube = buildTrack({
    ...header,
    gravity: 'surface',
    road: { widthMetres: 50, vergeMetres: 0, edge: 'open' },
    points: round(12, (angle) => ({
      position: [200 * Math.sin(angle), 0, 200 * Math.cos(angle)],
      bendDegrees: 360,
    })),
  });
  const { position, normal } = buildMarkings(tube, theme).toGeometry().attributes;
  const underside = Array.from({ length: position.count }, (_, index) => index).filter(
    (index) => position.getY(index) < -14,
  );
  expect(underside.length).toBeGreaterThan(100);
  for (const index of underside) expect(normal.getY(index)).toBeLessThan(0);
});
