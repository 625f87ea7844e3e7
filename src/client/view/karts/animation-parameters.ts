// Turns a kart's drawn state and events into the parameters of its two animation controllers.

import { clamp, dot, smoothstep } from '../../../base/math/index.ts';
import type { DrawnKart, RaceEvent, Stunt } from '../../../game/play/index.ts';
import type { ReadonlyPose } from '../../../kit/camera/index.ts';
import { ease } from './easing.ts';
import type { ModelInstance } from './model-instance.ts';

const WHEEL_ROUND_METRES = 2;
/** Faster than this, spokes would seem to stand still or to turn backwards. */
const MOST_WHEEL_TURNS_PER_SECOND = 5;
/** A driver flinches only at a collision that is faster than this. */
const HARD_KNOCK_METRES_PER_SECOND = 9;
/** The value of the driver's parameter `trick`, which picks the pose that goes with a stunt. */
const TRICK_POSES: Readonly<Record<Stunt, number>> = { spin: 1, flip: 2, whip: 2, roll: 3 };

export function triggerAnimations(
  event: RaceEvent,
  kart: ModelInstance,
  driver: ModelInstance,
): void {
  const isKnock = event.type === 'wall' || event.type === 'bump';
  const isHit = event.type === 'hit' && !event.shielded;
  if (event.type === 'hop') kart.trigger('hop');
  if (event.type === 'land' || event.type === 'touchDown') kart.trigger('land');
  if (event.type === 'use' && event.pulse === 0) driver.trigger('throw');
  if (event.type === 'block') driver.trigger('cheer');
  if (isHit || isKnock || event.type === 'block') kart.trigger('hit');
  if (isHit || (isKnock && event.metresPerSecond > HARD_KNOCK_METRES_PER_SECOND))
    driver.trigger('hit');
}

/** The race's values change abruptly, so these follow them smoothly. */
export class AnimationParameters {
  steer = 0;
  drift = 0;
  look = 0;
  boost = 0;
  tuck = 0;
  roughness = 0;
  speed = 0;

  update(kart: DrawnKart, pose: ReadonlyPose, gaze: number, seconds: number): void {
    const isRough = kart.surface !== 'road' && kart.surface !== 'ice';
    this.speed = kart.isFrozen ? 0 : dot(pose.velocity, pose.forward);
    const pace = kart.surface ? smoothstep(0, 18, Math.abs(this.speed)) : 0;
    this.steer = ease(this.steer, kart.steer, 11, seconds);
    this.drift = ease(this.drift, kart.driftSide, 9, seconds);
    this.look = ease(this.look, gaze, 5, seconds);
    this.boost = ease(this.boost, Number(kart.boost !== undefined), 14, seconds);
    const isBusy = kart.isFlying || kart.spinSeconds > 0 || kart.hasFinished;
    const tow = kart.boost === 'slipstream' ? 1 : smoothstep(0.05, 0.5, kart.slipstreamShare);
    this.tuck = ease(this.tuck, isBusy ? 0 : tow, 9, seconds);
    this.roughness = ease(this.roughness, pace * (isRough ? 1 : 0.12), 10, seconds);
  }

  applyTo(kart: DrawnKart, vehicle: ModelInstance, driver: ModelInstance): void {
    const most = MOST_WHEEL_TURNS_PER_SECOND;
    vehicle.set('wheelTurnsPerSecond', clamp(this.speed / WHEEL_ROUND_METRES, -most, most));
    vehicle.set('steer', this.steer * (1 - Math.abs(this.drift) * 0.7));
    vehicle.set('drift', this.drift);
    vehicle.set('roughness', this.roughness);
    vehicle.set('boost', this.boost);
    driver.set('steer', this.steer);
    driver.set('look', this.look);
    driver.set('drift', this.drift);
    driver.set('tuck', this.tuck);
    driver.set('trick', kart.stunt ? TRICK_POSES[kart.stunt] : 0);
    driver.set('holding', kart.trailed !== undefined);
    driver.set('boosting', this.boost > 0.5 && kart.boost !== 'slipstream');
    driver.set('flying', kart.isFlying);
    driver.set('dizzy', kart.spinSeconds > 0);
    driver.set('cheering', kart.isCheering);
    driver.set('sulking', kart.isSulking);
  }
}
