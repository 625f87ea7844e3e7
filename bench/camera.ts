import { buildRing, Roadside } from '../examples/camera/course.ts';
import { WobbleMeter } from '../examples/camera/wobble.ts';
import { Stepper } from '../examples/shared/stepper.ts';
import { createRandom, randomBetween } from '../src/base/math/index.ts';
import type { SplineTrack } from '../src/game/track/index.ts';
import { createRaycast } from '../src/game/world/index.ts';
import { ChaseCamera } from '../src/kit/camera/index.ts';

const FRAMES_PER_SECOND = [30, 60, 75, 144, 240];
const FRAME_NOISE = 0.3;
const SETTLING_SECONDS = 6;
const MEASURED_SECONDS = 20;

interface Wobble {
  kartPixels: number;
  roadsidePixels: number;
}

function worstWobble(track: SplineTrack, framesPerSecond: number, interpolates: boolean): Wobble {
  const stepper = new Stepper(track, { drift: false });
  const camera = new ChaseCamera({ raycast: createRaycast(track) });
  const [kartMeter, roadside, random] = [new WobbleMeter(), new Roadside(track), createRandom(1)];
  const worst = { kartPixels: 0, roadsidePixels: 0 };
  for (let clockSeconds = 0; clockSeconds < SETTLING_SECONDS + MEASURED_SECONDS; ) {
    const seconds = randomBetween(random, 1 - FRAME_NOISE, 1 + FRAME_NOISE) / framesPerSecond;
    clockSeconds += seconds;
    stepper.advance(seconds);
    const pose = interpolates ? stepper.pose : stepper.kart;
    const view = camera.update(pose, seconds);
    if (clockSeconds < SETTLING_SECONDS) continue;
    worst.kartPixels = Math.max(worst.kartPixels, kartMeter.add(clockSeconds, pose.position, view));
    worst.roadsidePixels = Math.max(
      worst.roadsidePixels,
      roadside.wobble(clockSeconds, stepper.kart, view),
    );
  }
  return worst;
}

export function benchCamera(): object {
  const courses = {
    nearlyStraight: buildRing(2000, 0, 0),
    bankedBend: buildRing(90, 0, 10),
    hills: buildRing(130, 4, 6),
  };
  const runs = Object.entries(courses).flatMap(([course, track]) =>
    FRAMES_PER_SECOND.map((framesPerSecond) => ({
      course,
      framesPerSecond,
      ...worstWobble(track, framesPerSecond, true),
      uninterpolatedPixels: Math.max(...Object.values(worstWobble(track, framesPerSecond, false))),
    })),
  );
  return {
    worstJitterPixels: Math.max(...runs.flatMap((run) => [run.kartPixels, run.roadsidePixels])),
    uninterpolatedJitterPixels: Math.max(...runs.map((run) => run.uninterpolatedPixels)),
    runs,
  };
}
