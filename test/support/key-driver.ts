import { along, cross, length, mix, normalize, vector } from '../../src/math/index.ts';
import { createFrame, frameAt } from '../../src/track/index.ts';

/** How far left of a kart's course the middle of the road is, some time ahead, in radians. */
function bearing(kart, track, seconds) {
  const aheadMetres = 6 + length(kart.velocity) * seconds;
  const route = track.routes[kart.location.route];
  const metres = kart.location.metres + aheadMetres;
  const isPastEnd = !route.closed && metres > route.lengthMetres;
  const { position } = isPastEnd
    ? frameAt(createFrame(), track.routes[0], route.lapToMetres + metres - route.lengthMetres, 0)
    : frameAt(createFrame(), route, metres, 0);
  const course = mix(vector(), kart.forward, normalize(vector(), kart.velocity), 0.4);
  const left = cross(vector(), kart.up, course);
  return Math.atan2(along(position, kart.position, left), along(position, kart.position, course));
}

/** Which way someone with only on/off keys would steer: 1, 0 or -1. */
export function steerByKeys(kart, track) {
  const radians = bearing(kart, track, 0.6) - kart.turnRadiansPerSecond * 0.15;
  return Math.abs(radians) < 0.07 ? 0 : Math.sign(radians);
}

const REACTION_TICKS = 12;

/** How sharply the road bends some time ahead, in radians a metre; positive is left. */
function bendAhead(kart, track, seconds) {
  const route = track.routes[kart.location.route];
  const metres = kart.location.metres + length(kart.velocity) * seconds;
  const [near, far] = [0, 16].map((ahead) => frameAt(createFrame(), route, metres + ahead, 0));
  return along(far.forward, near.forward, near.left) / 16;
}

/**
 * A person at a keyboard: keys are on or off, and act 200 ms after what was seen. Like a person,
 * it expects the kart to go on turning as it is, and drifts when it sees a corner.
 */
export function createKeyDriver(track) {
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
    const isStarting = driftSide !== 0 && !pending.at(-3).drift;
    const offset =
      kart.mode === 'flight' ? -kart.location.leftMetres / 40 : radians - driftSide * 0.12;
    const steer = isStarting ? driftSide : Math.abs(offset) < 0.07 ? 0 : Math.sign(offset);
    pending.push({ throttle: 1, steer, drift: driftSide !== 0 });
    return pending.shift();
  };
}
