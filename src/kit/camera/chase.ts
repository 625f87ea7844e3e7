import {
  addScaled,
  along,
  copy,
  cross,
  distance,
  dot,
  flatten,
  length,
  mix,
  normalize,
  type ReadonlyVector,
  smoothstep,
  vector,
} from '../../base/math/index.ts';
import { clearShare, type Raycast } from './clearance.ts';
import type { ReadonlyPose } from './pose.ts';
import { Spring, VectorSpring } from './spring.ts';
import { fieldOfViewFor, uprightShare } from './upright.ts';
import { type CameraView, createView } from './view.ts';

/** What the kart is doing, as far as a camera cares. */
export interface ChaseHints {
  /** 1 when drifting left, -1 right. */
  readonly driftSide?: number;
  readonly boosting?: boolean;
  readonly flying?: boolean;
  readonly lookBack?: boolean;
  /** How many times as fast as usual this kind of kart is. A faster one is seen more widely. */
  readonly speedScale?: number;
  /** The picture's width over its height. Below 1, the camera rises and sees more widely. */
  readonly aspect?: number;
}

export interface ChaseOptions {
  /** With this, the camera stays out of walls and the ground. */
  readonly raycast?: Raycast | undefined;
  /** Turns off the shake, and keeps the field of view constant. */
  readonly reducedMotion?: boolean | undefined;
}

/** The point over the kart that the camera must always be able to see. */
export const PIVOT_ABOVE_METRES = 1.3;
const FRAMING = {
  behindMetres: 5.6,
  aboveMetres: 3.1,
  aheadMetres: 6,
  targetAboveMetres: 1.15,
};
const FLIGHT = { behindMetres: 0.8, aboveMetres: 1, targetAboveMetres: 0.3 };
/** What a phone held upright adds. `kartBelow` is in half heights from the picture's middle. */
const UPRIGHT = {
  behindMetres: 1,
  aboveMetres: 1.9,
  kartBelow: 0.28,
  kartMiddleMetres: 0.7,
  /** A narrow picture would miss the corner, so the camera swings into it as it does in a drift. */
  swingPerRadian: 7,
};
const FALL = {
  fromMetresPerSecond: 7,
  toMetresPerSecond: 26,
  aboveMetres: 2.2,
  targetBelowMetres: 4.5,
};
const FIELD_OF_VIEW = {
  baseDegrees: 58,
  speedDegrees: 8,
  boostDegrees: 8,
  fullMetresPerSecond: 30,
};
const LAG_SECONDS = { point: 0.16, heading: 0.17, up: 0.2, framing: 0.4, boom: 0.5 };
/** How much of the follow point's delay shows along each of the kart's axes, and at most. */
const TRAIL = { forwardShare: 0.1, leftShare: 0.3, upShare: 0.7, maxMetres: 1.1 };
/** The camera keeps a gap under a roof, but stays high enough to see over the driver. */
const DUCK = { gapMetres: 0.6, leastRiseMetres: 0.6, lagSeconds: 0.12 };
const DRIFT_SWING_METRES = 0.9;
const SHAKE = { metres: 0.16, fadePerSecond: 7 };
/** A kart this far from where its speed would take it has been teleported, so the camera cuts. */
const CUT_METRES = 5;

/**
 * Turns a bad frame time into 0. A first frame's time is often `now - undefined`, and one NaN would
 * stay in the springs for good.
 */
export const usableSeconds = (seconds: number): number =>
  seconds > 0 && seconds < Infinity ? seconds : 0;

/** Limits a value smoothly: it is nearly unchanged while small, and never passes `limit`. */
const soften = (value: number, limit: number): number => limit * Math.tanh(value / limit);

/** Follows a kart in the kart's own frame, so a wall or a ceiling is no different from a floor. */
export class ChaseCamera {
  readonly view: CameraView = createView();
  reducedMotion: boolean;
  readonly #raycast: Raycast | undefined;
  readonly #point = new VectorSpring();
  readonly #heading = new VectorSpring();
  readonly #up = new VectorSpring();
  readonly #framingSprings = {
    swing: new Spring(),
    flight: new Spring(),
    fall: new Spring(),
    wide: new Spring(),
  };
  readonly #boom = new Spring();
  readonly #ducking = new Spring();
  readonly #forward = vector(0, 0, 1);
  readonly #left = vector();
  readonly #anchor = vector();
  readonly #pivot = vector();
  readonly #lastPosition = vector();
  #hasFollowed = false;
  #shake = 0;
  #seconds = 0;

  constructor(options: ChaseOptions = {}) {
    this.#raycast = options.raycast;
    this.reducedMotion = options.reducedMotion ?? false;
  }

  /** Makes the next update start afresh behind the kart, as after a change of target. */
  cut(): void {
    this.#hasFollowed = false;
  }

  /** Jolts the picture for a moment. 1 is a hard crash. */
  shake(strength: number): void {
    this.#shake = Math.max(this.#shake, Math.min(1, strength));
  }

  /** Call once a frame with the pose that is drawn and the time since the last frame. */
  update(pose: ReadonlyPose, frameSeconds: number, hints: ChaseHints = {}): CameraView {
    const seconds = usableSeconds(frameSeconds);
    const reachMetres = CUT_METRES + length(pose.velocity) * seconds * 2;
    if (!this.#hasFollowed || distance(pose.position, this.#lastPosition) > reachMetres)
      this.#snap(pose);
    copy(this.#lastPosition, pose.position);
    this.#orient(pose, seconds);
    this.#trail(pose, seconds);
    this.#frame(pose, seconds, hints);
    this.#applyShake(seconds);
    this.#avoidWorld(pose, seconds);
    this.#aimUpright(uprightShare(hints.aspect));
    return this.view;
  }

  #snap(pose: ReadonlyPose): void {
    this.#hasFollowed = true;
    this.#point.snap(pose.position);
    this.#heading.snap(pose.forward);
    this.#up.snap(pose.up);
    this.#boom.snap(1);
    this.#ducking.snap(0);
    for (const spring of Object.values(this.#framingSprings)) spring.snap(0);
  }

  #orient(pose: ReadonlyPose, seconds: number): void {
    const { up } = this.view;
    // It looks between where the kart points and where it goes, so a slide shows the kart's flank.
    const course = flatten(this.#left, pose.velocity, pose.up);
    const courseShare = smoothstep(2, 12, dot(course, pose.forward)) * 0.6;
    mix(course, pose.forward, normalize(course, course), courseShare);
    normalize(up, this.#up.follow(pose.up, LAG_SECONDS.up, seconds));
    if (length(up) === 0) copy(up, pose.up);
    flatten(course, this.#heading.follow(course, LAG_SECONDS.heading, seconds), up);
    if (length(course) > 1e-3) normalize(this.#forward, course);
    cross(this.#left, up, this.#forward);
  }

  #trail({ position }: ReadonlyPose, seconds: number): void {
    const delayed = this.#point.follow(position, LAG_SECONDS.point, seconds);
    const { up } = this.view;
    const anchor = copy(this.#anchor, position);
    addScaled(
      anchor,
      anchor,
      this.#forward,
      soften(along(delayed, position, this.#forward) * TRAIL.forwardShare, TRAIL.maxMetres),
    );
    addScaled(
      anchor,
      anchor,
      this.#left,
      soften(along(delayed, position, this.#left) * TRAIL.leftShare, TRAIL.maxMetres),
    );
    addScaled(
      anchor,
      anchor,
      up,
      soften(along(delayed, position, up) * TRAIL.upShare, TRAIL.maxMetres),
    );
  }

  #frame(pose: ReadonlyPose, seconds: number, hints: ChaseHints): void {
    const { position, target, up } = this.view;
    const springs = this.#framingSprings;
    const { speedScale = 1 } = hints;
    const sinking = smoothstep(
      FALL.fromMetresPerSecond,
      FALL.toMetresPerSecond,
      -dot(pose.velocity, pose.up) / speedScale,
    );
    const fullMetresPerSecond = FIELD_OF_VIEW.fullMetresPerSecond * speedScale;
    const pace = smoothstep(0, fullMetresPerSecond, length(pose.velocity)) * speedScale;
    const widening =
      pace * FIELD_OF_VIEW.speedDegrees + (hints.boosting ? FIELD_OF_VIEW.boostDegrees : 0);
    const upright = uprightShare(hints.aspect);
    const turn = soften(dot(pose.forward, this.#left) * upright * UPRIGHT.swingPerRadian, 2);
    const swing = springs.swing.follow((hints.driftSide ?? 0) + turn, LAG_SECONDS.framing, seconds);
    const flight = springs.flight.follow(hints.flying ? 1 : 0, LAG_SECONDS.framing, seconds);
    const fall = springs.fall.follow(sinking, LAG_SECONDS.framing, seconds);
    const wide = springs.wide.follow(widening, LAG_SECONDS.framing, seconds);
    this.view.fieldOfViewDegrees = fieldOfViewFor(
      FIELD_OF_VIEW.baseDegrees + (this.reducedMotion ? FIELD_OF_VIEW.speedDegrees : wide),
      hints.aspect,
    );
    this.view.aspect = hints.aspect;

    // Looking back is a cut: a swing through the side would show nothing of use.
    const facing = hints.lookBack ? -1 : 1;
    addScaled(
      position,
      this.#anchor,
      this.#forward,
      -facing *
        (FRAMING.behindMetres + flight * FLIGHT.behindMetres + upright * UPRIGHT.behindMetres),
    );
    addScaled(
      position,
      position,
      up,
      FRAMING.aboveMetres +
        flight * FLIGHT.aboveMetres +
        fall * FALL.aboveMetres +
        upright * UPRIGHT.aboveMetres,
    );
    addScaled(position, position, this.#left, -swing * DRIFT_SWING_METRES);
    addScaled(target, this.#anchor, this.#forward, facing * FRAMING.aheadMetres);
    addScaled(
      target,
      target,
      up,
      FRAMING.targetAboveMetres + flight * FLIGHT.targetAboveMetres - fall * FALL.targetBelowMetres,
    );
    addScaled(target, target, this.#left, swing * DRIFT_SWING_METRES);
  }

  /** Tips the camera so that the kart stays above the thumbs, however short the boom has become. */
  #aimUpright(share: number): void {
    if (share === 0) return;
    const { position, target, up, fieldOfViewDegrees } = this.view;
    const runTo = (point: ReadonlyVector): number =>
      Math.abs(along(point, position, this.#forward));
    const dropMetres = along(position, this.#anchor, up) - UPRIGHT.kartMiddleMetres;
    const halfHeight = Math.tan((fieldOfViewDegrees * Math.PI) / 360);
    const downRadians =
      Math.atan2(dropMetres, runTo(this.#anchor)) - Math.atan(UPRIGHT.kartBelow * halfHeight);
    const riseMetres = along(position, target, up) - runTo(target) * Math.tan(downRadians);
    addScaled(target, target, up, riseMetres * share);
  }

  #applyShake(seconds: number): void {
    this.#seconds += seconds;
    this.#shake *= Math.exp(-SHAKE.fadePerSecond * seconds);
    if (this.reducedMotion) return;
    const { position, up } = this.view;
    const metres = this.#shake * SHAKE.metres;
    addScaled(position, position, up, Math.sin(this.#seconds * 53) * metres);
    addScaled(position, position, this.#left, Math.sin(this.#seconds * 37) * metres);
  }

  /** Under a low roof the camera comes down, since a shorter boom would fill the picture with the kart. */
  #duck(raycast: Raycast, seconds: number): void {
    const { position, up } = this.view;
    const riseMetres = along(position, this.#pivot, up);
    const roomMetres = raycast(this.#pivot, up, Math.max(0, riseMetres) + DUCK.gapMetres);
    const wanted = Math.min(
      riseMetres + DUCK.gapMetres - roomMetres,
      riseMetres - DUCK.leastRiseMetres,
    );
    const downMetres = this.#ducking.follow(Math.max(0, wanted), DUCK.lagSeconds, seconds);
    addScaled(position, position, up, -downMetres);
  }

  /** The boom shortens at once, since a frame inside a wall is noticed, and lengthens slowly. */
  #avoidWorld(pose: ReadonlyPose, seconds: number): void {
    if (!this.#raycast) return;
    const { position, up } = this.view;
    addScaled(this.#pivot, pose.position, pose.up, PIVOT_ABOVE_METRES);
    this.#duck(this.#raycast, seconds);
    const share = clearShare(this.#raycast, this.#pivot, position, up);
    if (this.#boom.follow(share, LAG_SECONDS.boom, seconds) > share) this.#boom.snap(share);
    mix(position, this.#pivot, position, this.#boom.value);
  }
}
