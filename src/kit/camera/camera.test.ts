import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { builtInTrack, content, scene } from '../../../test/support/scenes.ts';
import { clone, copy, distance, dot, rotate, vector } from '../../base/math/index.ts';
import {
  createCandidates,
  createCapsule,
  createContact,
  createRaycast,
  deepestContact,
  gatherNear,
} from '../../game/world/index.ts';
import { CameraDirector, ChaseCamera, createPose, interpolatePose } from './index.ts';

/** Speeding up along a weaving, rolling path. */
function weaving(seconds) {
  const at = (time) =>
    vector(9 * Math.sin(time), 2 * Math.sin(time * 0.7), 20 * time + time * time);
  const velocity = new Vector3()
    .copy(at(seconds + 1e-5))
    .sub(at(seconds))
    .multiplyScalar(1e5);
  const forward = velocity.clone().normalize();
  const up = new Vector3(0, 1, 0)
    .projectOnPlane(forward)
    .normalize()
    .applyAxisAngle(forward, Math.sin(seconds));
  return {
    position: at(seconds),
    velocity: clone(velocity),
    forward: clone(forward),
    up: clone(up),
  };
}

const cruising = (speed) => (seconds) => ({
  ...createPose(),
  position: vector(0, 0, speed * seconds),
  velocity: vector(0, 0, speed),
});

function film(
  camera,
  poseAt,
  { seconds = 4, framesPerSecond = 60, hints = {}, onFrame = () => {} } = {},
) {
  for (let frame = 0; frame <= seconds * framesPerSecond; frame++) {
    const pose = poseAt(frame / framesPerSecond);
    onFrame(camera.update(pose, frame === 0 ? 0 : 1 / framesPerSecond, hints), pose, frame);
  }
  return structuredClone(camera.view);
}

function onScreen(view, point) {
  const camera = new PerspectiveCamera(view.fieldOfViewDegrees, 16 / 9, 0.2);
  camera.position.copy(view.position);
  camera.up.copy(view.up);
  camera.lookAt(new Vector3().copy(view.target));
  camera.updateMatrixWorld();
  const { x, y, z } = new Vector3().copy(point).project(camera);
  return Math.abs(x) < 1 && Math.abs(y) < 1 && Math.abs(z) < 1;
}

const middleOf = ({ position, up }) => new Vector3().copy(up).multiplyScalar(0.8).add(position);

describe('the chase camera', () => {
  test('is in the same place at 30 and at 240 frames a second', () => {
    const [slow, fast] = [30, 240].map((framesPerSecond) =>
      film(new ChaseCamera(), weaving, { framesPerSecond }),
    );
    expect(distance(slow.position, fast.position)).toBeLessThan(0.003);
    expect(slow.fieldOfViewDegrees).toBeCloseTo(fast.fieldOfViewDegrees, 2);
  });

  test('has no favourite direction: turning the world turns the view and nothing else', () => {
    const turn = (point) => rotate(vector(), point, vector(0.6, 0, 0.8), 2.5);
    const turned = (seconds) =>
      Object.fromEntries(
        Object.entries(weaving(seconds)).map(([key, value]) => [key, turn(value)]),
      );
    const [plain, upsideDown] = [film(new ChaseCamera(), weaving), film(new ChaseCamera(), turned)];
    for (const key of ['position', 'target', 'up'])
      expect(distance(turn(plain[key]), upsideDown[key])).toBeLessThan(1e-6);
  });

  test('widens with speed and again with boost, unless motion is reduced', () => {
    const widths = (options) =>
      [
        [0, false],
        [27, false],
        [27, true],
      ].map(
        ([speed, boosting]) =>
          film(new ChaseCamera(options), cruising(speed), { hints: { boosting } })
            .fieldOfViewDegrees,
      );
    expect(widths({}).map(Math.round)).toEqual([58, 66, 74]);
    expect(widths({ reducedMotion: true })).toEqual([66, 66, 66]);
  });

  test.each([
    [false, true],
    [true, false],
  ])('with reduced motion %s, shaking is %s', (reducedMotion, shakes) => {
    const camera = new ChaseCamera({ reducedMotion });
    const before = film(camera, cruising(0));
    camera.shake(1);
    expect(distance(camera.update(createPose(), 1 / 60).position, before.position) > 0.01).toBe(
      shakes,
    );
  });

  test('swings outside a drift, looks back, and rises for flight and for a fall', () => {
    const viewWith = (hints, poseAt = cruising(0)) => film(new ChaseCamera(), poseAt, { hints });
    const plain = viewWith({});
    expect(viewWith({ driftSide: 1 }).position.x).toBeCloseTo(-0.9, 2);
    expect(viewWith({ lookBack: true }).position.z).toBeCloseTo(-plain.position.z, 6);
    expect(viewWith({ flying: true }).position.y).toBeGreaterThan(plain.position.y + 0.5);
    const falling = viewWith({}, () => ({ ...createPose(), velocity: vector(0, -30, 0) }));
    expect([falling.position.y > plain.position.y + 2, falling.target.y < 0]).toEqual([true, true]);
  });

  test('a frame time that is not a number does no harm', () => {
    const camera = new CameraDirector();
    camera.update(weaving(0), NaN);
    expect(film(camera, weaving)).toEqual(film(new CameraDirector(), weaving));
  });

  test('cuts, and does not swoop, when the kart is moved', () => {
    const camera = new ChaseCamera();
    film(camera, cruising(27));
    expect(camera.update(createPose(), 1 / 60).position.z).toBeCloseTo(-5.6, 6);
  });
});

test('a pose is blended between ticks, but not across a teleport', () => {
  const at = (z) => ({ ...createPose(), position: vector(0, 0, z) });
  expect([1, 50].map((z) => interpolatePose(createPose(), at(0), at(z), 0.25).position.z)).toEqual([
    0.25, 50,
  ]);
});

test.each(['grid', 'orbit', 'trackside'])(
  'the %s shot blends in and out, with the kart in the picture',
  (name) => {
    const director = new CameraDirector();
    const poseAt = cruising(name === 'grid' ? 0 : 8);
    let last;
    let [furthestMetres, longestStepMetres, framesWithoutKart] = [0, 0, 0];
    const chase = film(new ChaseCamera(), poseAt, { seconds: 6 });
    const end = film(director, poseAt, {
      seconds: 6,
      onFrame(view, pose, frame) {
        if (frame === 30) director.play(name, 1.2);
        if (frame === 150) director.play('chase', 1.2);
        longestStepMetres = Math.max(
          longestStepMetres,
          distance(view.position, last ?? view.position),
        );
        furthestMetres = Math.max(
          furthestMetres,
          distance(view.position, director.chase.view.position),
        );
        framesWithoutKart += Number(!onScreen(view, middleOf(pose)));
        last = clone(view.position);
      },
    });
    expect(furthestMetres).toBeGreaterThan(8);
    expect(longestStepMetres).toBeLessThan(1.2);
    expect(framesWithoutKart).toBe(0);
    expect(end).toEqual(chase);
  },
);

describe.each(content.tracks.map(({ id }) => id))('on %s', (id) => {
  const track = builtInTrack(id);
  const [lens, contact, nearby] = [createCapsule(0.2), createContact(), createCandidates()];

  function touchesTrack({ position }) {
    copy(lens.from, position);
    copy(lens.to, position).x += 0.001;
    return deepestContact(
      contact,
      lens,
      track.world.collision,
      gatherNear(nearby, track.world.collision, position, 0.3),
    );
  }

  /** `meddle` may return an input for a tick. Otherwise a bot drives. */
  function follow(meddle, onFrame) {
    const { kart, run } = scene(track, { laps: 1 });
    const camera = new ChaseCamera({ raycast: createRaycast(track) });
    run(60 * 100, meddle, (tick) => {
      const lookBack = meddle !== undefined && tick % 500 > 400;
      onFrame(
        camera.update(kart, 1 / 60, {
          driftSide: kart.drift.side,
          flying: kart.mode === 'flight',
          lookBack,
        }),
        kart,
        tick,
      );
      return kart.progress.finished ? 'stop' : undefined;
    });
  }

  test('it keeps the kart in the picture and never flips', () => {
    let lastUp;
    const faults = [];
    follow(undefined, (view, kart) => {
      const degrees = (Math.acos(Math.min(1, dot(view.up, lastUp ?? view.up))) * 180) / Math.PI;
      if (degrees > 3 || !onScreen(view, middleOf(kart)))
        faults.push([Math.round(kart.progress.metres), degrees]);
      lastUp = clone(view.up);
    });
    expect(faults.slice(0, 5)).toEqual([]);
  });

  test('it stays out of the track while the kart crashes about', () => {
    const faults = [];
    const crash = (tick) =>
      tick % 360 < 90
        ? { throttle: tick % 1080 < 90 ? -1 : 1, steer: tick % 720 < 90 ? 1 : -1 }
        : undefined;
    follow(crash, (view, kart) => {
      if (kart.mode !== 'rescue' && touchesTrack(view))
        faults.push([Math.round(kart.progress.metres), contact.depthMetres]);
    });
    expect(faults.slice(0, 5)).toEqual([]);
  });
});
