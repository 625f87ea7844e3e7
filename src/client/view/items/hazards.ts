import { distance, smoothstep } from '../../../base/math/index.ts';
import {
  type DrawnHazard,
  HAZARD_HOVER_METRES,
  HAZARDS_PER_KART,
  type ItemLook,
  TRAIL_METRES,
} from '../../../game/play/index.ts';
import type { ViewFrame } from '../frame.ts';
import { popIn } from '../karts/easing.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Batch } from './batch.ts';
import { type BatchGroup, colourOf } from './batch-group.ts';
import { MatrixBuilder } from './matrix-builder.ts';
import * as models from './models.ts';

const RANGE_METRES = 160;
const GROW_SECONDS = 0.2;
const WAVES = 3;
/** A missile is drawn larger with distance, so that its shape can still be made out. */
const SWELL = { fromMetres: 12, toMetres: 50, share: 0.5 };
/** A trailed item is small and low, so that the chase camera sees the kart and the road over it. */
const TRAILED = { size: 0.55, upMetres: 0.4, swayMetres: 0.1 };

const at = new MatrixBuilder();

/**
 * Draws shots, seekers, traps and blasts, and those that karts trail. An item's look picks the model
 * and the tint.
 */
export class Hazards {
  readonly #figures: readonly KartFigure[];
  /** How long each kart has trailed its item, which the race does not record. */
  readonly #trailedSeconds: number[];
  readonly #corks: Batch;
  readonly #popcorn: Batch;
  readonly #wasps: Batch;
  readonly #wings: Batch;
  readonly #snowflakes: Batch;
  readonly #jam: Batch;
  readonly #waves: Batch;

  constructor(figures: readonly KartFigure[], batches: BatchGroup) {
    const capacity = figures.length * (HAZARDS_PER_KART + 1);
    this.#figures = figures;
    this.#trailedSeconds = figures.map(() => 0);
    this.#corks = batches.batch(models.cork, 'outlined', capacity);
    this.#popcorn = batches.batch(models.popcorn, 'outlined', capacity);
    this.#wasps = batches.batch(models.wasp, 'outlined', capacity);
    this.#wings = batches.batch(models.waspWings, 'outlined', capacity);
    this.#snowflakes = batches.batch(models.snowflake, 'outlined', capacity);
    this.#jam = batches.batch(models.jam, 'outlined', capacity);
    this.#waves = batches.batch(models.shockWave, 'twoSidedGlass', capacity * WAVES);
  }

  update(frame: ViewFrame, clockSeconds: number): void {
    for (let kart = 0; kart < this.#figures.length; kart++)
      this.#trailed(frame, kart, clockSeconds);
    for (const hazard of frame.drawn.hazards) {
      const { item, position, ageSeconds, lifeSeconds } = hazard;
      if (!item) continue;
      const metres = distance(position, frame.camera.position);
      if (metres > RANGE_METRES) continue;
      const swell = 1 + smoothstep(SWELL.fromMetres, SWELL.toMetres, metres) * SWELL.share;
      const size = popIn(Math.min(ageSeconds, lifeSeconds - ageSeconds) / GROW_SECONDS);
      at.stand(position, hazard.up, hazard.forward);
      if (item.kind === 'blast') this.#blast(frame, hazard, item);
      else if (hazard.isThrown) this.#thrownTrap(hazard, item, size);
      else if (item.kind === 'trap') this.#trap(hazard, item, size);
      else this.#missile(item, ageSeconds, size * swell);
    }
  }

  #trailed({ drawn, seconds, camera }: ViewFrame, kart: number, clockSeconds: number): void {
    const item = drawn.karts[kart].trailed;
    const figure = this.#figures[kart];
    this.#trailedSeconds[kart] = item ? this.#trailedSeconds[kart] + seconds : 0;
    if (!item || !figure.visible || distance(figure.position, camera.position) > RANGE_METRES)
      return;
    const out = popIn(this.#trailedSeconds[kart] / GROW_SECONDS);
    const sway = Math.sin(clockSeconds * 6 + kart);
    // It shrinks away with a rival that dissolves in front of the camera.
    const size = TRAILED.size * out * figure.presence.value;
    at.copy(figure.matrixWorld);
    at.move(sway * TRAILED.swayMetres, TRAILED.upMetres, -TRAIL_METRES * out);
    if (item.kind === 'trap') this.#jam.put(at.turn(0, sway * 0.3, 0).size(size), colourOf(item));
    else this.#missile(item, clockSeconds / 2, size);
  }

  /** It spins with its top to the thrower, and its puddle spreads only as it lands. */
  #thrownTrap({ ageSeconds }: DrawnHazard, item: ItemLook, size: number): void {
    at.turn(-0.6, ageSeconds * 11, 0).move(0, -0.3, 0);
    this.#jam.put(at.size(size * 0.8, size * 1.25, size * 0.8), colourOf(item));
  }

  #missile(item: ItemLook, seconds: number, size: number): void {
    const tint = colourOf(item);
    at.move(0, 0.15, 0).size(size * 1.15);
    if (item.kind === 'shot' && !item.bounces) {
      this.#popcorn.put(at.turn(seconds * 9, seconds * 5, 0), tint);
    } else if (item.kind !== 'seeker') {
      this.#corks.put(at.turn(0, 0, seconds * 14).turn(0.75, 0, 0), tint);
    } else if (item.freezes) {
      this.#snowflakes.put(at.move(0, 0.35, 0).turn(0, 0, seconds * 7), tint);
    } else {
      at.move(0, 0.15 + Math.sin(seconds * 13) * 0.1, 0);
      this.#wasps.put(at.turn(-0.25, 0, Math.sin(seconds * 9) * 0.25), tint);
      this.#wings.put(at.move(0, 0.2, 0).size(1, 0.7 + Math.sin(seconds * 70) * 0.55, 1));
    }
  }

  #trap(hazard: DrawnHazard, item: ItemLook, size: number): void {
    const { isFloating, radiusMetres, owner, ageSeconds: seconds } = hazard;
    const wobble = Math.sin(seconds * 5) * 0.06;
    if (isFloating) at.move(0, wobble * 2, 0).turn(-0.5, seconds, 0);
    else at.move(0, 0.03 - HAZARD_HOVER_METRES, 0).turn(0, owner, 0);
    const width = radiusMetres * size;
    at.size(width, size * Math.sqrt(radiusMetres) * (1.25 + wobble), width);
    this.#jam.put(at, colourOf(item));
  }

  #blast({ poses }: ViewFrame, hazard: DrawnHazard, item: ItemLook): void {
    const { position: centre, up, forward } = poses[hazard.owner];
    const share = hazard.ageSeconds / hazard.lifeSeconds;
    const presence = 1 - smoothstep(0.75, 1, share);
    for (let wave = 0; wave < WAVES; wave++) {
      const radiusMetres = hazard.radiusMetres * (share - wave * 0.2);
      if (radiusMetres <= 0) break;
      at.stand(centre, up, forward).move(0, 0.3, 0);
      at.size(radiusMetres, 1.6 - wave * 0.45, radiusMetres);
      this.#waves.put(at, colourOf(item), presence * (1 - wave * 0.25));
    }
  }
}
