import { Vector3 } from 'three';
import { distance, vector } from '../../math/index.ts';
import { BODY, hasFound, type RaceEvent } from '../../race/index.ts';
import type { Track, Zone } from '../../track/index.ts';
import type { ViewFrame } from '../frame.ts';
import { hazardPosition } from '../items/hazards.ts';
import { colourOf } from '../items/stock.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import {
  BUBBLE_POP,
  CONFETTI,
  DEBRIS,
  type Emitter,
  HIT,
  SWAP,
  THAW,
  TRAIL,
  TREASURE,
  TWINKLE,
} from './emitters.ts';
import { RANGE_METRES, type Spray, type Thrower } from './spray.ts';

const source = new Vector3();

/** The particles of items, finds and flight. */
export class ItemEffects {
  readonly #figures: readonly KartFigure[];
  readonly #spray: Spray;
  readonly #finds: readonly (Zone & Thrower)[];
  readonly #wasFrozen: boolean[];

  constructor({ zones }: Track, figures: readonly KartFigure[], spray: Spray) {
    this.#figures = figures;
    this.#spray = spray;
    this.#finds = zones
      .filter(({ kind }) => kind === 'find')
      .map((zone) => ({ ...zone, velocity: vector() }));
    this.#wasFrozen = figures.map(() => false);
  }

  update(frame: ViewFrame): void {
    const { race, events, camera, seconds, focus, tickShare } = frame;
    for (const event of events) this.#react(event, frame);
    for (const { index, frozenTicks } of race.karts) {
      if (this.#wasFrozen[index] && frozenTicks === 0) this.#burst(THAW, index, frame);
      this.#wasFrozen[index] = frozenTicks > 0;
    }
    for (const find of this.#finds) {
      const isNear = distance(find.position, camera.position) < RANGE_METRES;
      if (isNear && !hasFound(race.karts[focus], find)) {
        this.#spray.pour(TWINKLE, find.position, find, seconds);
      }
    }
    for (const hazard of race.hazards) {
      if (hazard.item < 0 || distance(hazard.position, camera.position) > RANGE_METRES) continue;
      const item = race.rules.items[hazard.item];
      if (item.effect.kind !== 'shot' && item.effect.kind !== 'seeker') continue;
      hazardPosition(source, hazard, tickShare);
      this.#spray.pour(TRAIL, source, hazard, seconds, 1, colourOf(item));
    }
  }

  #react(event: RaceEvent, frame: ViewFrame): void {
    const { kart } = event;
    if (event.type === 'box') this.#burst(CONFETTI, kart, frame, 1.2);
    else if (event.type === 'find') this.#burst(TREASURE, kart, frame, 1.2);
    else if (event.type === 'takeOff' || event.type === 'touchDown') this.#burst(SWAP, kart, frame);
    else if (event.type === 'hit' && event.shielded) this.#burst(BUBBLE_POP, kart, frame);
    else if (event.type === 'hit' && this.#burst(HIT, kart, frame)) {
      const item = frame.race.rules.items.find(({ id }) => id === event.item);
      if (item) this.#spray.burst(DEBRIS, source, frame.poses[kart], 1, colourOf(item));
    }
  }

  /** From the middle of a kart, or ahead of it. False if it is too far away to matter. */
  #burst(
    emitters: readonly Emitter[],
    kart: number,
    { poses, camera }: ViewFrame,
    aheadMetres = 0,
  ): boolean {
    source
      .set(0, BODY.centreHeightMetres, aheadMetres)
      .applyMatrix4(this.#figures[kart].matrixWorld);
    if (source.distanceTo(camera.position) > RANGE_METRES) return false;
    for (const emitter of emitters) this.#spray.burst(emitter, source, poses[kart]);
    return true;
  }
}
