// Drivers that play as people do, for benchmarks and tests. Each is asked once a tick.
import {
  along,
  clamp,
  createRandom,
  cross,
  length,
  mix,
  normalize,
  randomBetween,
  vector,
} from '../src/base/math/index.ts';
import type { Kart, KartInput } from '../src/game/race/index.ts';
import type { SplineTrack } from '../src/game/track/index.ts';
import { createFrame, frameAt } from '../src/game/world/index.ts';

/** How far left of a kart's course the middle of the road is, some time ahead, in radians. */
function bearing(kart: Kart, track: SplineTrack, seconds: number): number {
  const aheadMetres = 6 + length(kart.velocity) * seconds;
  const route = track.course.routes[kart.location.route];
  const metres = kart.location.metres + aheadMetres;
  const isPastEnd = !route.closed && metres > route.lengthMetres;
  const { position } = isPastEnd
    ? frameAt(
        createFrame(),
        track.course.routes[0],
        route.lapToMetres + metres - route.lengthMetres,
        0,
      )
    : frameAt(createFrame(), route, metres, 0);
  const course = mix(vector(), kart.forward, normalize(vector(), kart.velocity), 0.4);
  const left = cross(vector(), kart.up, course);
  return Math.atan2(along(position, kart.position, left), along(position, kart.position, course));
}

const keyFor = (radians: number): number => (Math.abs(radians) < 0.07 ? 0 : Math.sign(radians));

/** Which way someone with only on/off keys would steer: 1, 0 or -1. */
export function steerByKeys(kart: Kart, track: SplineTrack): number {
  return keyFor(bearing(kart, track, 0.6) - kart.turnRadiansPerSecond * 0.15);
}

const REACTION_TICKS = 12;
/** It takes a few frames to see that the kart is in the air, and a tap lasts a tenth of a second. */
const TRICK_TAP = { fromAirTicks: 3, toAirTicks: 9 };

/** How sharply the road bends some time ahead, in radians a metre; positive is left. */
function bendAhead(kart: Kart, track: SplineTrack, seconds: number): number {
  const route = track.course.routes[kart.location.route];
  const metres = kart.location.metres + length(kart.velocity) * seconds;
  const [near, far] = [0, 16].map((ahead) => frameAt(createFrame(), route, metres + ahead, 0));
  return along(far.forward, near.forward, near.left) / 16;
}

type Person = (kart: Kart) => Partial<KartInput> & { steer: number };

/**
 * Acts 200 ms after what was seen. Like a person, it expects the kart to go on turning as it is,
 * drifts when it sees a corner, and taps for a trick when it sees the kart take off.
 * `steerFor` is what its hand makes of being off course.
 */
function createPerson(track: SplineTrack, steerFor: (radians: number) => number): Person {
  const pending = Array.from({ length: REACTION_TICKS }, () => ({
    throttle: 1,
    steer: 0,
    drift: false,
  }));
  let driftSide = 0;
  return (kart) => {
    const pendingTurn = pending.reduce((sum, { steer }) => sum + steer, 0) / 60;
    const radians =
      bearing(kart, track, 0.8) - kart.turnRadiansPerSecond * 0.25 - pendingTurn * 0.7;
    const bend = bendAhead(kart, track, 0.35);
    if (driftSide === 0 && Math.abs(bend) > 1 / 55 && radians * bend > 0)
      driftSide = Math.sign(bend);
    else if (bend * driftSide < 1 / 130 || radians * driftSide < -0.3) driftSide = 0;
    const isStarting = driftSide !== 0 && !pending[REACTION_TICKS - 3].drift;
    const offset =
      kart.mode === 'flight' ? -kart.location.leftMetres / 40 : radians - driftSide * 0.12;
    const steer = isStarting ? driftSide : steerFor(offset);
    const isJumping = kart.mode === 'air' && !kart.drift.hopping;
    const isTapping =
      isJumping && kart.airTicks >= TRICK_TAP.fromAirTicks && kart.airTicks < TRICK_TAP.toAirTicks;
    pending.push({ throttle: 1, steer, drift: driftSide !== 0 || isTapping });
    return pending.shift() as (typeof pending)[number];
  };
}

/** At a keyboard, where steering is on or off. */
export function createKeyDriver(track: SplineTrack): Person {
  return createPerson(track, keyFor);
}

/**
 * With a stick: a thumb that takes 50 ms to move and is never still. Every so often it holds the item
 * button for a while, and sometimes it brakes as it lets go.
 */
export function createStickDriver(track: SplineTrack, seed: number): Person {
  const random = createRandom(seed);
  const sensitivity = randomBetween(random, 3.5, 5.5);
  const decide = createPerson(track, (radians) => clamp(radians * sensitivity, -1, 1));
  let [thumb, tremor, stuckTicks, holdTicks] = [0, 0, 0, 0];
  return (kart) => {
    const wish = decide(kart);
    tremor = tremor * 0.9 + randomBetween(random, -0.04, 0.04);
    thumb += (wish.steer - thumb) / 3;
    stuckTicks = length(kart.velocity) < 2 ? stuckTicks + 1 : 0;
    const isAiming = holdTicks === 1 && randomBetween(random, 0, 3) < 1;
    if (holdTicks > 0) holdTicks--;
    else if (kart.gear.item >= 0 && randomBetween(random, 0, 60) < 1)
      holdTicks = Math.ceil(randomBetween(random, 5, 180));
    return {
      ...wish,
      throttle: isAiming ? -1 : 1,
      steer: thumb + tremor,
      item: holdTicks > 0,
      rescue: stuckTicks % 300 === 299,
    };
  };
}
