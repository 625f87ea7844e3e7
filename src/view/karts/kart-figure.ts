import { type BufferGeometry, Group, LOD, Matrix4, Mesh, Object3D, Vector3 } from 'three';
import type { ReadonlyPose } from '../../camera/index.ts';
import { clamp, dot, moveTowards, smoothstep } from '../../math/index.ts';
import { activeBoost, type Kart, TICK_SECONDS } from '../../race/index.ts';
import type { KartLook, ViewFrame } from '../frame.ts';
import type { Materials } from '../render/materials.ts';
import { Model } from '../render/model.ts';
import { BODIES, type Body, balloonGeometry, bodyGeometry, WHEEL_ASIDE_METRES } from './bodies.ts';
import { driverGeometry, flierGeometry } from './drivers.ts';
import { ease, popIn } from './easing.ts';
import { Flier } from './flier.ts';

const DRIFT = { yawRadians: 0.42, steerYawRadians: 0.12, rollRadians: 0.11 };
const STEER = { wheelRadians: 0.45, rollRadians: 0.05, driverRadians: 0.2, lookRadians: 0.35 };
const BOUNCE = { radiansPerSecond: 17, fadePerSecond: 7 };
const BOOST_PITCH_RADIANS = 0.07;
/** Faster than this, spokes would seem to stand still or to turn backwards. */
const MAX_SPIN_RADIANS_PER_SECOND = 32;
const SWAP_SECONDS = { takeOff: 0.5, touchDown: 0.32 };
const SPIN_OUT = { turnsPerSecond: 2, hopMetres: 0.45, rollRadians: 0.16 };
const CHEER = { seconds: 0.9, leapMetres: 0.4, swayRadians: 0.3 };
const BLINK_TICKS = 5;
/** Karts are small, so they turn plain at this share of the distance at which trees do. */
const DETAIL_SHARE = 0.55;

const [left, up, forward] = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();

/** One kart and its driver, and how they move beyond what the simulation says. */
export class KartFigure extends Group {
  readonly body: Body;
  /** Level with the ground, and yawed into a drift. */
  readonly axles = new Group();
  /** The kart and its seated driver, which shrink away for a flight. */
  readonly vehicle = new Group();
  readonly flier: Flier;
  /** Leans and squashes on the axles. */
  readonly sprung = new Group();
  readonly chassis: LOD;
  readonly driver: LOD;
  /** Front left, front right, rear left, rear right. One instanced mesh draws all karts' wheels. */
  readonly wheels = Array.from({ length: 4 }, () => new Object3D());
  /** Eases from 0 to 1 as a boost begins. */
  boost = 0;
  /** 0 in the kart, and 1 once the swap to a rotor is over. */
  flight = 0;
  /** Eases to 1 in a spin-out, and lingers after it. */
  dizziness = 0;
  /** 1 is solid, and 0 has dissolved. */
  readonly presence: { value: number };
  readonly #balloons: Mesh;
  #steer = 0;
  #drift = 0;
  #hanging = 0;
  #spinRadians = 0;
  /** The whole length of the spin-out that is under way, or 0. */
  #spinOutTicks = 0;
  #bounce = 0;
  #bounceSeconds = 0;
  /** How far through a cheer it is. 1 is over. */
  #cheer = 1;

  constructor(look: KartLook, materials: Materials) {
    super();
    const { detailed, nearMetres } = materials.settings;
    const material = materials.create({ glossy: true, dissolves: true });
    this.presence = material.uniforms.presence;
    this.body = BODIES[look.kart.body];
    const inTwoLevels = (build: (model: Model) => BufferGeometry): LOD => {
      const near = new Mesh(build(new Model(detailed)), material);
      const far = new Mesh(build(new Model(false, true)), material);
      near.castShadow = far.castShadow = true;
      return new LOD().addLevel(near).addLevel(far, nearMetres * DETAIL_SHARE);
    };
    this.chassis = inTwoLevels((model) => bodyGeometry(model, this.body, look.kart.colour));
    this.driver = inTwoLevels((model) => driverGeometry(model, look));
    const flying = inTwoLevels((model) => flierGeometry(model, look));
    this.flier = new Flier(look, flying, this.body.seat);
    this.#balloons = new Mesh(balloonGeometry(detailed), material);
    this.driver.position.set(...this.body.seat);
    this.wheels.forEach((wheel, index) => {
      const { aheadMetres, radiusMetres } = index < 2 ? this.body.front : this.body.rear;
      const side = index % 2 === 0 ? 1 : -1;
      wheel.position.set(side * WHEEL_ASIDE_METRES, radiusMetres, aheadMetres);
      wheel.scale.set(index < 2 ? 0.27 : 0.35, radiusMetres, radiusMetres);
      wheel.rotation.order = 'YXZ';
    });
    this.sprung.add(this.chassis, this.driver);
    this.vehicle.add(this.sprung, ...this.wheels);
    this.add(this.axles.add(this.vehicle, this.flier, this.#balloons));
  }

  /** Squashes by a share of its height, or stretches if negative, and springs back. */
  jolt(share: number): void {
    this.#bounce = share;
    this.#bounceSeconds = 0;
  }

  /** The driver leaps from the seat and twirls. */
  cheer(): void {
    this.#cheer = 0;
    this.jolt(0.16);
  }

  update(kart: Kart, pose: ReadonlyPose, frame: ViewFrame, clockSeconds: number): void {
    const { seconds, tickShare } = frame;
    this.position.copy(pose.position);
    left.crossVectors(up.copy(pose.up), forward.copy(pose.forward));
    this.quaternion.setFromRotationMatrix(basis.makeBasis(left, up, forward));
    const isRescued = kart.mode === 'rescue';
    this.visible = isRescued || Math.floor(kart.rescue.ghostTicks / BLINK_TICKS) % 3 !== 2;

    this.#steer = ease(this.#steer, kart.input.steer, 11, seconds);
    this.#drift = ease(this.#drift, kart.drift.side, 9, seconds);
    this.#hanging = ease(this.#hanging, isRescued ? 1 : 0, 12, seconds);
    this.boost = ease(this.boost, activeBoost(kart) && !isRescued ? 1 : 0, 14, seconds);
    const speed = dot(pose.velocity, pose.forward);
    this.#moveBody(kart, smoothstep(0, 18, Math.abs(speed)), clockSeconds);
    this.#spinOut(kart.gear.spinTicks, tickShare, seconds);
    this.#leap(seconds);
    this.#swap(kart, pose, seconds, clockSeconds);
    this.#bounceSeconds += seconds;
    this.#turnWheels(kart.frozenTicks > 0 ? 0 : speed, seconds);
    this.#balloons.visible = this.#hanging > 0.05;
    this.#balloons.scale.setScalar(Math.max(0.05, this.#hanging));
    this.updateMatrixWorld();
  }

  #moveBody(kart: Kart, pace: number, clockSeconds: number): void {
    const [steer, drift] = [this.#steer, this.#drift];
    const isRough = kart.mode === 'ground' && kart.surface !== 'road' && kart.surface !== 'ice';
    const shiver = Math.sin(clockSeconds * 41 + kart.index) * (isRough ? 0.02 * pace : 0.004);
    const squash =
      this.#bounce *
      Math.exp(-BOUNCE.fadePerSecond * this.#bounceSeconds) *
      Math.cos(BOUNCE.radiansPerSecond * this.#bounceSeconds);
    const yaw = drift * DRIFT.yawRadians + Math.abs(drift) * steer * DRIFT.steerYawRadians;
    this.axles.rotation.set(0, yaw, Math.sin(clockSeconds * 5) * 0.1 * this.#hanging);
    const roll = drift * DRIFT.rollRadians + steer * pace * STEER.rollRadians;
    this.sprung.rotation.set(-this.boost * BOOST_PITCH_RADIANS, 0, roll);
    this.sprung.position.y = shiver;
    this.sprung.scale.set(1 + squash / 2, 1 - squash, 1 + squash / 2);
    const lean = -(steer * pace + drift) * STEER.driverRadians;
    this.driver.rotation.set(-this.boost * 0.16 + squash, steer * STEER.lookRadians, lean);
  }

  /** Whole turns that slow down, so that the kart ends as it faces in the race. */
  #spinOut(ticksLeft: number, tickShare: number, seconds: number): void {
    this.#spinOutTicks = ticksLeft > 0 ? Math.max(this.#spinOutTicks, ticksLeft) : 0;
    this.dizziness = ease(this.dizziness, ticksLeft > 0 ? 1 : 0, ticksLeft > 0 ? 16 : 4, seconds);
    this.axles.position.y = 0;
    if (ticksLeft === 0) return;
    const shareLeft = (ticksLeft - tickShare) / this.#spinOutTicks;
    const turns = Math.max(
      1,
      Math.round(this.#spinOutTicks * TICK_SECONDS * SPIN_OUT.turnsPerSecond),
    );
    this.axles.rotation.y += turns * Math.PI * 2 * (1 - shareLeft ** 1.6);
    this.axles.position.y =
      Math.max(0, Math.sin((1 - shareLeft) * Math.PI * 2)) * SPIN_OUT.hopMetres;
    this.sprung.rotation.z += Math.sin(shareLeft * Math.PI) * SPIN_OUT.rollRadians;
  }

  #leap(seconds: number): void {
    const wasInAir = this.#cheer < 1;
    this.#cheer = moveTowards(this.#cheer, 1, seconds / CHEER.seconds);
    const share = this.#cheer;
    if (wasInAir && share === 1) this.jolt(0.2);
    this.driver.position.y = this.body.seat[1] + CHEER.leapMetres * 4 * share * (1 - share);
    this.driver.rotation.y += smoothstep(0.35, 0.95, share) * Math.PI * 2;
    this.driver.rotation.z += Math.sin(share * Math.PI * 2) * CHEER.swayRadians;
  }

  #swap(kart: Kart, pose: ReadonlyPose, seconds: number, clockSeconds: number): void {
    const isFlying = kart.mode === 'flight';
    const step = seconds / (isFlying ? SWAP_SECONDS.takeOff : SWAP_SECONDS.touchDown);
    this.flight = moveTowards(this.flight, isFlying ? 1 : 0, step);
    this.vehicle.scale.setScalar(popIn(1 - this.flight * 1.4));
    this.vehicle.visible = this.flight * 1.4 < 1;
    this.driver.visible = this.flight === 0;
    // A flier's heading turns part of the way into its slide, so the pose shows a third of it.
    const leftSpeed = dot(pose.velocity, left) * 3;
    const boost = kart.frozenTicks > 0 ? 0 : this.boost;
    this.flier.update(
      this.flight,
      clamp(leftSpeed, -12, 12),
      boost,
      seconds,
      clockSeconds + kart.index,
    );
  }

  #turnWheels(metresPerSecond: number, seconds: number): void {
    const limit = MAX_SPIN_RADIANS_PER_SECOND;
    const rate = clamp(metresPerSecond / this.body.rear.radiusMetres, -limit, limit);
    this.#spinRadians += rate * seconds;
    // In a drift the front wheels point out of the turn, along the slide.
    const steered =
      (this.#steer * (1 - Math.abs(this.#drift) * 0.7) - this.#drift) * STEER.wheelRadians;
    for (let index = 0; index < this.wheels.length; index++) {
      this.wheels[index].rotation.set(this.#spinRadians, index < 2 ? steered : 0, 0);
    }
  }
}
