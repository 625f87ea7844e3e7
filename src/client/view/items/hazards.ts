import { Vector3 } from 'three';
import { smoothstep } from '../../../base/math/index.ts';
import {
  HAZARD_HOVER_METRES,
  type Hazard,
  type Item,
  TICK_SECONDS,
} from '../../../game/race/index.ts';
import type { Track } from '../../../game/track/index.ts';
import type { ViewFrame } from '../frame.ts';
import { popIn } from '../karts/easing.ts';
import type { Batch } from './batch.ts';
import * as models from './models.ts';
import { Placer } from './placer.ts';
import { colourOf, type Stock } from './stock.ts';

const RANGE_METRES = 160;
const GROW_SECONDS = 0.2;
const WAVES = 3;
/** A missile is drawn larger with distance, so that its shape can still be made out. */
const SWELL = { fromMetres: 12, toMetres: 50, share: 0.5 };

const at = new Placer();
const [position, stride] = [new Vector3(), new Vector3()];

/** Where a hazard is at the moment that the karts' poses show. */
function hazardPosition(out: Vector3, hazard: Hazard, tickShare: number): Vector3 {
  stride.copy(hazard.velocity).multiplyScalar((tickShare - 1) * TICK_SECONDS);
  return out.copy(hazard.position).add(stride);
}

/** Shots, seekers, traps and blasts. An item's effect picks the model, and its colour the tint. */
export class Hazards {
  readonly #track: Track;
  readonly #corks: Batch;
  readonly #popcorn: Batch;
  readonly #wasps: Batch;
  readonly #wings: Batch;
  readonly #snowflakes: Batch;
  readonly #jam: Batch;
  readonly #waves: Batch;

  constructor(track: Track, capacity: number, stock: Stock) {
    this.#track = track;
    this.#corks = stock.batch(models.cork, 'toy', capacity);
    this.#popcorn = stock.batch(models.popcorn, 'toy', capacity);
    this.#wasps = stock.batch(models.wasp, 'toy', capacity);
    this.#wings = stock.batch(models.waspWings, 'toy', capacity);
    this.#snowflakes = stock.batch(models.snowflake, 'toy', capacity);
    this.#jam = stock.batch(models.jam, 'toy', capacity);
    this.#waves = stock.batch(models.shockWave, 'film', capacity * WAVES);
  }

  update(frame: ViewFrame): void {
    const { race, camera, tickShare } = frame;
    for (const hazard of race.hazards) {
      if (hazard.item < 0) continue;
      hazardPosition(position, hazard, tickShare);
      const metres = position.distanceTo(camera.position);
      if (metres > RANGE_METRES) continue;
      const swell = 1 + smoothstep(SWELL.fromMetres, SWELL.toMetres, metres) * SWELL.share;
      const item = race.rules.items[hazard.item];
      const { kind, seconds: lifeSeconds } = item.effect;
      const seconds = Math.max(0, hazard.ageTicks - 1 + tickShare) * TICK_SECONDS;
      const size = popIn(Math.min(seconds, lifeSeconds - seconds) / GROW_SECONDS);
      at.stand(position, hazard.up, hazard.forward);
      if (kind === 'blast') this.#blast(frame, hazard, item, seconds / lifeSeconds);
      else if (kind === 'trap') this.#trap(hazard, item, seconds, size);
      else this.#missile(item, seconds, size * swell);
    }
  }

  #missile(item: Item, seconds: number, size: number): void {
    const { effect } = item;
    const tint = colourOf(item);
    at.move(0, 0.15, 0).size(size * 1.15);
    if (effect.kind === 'shot' && effect.bounces === 0) {
      this.#popcorn.put(at.turn(seconds * 9, seconds * 5, 0), tint);
    } else if (effect.kind !== 'seeker') {
      this.#corks.put(at.turn(0, 0, seconds * 14).turn(0.75, 0, 0), tint);
    } else if (effect.hit.kind === 'freeze') {
      this.#snowflakes.put(at.move(0, 0.35, 0).turn(0, 0, seconds * 7), tint);
    } else {
      at.move(0, 0.15 + Math.sin(seconds * 13) * 0.1, 0);
      this.#wasps.put(at.turn(-0.25, 0, Math.sin(seconds * 9) * 0.25), tint);
      this.#wings.put(at.move(0, 0.2, 0).size(1, 0.7 + Math.sin(seconds * 70) * 0.55, 1));
    }
  }

  #trap(
    { location, radiusMetres, owner }: Hazard,
    item: Item,
    seconds: number,
    size: number,
  ): void {
    const floats = this.#track.course?.routes[location.route].stations[location.station].flight;
    const wobble = Math.sin(seconds * 5) * 0.06;
    if (floats) at.move(0, wobble * 2, 0).turn(-0.5, seconds, 0);
    else at.move(0, 0.03 - HAZARD_HOVER_METRES, 0).turn(0, owner, 0);
    const width = radiusMetres * size;
    at.size(width, size * Math.sqrt(radiusMetres) * (1.25 + wobble), width);
    this.#jam.put(at, colourOf(item));
  }

  #blast({ poses }: ViewFrame, { owner }: Hazard, item: Item, share: number): void {
    if (item.effect.kind !== 'blast') return;
    const { position: centre, up, forward } = poses[owner];
    const presence = 1 - smoothstep(0.75, 1, share);
    for (let wave = 0; wave < WAVES; wave++) {
      const radiusMetres = item.effect.radiusMetres * (share - wave * 0.2);
      if (radiusMetres <= 0) break;
      at.stand(centre, up, forward).move(0, 0.3, 0);
      at.size(radiusMetres, 1.6 - wave * 0.45, radiusMetres);
      this.#waves.put(at, colourOf(item), presence * (1 - wave * 0.25));
    }
  }
}
