import { Group, Vector3 } from 'three';
import type { ReadonlyPose } from '../../camera/index.ts';
import { copy, flatten, length, vector } from '../../math/index.ts';
import { BODY, type Kart, type RaceEvent } from '../../race/index.ts';
import { aim, castRay, createRay, type Track } from '../../track/index.ts';
import type { ViewFrame } from '../frame.ts';
import { WHEEL_ASIDE_METRES } from '../karts/bodies.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Materials } from '../render/materials.ts';
import { BlobShadows } from './blob-shadows.ts';
import {
  BUMP,
  CONFETTI,
  DRIFT_EMITTERS,
  DUST_EMITTERS,
  EMBERS,
  IMPACT,
  LANDING,
  SCRAPE,
  SHOWER,
  SLIPSTREAM,
} from './emitters.ts';
import { Flames } from './flames.ts';
import { ItemEffects } from './item-effects.ts';
import { RANGE_METRES, Spray } from './spray.ts';
import { TyreMarks } from './tyre-marks.ts';

const MIN_DUST_METRES_PER_SECOND = 4;
/** Softer than this is a hop, which raises no puff. */
const MIN_LANDING_METRES_PER_SECOND = 5;
const SHOWER_ABOVE_METRES = 6;
const WALL_SEARCH = { directions: 8, metres: 2.5 };

const [source, centre, direction] = Array.from({ length: 3 }, () => new Vector3());
const ray = createRay();
const landed = { forward: vector(), up: vector(), velocity: vector() };

/** All that the karts of one race leave on the ground and in the air. */
export class Effects extends Group {
  readonly #track: Track;
  readonly #figures: readonly KartFigure[];
  readonly #spray: Spray;
  readonly #itemEffects: ItemEffects;
  readonly #marks: TyreMarks;
  readonly #shadows: BlobShadows;
  readonly #flames: Flames;
  #race: ViewFrame['race'] | undefined;

  constructor(track: Track, figures: readonly KartFigure[], materials: Materials) {
    super();
    const { settings, uniforms } = materials;
    this.#track = track;
    this.#figures = figures;
    this.#spray = new Spray(uniforms.seconds, settings.particleShare);
    this.#itemEffects = new ItemEffects(track, figures, this.#spray);
    this.#marks = new TyreMarks(figures.length * 2, uniforms.seconds);
    this.#shadows = new BlobShadows(figures.length, settings.shadowMap ? 0.35 : 0.55);
    this.#flames = new Flames(figures.length, materials);
    this.add(this.#spray, this.#marks, this.#shadows, this.#flames);
  }

  update(frame: ViewFrame, clockSeconds: number): void {
    const { race, poses, events, seconds, camera } = frame;
    this.#itemEffects.update(frame);
    this.#shadows.update(this.#figures, this.#track);
    this.#flames.update(this.#figures, clockSeconds);
    for (const event of events) this.#react(event, poses[event.kart]);
    this.#shower(poses[frame.focus], seconds * (frame.staging?.confetti ?? 0));
    // Across a cut to or from a replay, no tyre mark joins up.
    const isCut = frame.isCut || race !== this.#race;
    this.#race = race;
    for (const kart of race.karts) {
      const { position, presence } = this.#figures[kart.index];
      const isNear = position.distanceTo(camera.position) < RANGE_METRES;
      this.#markGround(kart, poses[kart.index], isNear && !isCut);
      if (isNear && presence.value > 0) this.#stream(kart, poses[kart.index], seconds);
    }
  }

  #shower(pose: ReadonlyPose, seconds: number): void {
    if (seconds <= 0) return;
    source.copy(pose.position).addScaledVector(direction.copy(pose.up), SHOWER_ABOVE_METRES);
    for (const { colour } of CONFETTI) this.#spray.pour(SHOWER, source, pose, seconds, 1, colour);
  }

  #react(event: RaceEvent, pose: ReadonlyPose): void {
    const figure = this.#figures[event.kart];
    if (event.type === 'land' && event.metresPerSecond > MIN_LANDING_METRES_PER_SECOND) {
      // The pose may still be falling, which would carry the puff under the road.
      flatten(landed.velocity, pose.velocity, copy(landed.up, pose.up));
      copy(landed.forward, pose.forward);
      for (let side = -1; side <= 1; side += 2) {
        this.#atRearTyre(figure, side, 0.15);
        this.#spray.burst(LANDING, source, landed, side);
      }
    } else if (event.type === 'wall' && this.#atWall(figure)) {
      this.#spray.burst(IMPACT, source, pose);
    } else if (event.type === 'bump') {
      source.lerpVectors(figure.position, this.#figures[event.other].position, 0.5);
      source.addScaledVector(direction.copy(pose.up), 0.5);
      this.#spray.burst(BUMP, source, pose);
    }
  }

  #markGround(kart: Kart, pose: ReadonlyPose, isNear: boolean): void {
    const isOnLand = kart.mode === 'ground' && kart.surface !== 'water';
    const isSliding = isNear && isOnLand && kart.drift.side !== 0;
    for (let tyre = 0; tyre < 2; tyre++) {
      this.#atRearTyre(this.#figures[kart.index], tyre * 2 - 1, 0.5);
      aim(ray, source, direction.copy(pose.up).negate(), 1);
      if (isSliding && castRay(ray, this.#track.collision)) {
        source.addScaledVector(direction, ray.metres);
        this.#marks.press(kart.index * 2 + tyre, source, ray.normal);
      } else {
        this.#marks.lift(kart.index * 2 + tyre);
      }
    }
  }

  #stream(kart: Kart, pose: ReadonlyPose, seconds: number): void {
    const figure = this.#figures[kart.index];
    const isRolling = kart.mode === 'ground' && length(pose.velocity) > MIN_DUST_METRES_PER_SECOND;
    const dust = isRolling ? DUST_EMITTERS[kart.surface] : undefined;
    for (let side = -1; side <= 1; side += 2) {
      this.#atRearTyre(figure, side, 0.12);
      if (dust) this.#spray.pour(dust, source, pose, seconds, side);
      if (kart.drift.side !== 0 && kart.mode === 'ground') {
        for (const emitter of DRIFT_EMITTERS[kart.drift.tier]) {
          this.#spray.pour(emitter, source, pose, seconds, side);
        }
      }
      if (figure.boost > 0.5 && figure.flight > 0.5) {
        source.set(side * 0.66, -0.1, -0.1).applyMatrix4(figure.flier.matrixWorld);
        this.#spray.pour(SLIPSTREAM, source, pose, seconds, side);
      } else if (figure.boost > 0.5) {
        source.fromArray(figure.body.exhaust).x *= side;
        source.applyMatrix4(figure.sprung.matrixWorld);
        this.#spray.pour(EMBERS, source, pose, seconds, side);
      }
    }
    if (isRolling && kart.scrapeTicks > 0 && this.#atWall(figure)) {
      this.#spray.pour(SCRAPE, source, pose, seconds, 1);
    }
  }

  #atRearTyre({ body, axles }: KartFigure, side: number, upMetres: number): void {
    source.set(side * WHEEL_ASIDE_METRES, upMetres, body.rear.aheadMetres - 0.25);
    source.applyMatrix4(axles.matrixWorld);
  }

  /** Events do not say where a wall was hit, so this looks round for the nearest one. */
  #atWall({ matrixWorld }: KartFigure): boolean {
    let nearest = WALL_SEARCH.metres;
    centre.set(0, BODY.centreHeightMetres * 0.7, 0).applyMatrix4(matrixWorld);
    for (let step = 0; step < WALL_SEARCH.directions; step++) {
      const angle = (step / WALL_SEARCH.directions) * Math.PI * 2;
      direction.set(Math.cos(angle), 0, Math.sin(angle)).transformDirection(matrixWorld);
      if (!castRay(aim(ray, centre, direction, nearest), this.#track.collision)) continue;
      nearest = ray.metres;
      source.copy(centre).addScaledVector(direction, nearest * 0.9);
    }
    return nearest < WALL_SEARCH.metres;
  }
}
