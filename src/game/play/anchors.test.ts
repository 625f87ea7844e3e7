import { describe, expect, test } from 'vitest';
import { createScene, heightField } from '../../../test/support/gltf-scene.ts';
import { levelMeshes, YARD, YARD_ARENA, YARD_STAGE } from '../../../test/support/level-mod.ts';
import { content } from '../../../test/support/scenes.ts';
import { along, clone, distance, dot, length, vector } from '../../base/math/index.ts';
import { ChaseCamera } from '../../kit/camera/index.ts';
import { findScene } from '../content/index.ts';
import { bakeMesh } from '../level/import/index.ts';
import { createRace } from '../race/index.ts';
import { buildTrack } from '../track/index.ts';
import { createFrame, dropOnGround, frameAt } from '../world/index.ts';
import { shotAt } from './anchors.ts';
import { cameraFor } from './camera.ts';
import { LocalRace } from './local-race.ts';
import { createPodiumRace, podiumOn } from './podium.ts';

const ORDER = [0, 1, 2, 3, 4, 5, 6, 7];
const cast = { player: 0, first: 0, second: 1, third: 2 };
const raceOn = (track) => createRace(track, { entrants: ORDER.map(() => ({})) });

function shotsOf(kind, track, poses) {
  const timeline = findScene(content.cutscenes, kind, track.id);
  const chase = cameraFor(track, () => raceOn(track).karts[0]).update(poses[0], 0);
  return Array.from({ length: Math.floor(timeline.frames / 10) }, (_, step) =>
    shotAt(timeline, (step * 10) / timeline.framesPerSecond, {
      kind,
      track,
      poses,
      cast,
      chase,
      side: 1,
    }),
  );
}

function heightOf(point, { world }) {
  const ground = clone(point);
  const isOver = dropOnGround(ground, world.collision, { aboveMetres: 0.2, belowMetres: 30 });
  return isOver ? point.y - ground.y : Number.NaN;
}

describe.each([YARD, YARD_STAGE, YARD_ARENA])('on $id', (file) => {
  const track = buildTrack(file, levelMeshes);

  test('the intro shows several places, upright and from above the ground', () => {
    const shots = shotsOf('intro', track, raceOn(track).karts);
    for (const { position, target, up } of shots) {
      expect(heightOf(position, track)).toBeGreaterThan(0.4);
      expect(distance(position, target)).toBeGreaterThan(3);
      expect(up.y).toBeGreaterThan(0.9);
    }
    expect(distance(shots[0].position, shots[37].position)).toBeGreaterThan(20);
  });

  test('the podium is on the ground, with the other karts behind it and the camera in front', () => {
    const { frame } = podiumOn(track);
    const { poses } = createPodiumRace(raceOn(track), track, ORDER);
    expect(heightOf(frame.position, track)).toBeCloseTo(0, 1);
    for (const { position } of poses.slice(3)) {
      expect(heightOf(position, track)).toBeCloseTo(0, 1);
      expect(along(position, frame.position, frame.forward)).toBeLessThan(-4);
      expect(distance(position, frame.position)).toBeLessThan(30);
    }
    for (const { position } of shotsOf('podium', track, poses))
      expect(along(position, frame.position, frame.forward)).toBeGreaterThan(4);
  });
});

test("a stage's finish is filmed along its last stretch, and its podium is past that line", () => {
  const track = buildTrack(YARD_STAGE, levelMeshes);
  const line = frameAt(createFrame(), track.course.routes[0], track.course.finishMetres, 0);
  expect(dot(line.forward, track.world.start.forward)).toBeLessThan(0);
  const [first] = shotsOf('finish', track, [{ ...line, velocity: vector() }]);
  expect(along(first.position, line.position, line.forward)).toBeCloseTo(-4.4);
  expect(along(podiumOn(track).frame.position, line.position, line.forward)).toBeCloseTo(10, 0);
});

describe('under a roof 2.6 m high', async () => {
  const scene = createScene();
  const sheet = scene.mesh(heightField(1, 400));
  for (const y of [0, 2.6]) scene.node('sheet', sheet).setTranslation([-200, y, -200]);
  const { mesh, hash } = await bakeMesh(scene.document);
  const points = YARD.points.map(({ position: [x, , z] }) => ({ position: [x, -0.7, z] }));
  const file = { ...YARD, points, level: { mesh: hash }, props: [], movers: [] };
  const track = buildTrack(file, new Map([[hash, mesh]]));
  const { poses, race } = new LocalRace(raceOn(track), track);

  test('the intro stays below it, and upright', () => {
    for (const { position, up } of shotsOf('intro', track, poses)) {
      expect(position.y).toBeLessThan(2.4);
      expect(length(up)).toBeCloseTo(1);
    }
  });

  test('the chase camera ducks, and keeps its distance from the kart', () => {
    const behind = ({ position }) => along(poses[0].position, position, poses[0].forward);
    const director = cameraFor(track, () => race.karts[0]);
    for (let frame = 0; frame < 120; frame++) director.update(poses[0], 1 / 60);
    const camera = director.update(poses[0], 0);
    expect(camera.position.y).toBeLessThan(2.4);
    expect(behind(camera)).toBeGreaterThan(behind(new ChaseCamera().update(poses[0], 0)) * 0.9);
  });
});
