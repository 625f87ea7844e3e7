// What a kart and its driver make of the race: the values of their controllers' parameters.

import { along, clamp, cross, dot, length, smoothstep, vector } from '../../../base/math/index.ts';
import { activeBoost, type Kart, type RaceEvent } from '../../../game/race/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { createFrame, frameAt } from '../../../game/world/index.ts';
import type { ReadonlyPose } from '../../../kit/camera/index.ts';
import { ease } from './easing.ts';
import type { Puppet } from './puppet.ts';

const WHEEL_ROUND_METRES = 2;
/** Faster than this, spokes would seem to stand still or to turn backwards. */
const MOST_WHEEL_TURNS_PER_SECOND = 5;
const LOOK = { aheadSeconds: 1.1, leastMetres: 8, fullRadians: 0.5 };
const GLANCE = { alongMetres: 2, asideMetres: 4.5 };
const PODIUM_PLACES = 3;
/** Softer than this, a knock is not worth a flinch. */
const HARD_KNOCK_METRES_PER_SECOND = 9;

const [road, left] = [createFrame(), vector()];

/** From -1 to 1, left being positive: at a rival alongside, or else into the coming corner. */
export function gazeOf(kart: Kart, poses: readonly ReadonlyPose[], track: Track): number {
  const { position, forward, up, velocity } = poses[kart.index];
  const speed = length(velocity);
  if (speed < 2 || !track.course) return 0;
  cross(left, up, forward);
  for (const other of poses) {
    const aside = along(other.position, position, left);
    const isAlongside =
      Math.abs(along(other.position, position, forward)) < GLANCE.alongMetres &&
      Math.abs(along(other.position, position, up)) < GLANCE.alongMetres;
    if (isAlongside && aside !== 0 && Math.abs(aside) < GLANCE.asideMetres) return Math.sign(aside);
  }
  const { route, metres } = kart.location;
  frameAt(
    road,
    track.course.routes[route],
    metres + LOOK.leastMetres + speed * LOOK.aheadSeconds,
    0,
  );
  const radians = Math.atan2(dot(road.forward, left), Math.abs(dot(road.forward, forward)));
  return clamp(radians / (LOOK.fullRadians * 2), -1, 1);
}

export function react(event: RaceEvent, kart: Puppet, driver: Puppet): void {
  const isKnock = event.type === 'wall' || event.type === 'bump';
  const isHit = event.type === 'hit' && !event.shielded;
  if (event.type === 'hop') kart.trigger('hop');
  if (event.type === 'land' || event.type === 'touchDown') kart.trigger('land');
  if (event.type === 'use' && event.pulse === 0) driver.trigger('throw');
  if (isHit || isKnock) kart.trigger('hit');
  if (isHit || (isKnock && event.metresPerSecond > HARD_KNOCK_METRES_PER_SECOND))
    driver.trigger('hit');
}

/** The race's abrupt values, eased. */
export class Mood {
  steer = 0;
  drift = 0;
  look = 0;
  boost = 0;
  roughness = 0;
  speed = 0;

  update(kart: Kart, pose: ReadonlyPose, gaze: number, seconds: number): void {
    const isBoosting = activeBoost(kart) !== undefined && kart.mode !== 'rescue';
    const isRough = kart.mode === 'ground' && kart.surface !== 'road' && kart.surface !== 'ice';
    this.speed = kart.frozenTicks > 0 ? 0 : dot(pose.velocity, pose.forward);
    const pace = kart.mode === 'ground' ? smoothstep(0, 18, Math.abs(this.speed)) : 0;
    this.steer = ease(this.steer, kart.input.steer, 11, seconds);
    this.drift = ease(this.drift, kart.drift.side, 9, seconds);
    this.look = ease(this.look, gaze, 5, seconds);
    this.boost = ease(this.boost, Number(isBoosting), 14, seconds);
    this.roughness = ease(this.roughness, pace * (isRough ? 1 : 0.12), 10, seconds);
  }

  direct(kart: Kart, fieldSize: number, vehicle: Puppet, driver: Puppet): void {
    const most = MOST_WHEEL_TURNS_PER_SECOND;
    vehicle.set('wheelTurnsPerSecond', clamp(this.speed / WHEEL_ROUND_METRES, -most, most));
    vehicle.set('steer', this.steer * (1 - Math.abs(this.drift) * 0.7));
    vehicle.set('drift', this.drift);
    vehicle.set('roughness', this.roughness);
    vehicle.set('boost', this.boost);
    const { finished, place } = kart.progress;
    const isContent = place <= PODIUM_PLACES && (place < fieldSize || place === 1);
    driver.set('steer', this.steer);
    driver.set('look', this.look);
    driver.set('drift', this.drift);
    driver.set('boosting', this.boost > 0.5);
    driver.set('flying', kart.mode === 'flight');
    driver.set('dizzy', kart.gear.spinTicks > 0);
    driver.set('cheering', finished && isContent);
    driver.set('sulking', finished && !isContent && place > fieldSize / 2);
  }
}
