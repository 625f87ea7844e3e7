import { Box3, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { createScene, heightField } from '../../../../test/support/gltf-scene.ts';
import { levelMeshes, YARD, YARD_STAGE } from '../../../../test/support/level-mod.ts';
import { content } from '../../../../test/support/scenes.ts';
import { sumOf, vector } from '../../../base/math/index.ts';
import { findTheme } from '../../../game/content/index.ts';
import { bakeMesh } from '../../../game/level/import/index.ts';
import { LocalRace, readDrawnRace } from '../../../game/play/index.ts';
import { createRace } from '../../../game/race/index.ts';
import { buildTrack, mirrorTrack, PROP_LIBRARY, validateTrack } from '../../../game/track/index.ts';
import { createFrame, dropOnGround, poseAt } from '../../../game/world/index.ts';
import { QUALITIES } from '../quality.ts';
import { Culler } from '../render/culler.ts';
import { Materials } from '../render/materials.ts';
import { boundsOf } from '../road/keep-out.ts';
import { buildMarkings } from '../road/markings.ts';
import { FURNITURE } from '../scenery/props/furniture.ts';
import { propGeometry } from '../scenery/props/index.ts';
import { Scenery } from '../scenery/scenery.ts';
import { Terrain } from '../scenery/terrain.ts';
import { Furnishings } from './furnishings.ts';

// The start line's banner is lettered on a canvas.
vi.stubGlobal('document', { createElement: () => ({ getContext: () => null }) });

const meadow = findTheme(content.themes, 'meadow');
const SEES_ALL = { position: new Vector3(), classify: () => 'near' };
/** It simplifies nothing, however far away. */
const EXACT = {
  ...QUALITIES.high,
  errorRadians: 0,
  levelTriangles: Infinity,
  propTriangles: Infinity,
};
const near = (values) => values.map((value) => expect.closeTo(value, 2));

const arena = (fields) =>
  validateTrack({
    format: 'whirlkart-track',
    version: 1,
    id: 'field',
    name: 'Field',
    kind: 'arena',
    points: [],
    spawns: [{ position: [5, 0, 5] }],
    ...fields,
  });
const SQUARE = [{ outline: [-1, -1, 1, 1].map((x, at) => [40 * x, 0, [-40, 40, 40, -40][at]]) }];
const furnish = (track, settings = EXACT, terrain = undefined) =>
  new Furnishings(track, meadow, new Materials(settings), terrain);

function shownMeshes(root, culler = SEES_ALL) {
  if (root instanceof Scenery) root.update(culler, 0);
  else root.cull(culler);
  root.updateMatrixWorld(true);
  const meshes = [];
  root.traverseVisible((object) => object.isMesh && meshes.push(object));
  return meshes;
}

/** Where each instance in view is, in the world. */
const placements = (root) =>
  shownMeshes(root)
    .filter(({ isInstancedMesh }) => isInstancedMesh)
    .flatMap((mesh) =>
      Array.from({ length: mesh.count }, (_, copy) =>
        new Matrix4().fromArray(mesh.instanceMatrix.array, copy * 16).premultiply(mesh.matrixWorld),
      ),
    );
const positionOf = ({ elements }) => elements.slice(12, 15);

describe.each(Object.entries(PROP_LIBRARY))('the %s', (name, { size }) => {
  test.each([true, false])('is as large as what karts meet (detailed: %s)', (detailed) => {
    const { min, max } = boundsOf(propGeometry(name, detailed));
    if (name in FURNITURE) {
      const wanted = [-size[0] / 2, 0, -size[2] / 2, size[0] / 2, size[1], size[2] / 2];
      for (const [at, metres] of [...min, ...max].entries())
        expect(Math.abs(metres - wanted[at])).toBeLessThan(0.06);
    } else {
      // A tree is wider than its trunk, but nothing solid may be much larger than it looks.
      expect(max.y / size[1]).toBeGreaterThan(0.7);
      expect(max.y / size[1]).toBeLessThan(1.4);
      expect((max.x - min.x) / size[0]).toBeGreaterThan(
        PROP_LIBRARY[name].contact === 'none' ? 0.4 : 0.7,
      );
    }
  });
});

test.each([false, true])('a mover is drawn where karts meet it (mirrored: %s)', (isMirrored) => {
  const motion = { kind: 'path', points: [[30, 0, 0]] };
  const file = arena({ areas: SQUARE, movers: [{ model: 'van', position: [10, 0, 20], motion }] });
  const track = buildTrack(isMirrored ? mirrorTrack(file) : file);
  const furnishings = furnish(track);
  const live = new LocalRace(createRace(track, { entrants: [{}] }), track);
  live.run(90.25 / 60, () => ({ inputs: [0] }));
  furnishings.animate({ drawn: readDrawnRace(live), poses: live.poses, seconds: 0 });
  // The karts are shown a quarter of the way from tick 89 to tick 90.
  const { position } = poseAt(createFrame(), track.world.movers[0], 89.25 / 60);
  expect(placements(furnishings).map(positionOf)).toEqual([near(Object.values(position))]);
  expect(Math.sign(position.x)).toBe(isMirrored ? -1 : 1);
});

describe('a prop that scatters', () => {
  const props = ['cone', 'tyres'].map((model, at) => ({ model, position: [0, 0, at] }));
  const track = buildTrack(arena({ areas: SQUARE, props }));

  /** A kart goes from 6 m before the props to 4 m past them, within one frame. */
  function driveBy(x) {
    const furnishings = furnish(track);
    const drawn = { seconds: 0, karts: [] };
    const step = (seconds, z, speed, isCut = false) => {
      const kart = {
        position: vector(x, 0, z),
        velocity: vector(0, 0, speed),
        up: vector(0, 1, 0),
      };
      furnishings.animate({ drawn, poses: [kart], seconds, isCut });
      return placements(furnishings);
    };
    step(0, -6, 20);
    step(0.5, 4, 20);
    return (seconds, isCut) => step(seconds, 30, 0, isCut);
  }

  test('flies off ahead of a kart, stays above the ground and comes back', () => {
    const wait = driveBy(0.3);
    const [cone, tyres] = wait(0.4).map(positionOf);
    expect(cone[2]).toBeGreaterThan(6);
    expect(tyres).toEqual(near([0, -0.06, 1]));
    for (let step = 0; step < 12; step++) expect(positionOf(wait(0.1)[0])[1]).toBeGreaterThan(-0.7);
    expect(wait(3)[0].getMaxScaleOnAxis()).toBe(0);
    const [back] = wait(5);
    expect([...positionOf(back), back.getMaxScaleOnAxis()]).toEqual(near([0, -0.06, 0, 1]));
  });

  test('stays where a kart misses it, and is put back by a cut', () => {
    expect(positionOf(driveBy(2)(0.4)[0])).toEqual(near([0, -0.06, 0]));
    const wait = driveBy(0);
    wait(0.4);
    expect(positionOf(wait(0.1, true)[0])).toEqual(near([0, -0.06, 0]));
  });
});

test("a prop beyond the track stands on the land, and the theme's scenery keeps off it", () => {
  const props = [{ model: 'platform', position: [75, 40, 0], scale: 5 }];
  const [bare, furnished] = [[], props].map((each) =>
    buildTrack(arena({ areas: SQUARE, props: each })),
  );
  const terrain = new Terrain(furnished, meadow.landscape.relief);
  const [stood] = placements(furnish(furnished, EXACT, terrain)).map(positionOf);
  expect(stood).toEqual(near([75, Math.max(terrain.heightAt(75, 0), terrain.waterLevelMetres), 0]));

  const countUnder = (track) => {
    const scenery = new Scenery(track, { ...meadow, flyers: undefined }, new Materials(EXACT));
    scenery.furnishings.removeFromParent();
    const places = placements(scenery).map(positionOf);
    return places.filter(([x, , z]) => Math.abs(x - 75) < 25 && Math.abs(z) < 25).length;
  };
  expect(countUnder(bare)).toBeGreaterThan(5);
  expect(countUnder(furnished)).toBe(0);
});

describe('a level of 300 materials and 240,000 triangles', async () => {
  const scene = createScene();
  const rough = (x, z) => Math.sin(x * 1.3) * Math.cos(z * 0.9) * 0.4;
  const tile = heightField(20, 1, rough);
  for (let at = 0; at < 300; at++) {
    const material = scene.document.createMaterial().setBaseColorFactor([at / 300, 0.5, 0, 1]);
    const place = [(at % 15) * 20, at === 299 ? -30 : 0, Math.floor(at / 15) * 20];
    scene.node('tile', scene.mesh(tile, material)).setTranslation(place);
  }
  const { mesh, hash } = await bakeMesh(scene.document);
  const track = buildTrack(arena({ level: { mesh: hash } }), new Map([[hash, mesh]]));

  test.each(Object.entries(QUALITIES))('is one draw call within the %s budget', (_, settings) => {
    const camera = new PerspectiveCamera(70, 2, 0.2, settings.viewMetres);
    camera.position.set(5, 3, 5);
    camera.lookAt(150, 0, 150);
    camera.updateMatrixWorld();
    const culler = new Culler(settings);
    culler.update(camera);
    const meshes = shownMeshes(furnish(track, settings), culler);
    expect(meshes).toHaveLength(1);
    const [{ geometry, cells }] = meshes;
    const inView = cells.filter(({ nearness }) => nearness !== 'hidden');
    expect(sumOf(inView, ({ levels }) => levels[0].triangles)).toBeGreaterThan(150_000);
    expect(geometry.drawRange.count / 3).toBeLessThanOrEqual(settings.levelTriangles);
    expect(inView.every(({ levels, level }) => levels[level].triangles > 0)).toBe(true);
    expect(inView.find(({ bounds }) => bounds.distanceToPoint(camera.position) < 4).level).toBe(0);
  });

  test("lies wholly above the theme's sea, and gets none of its land", () => {
    const scenery = new Scenery(track, meadow, new Materials(QUALITIES.low));
    scenery.furnishings.removeFromParent();
    const others = shownMeshes(scenery).filter(({ name }) => name !== 'sky');
    expect(others).toHaveLength(1);
    expect(new Box3().setFromObject(others[0]).max.y).toBeLessThan(-30.4);
  });
});

test.each([
  ['circuit', YARD, 1],
  ['stage', YARD_STAGE, 2],
])("the lines of a %s lie on its level's ground, at its ends", (_, file, lines) => {
  // The course is banked, and the level's road is not.
  const points = file.points.map((point) => ({ ...point, rollDegrees: 5 }));
  const track = buildTrack({ ...file, points }, levelMeshes);
  const { position, color } = buildMarkings(track, meadow).toGeometry().attributes;
  const { routes, startMetres, finishMetres, lengthMetres } = track.course;
  const ends = [startMetres, finishMetres % lengthMetres].map(
    (metres) => routes[0].stations[Math.round(metres / routes[0].spacingMetres)].position,
  );
  const chequered = new Set();
  for (let index = 0; index < position.count; index++) {
    const point = new Vector3().fromBufferAttribute(position, index);
    const ground = point.clone();
    dropOnGround(ground, track.world.collision, { aboveMetres: 1, belowMetres: 2 });
    expect(point.y - ground.y).toBeCloseTo(0.04, 1);
    if (color.getX(index) < 0.1) chequered.add(ends.findIndex((end) => point.distanceTo(end) < 11));
  }
  expect([...chequered]).toEqual([0, 1].slice(0, lines));
});
