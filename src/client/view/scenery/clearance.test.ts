// @module-tag slow
import { readdirSync, readFileSync } from 'node:fs';
import { BoxGeometry, Matrix4, Mesh, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import {
  addScaled,
  distance,
  lerp,
  normalize,
  subtract,
  vector,
} from '../../../base/math/index.ts';
import { readContent } from '../../../cli/content.ts';
import { findTheme } from '../../../game/content/index.ts';
import { createRace, stepRace } from '../../../game/race/index.ts';
import { buildMeshTrack, buildTrack, mirrorTrack, parseTrack } from '../../../game/track/index.ts';
import {
  aim,
  castRay,
  createRay,
  FLIGHT_HEIGHT_METRES,
  isGap,
  reachMetres,
} from '../../../game/world/index.ts';
import { QUALITIES } from '../quality.ts';
import { Materials } from '../render/materials.ts';
import { roadPoint } from '../road/place.ts';
import { placeMoon } from './orbit.ts';
import { Scenery } from './scenery.ts';

// The start line's banner is lettered on a canvas.
vi.stubGlobal('document', { createElement: () => ({ getContext: () => null }) });

const tracks = Object.fromEntries(
  readdirSync('content/tracks').map((file) => {
    const track = buildTrack(parseTrack(readFileSync(`content/tracks/${file}`)));
    return [track.id, track];
  }),
);
const LANES = 10;
const TIMEOUT_MILLISECONDS = 60_000;

const { themes } = readContent();

/** The scenery as it is drawn by a camera that sees all of it from close by. */
function buildScenery(track, themeName = track.look.theme) {
  const scenery = new Scenery(track, findTheme(themes, themeName), new Materials(QUALITIES.high));
  scenery.update({ position: new Vector3(), classify: () => 'near' }, 0);
  scenery.road.removeFromParent();
  scenery.getObjectByName('sky').removeFromParent();
  return scenery;
}

/** Returns a test of whether a line between two points touches any triangle of the scenery. */
function lineTest(scenery) {
  const positions = [];
  const [point, matrix] = [new Vector3(), new Matrix4()];
  scenery.updateMatrixWorld(true);
  scenery.traverseVisible(({ geometry, matrixWorld, instanceMatrix, count }) => {
    for (let copy = 0; geometry && copy < (instanceMatrix ? count : 1); copy++) {
      if (instanceMatrix)
        matrix.fromArray(instanceMatrix.array, copy * 16).premultiply(matrixWorld);
      else matrix.copy(matrixWorld);
      for (const index of geometry.index.array) {
        point.fromBufferAttribute(geometry.attributes.position, index).applyMatrix4(matrix);
        positions.push(point.x, point.y, point.z);
      }
    }
  });
  const { collision } = buildMeshTrack({ positions, start: { position: vector() } }).world;
  const ray = createRay();
  const cast = (from, to) => {
    aim(ray, from, normalize(vector(), subtract(vector(), to, from)), distance(from, to));
    return castRay(ray, collision);
  };
  return (from, to) => cast(from, to) || cast(to, from);
}

/** Where lines up from, along and across each road and flight path touch something. */
function obstructions(track, touches) {
  const found = new Set();
  for (const route of track.look.roads) {
    for (const station of route.stations.slice(0, -1).filter((each) => !isGap(each))) {
      const top = station.flight ? FLIGHT_HEIGHT_METRES + 6 : 4;
      const at = (end, lane, upMetres) => {
        const reach = (side) => (end.flight ? end.halfWidthMetres : reachMetres(end, side)) - 0.1;
        return roadPoint(route, end.metres, lerp(-reach(-1), reach(1), lane / LANES), upMetres);
      };
      for (let lane = 0; lane <= LANES; lane++) {
        const lines = [[at(station, lane, 0.15), at(station, lane, top)]];
        for (const upMetres of [1, top]) {
          const from = at(station, lane, upMetres);
          lines.push([from, at(route.stations[station.index + 1], lane, upMetres)]);
          if (lane > 0) lines.push([from, at(station, lane - 1, upMetres)]);
        }
        if (lines.some((line) => touches(...line)))
          found.add(`${route.index}:${Math.round(station.metres)}`);
      }
    }
  }
  return [...found];
}

// Scenery is scattered afresh on a mirrored track.
const mirrored = readdirSync('content/tracks').map((file) => {
  const track = buildTrack(mirrorTrack(parseTrack(readFileSync(`content/tracks/${file}`))));
  return [`${track.id} in the mirror`, track];
});

describe.each([...Object.entries(tracks), ...mirrored])(
  '%s',
  { timeout: TIMEOUT_MILLISECONDS },
  (_id, track) => {
    test('names a theme that exists', () => {
      expect(themes.map(({ id }) => id)).toContain(track.look.theme);
    });

    test('nothing stands in a road, a flight path or a jump, or in the way of the camera', () => {
      const touches = lineTest(buildScenery(track));
      expect(obstructions(track, touches)).toEqual([]);

      const race = createRace(track, {
        entrants: ['easy', 'normal', 'hard', 'hard'].map((skill) => ({ skill })),
      });
      const struck = new Set();
      for (
        let tick = 0;
        tick < 6000 && race.karts[0].progress.metres < track.look.roads[0].lengthMetres;
        tick++
      ) {
        stepRace(race, [], track);
        for (const { mode, position, up, location } of race.karts) {
          const { leftMetres, route, station } = location;
          const below = track.look.roads[route].stations[station];
          const isFalling =
            location.heightMetres < 0 || Math.abs(leftMetres) > reachMetres(below, leftMetres);
          if (mode !== 'air' || isFalling) continue;
          const [from, to] = [0.5, 4].map((metres) => addScaled(vector(), position, up, metres));
          if (touches(from, to)) struck.add(`${route}:${Math.round(location.metres)}`);
        }
      }
      expect([...struck]).toEqual([]);
    });
  },
);

// Each theme takes one track that was not made for it.
test.each([
  ['desert', 'ember-loops'],
  ['snow', 'neon-walls'],
  ['city', 'ribbon-moon'],
  ['volcano', 'frost-flume'],
  ['space', 'clover-hills'],
  ['meadow', 'ribbon-moon'],
])('the %s theme keeps clear of %s', { timeout: TIMEOUT_MILLISECONDS }, (theme, id) => {
  expect(obstructions(tracks[id], lineTest(buildScenery(tracks[id], theme)))).toEqual([]);
});

test('a post in the road would be noticed', () => {
  const track = tracks['clover-hills'];
  const post = new Mesh(new BoxGeometry(0.4, 6, 0.4));
  post.position.copy(roadPoint(track.look.roads[0], 101, 0));
  expect(obstructions(track, lineTest(post))).not.toEqual([]);
});

test('the moon fills most of the space inside the ribbon', () => {
  const { centre, radiusMetres } = placeMoon(tracks['ribbon-moon']);
  expect(centre.length()).toBeLessThan(12);
  expect(radiusMetres).toBeGreaterThan(54);
  expect(radiusMetres).toBeLessThan(68);
});
