import { Group } from 'three';
import { HAZARDS_PER_KART } from '../../../game/play/index.ts';
import type { Track } from '../../../game/track/index.ts';
import type { ViewFrame } from '../frame.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Materials } from '../render/materials.ts';
import type { Sight } from '../render/sight.ts';
import { Hazards } from './hazards.ts';
import { Kites } from './kites.ts';
import { Pickups } from './pickups.ts';
import { Stock } from './stock.ts';

/** All that can be picked up, thrown or flown in one race. */
export class Items extends Group {
  readonly #stock: Stock;
  readonly #pickups: Pickups;
  readonly #hazards: Hazards;
  readonly #kites: Kites;

  constructor(track: Track, figures: readonly KartFigure[], materials: Materials) {
    super();
    this.#stock = new Stock(materials.settings.detailed);
    this.#pickups = new Pickups(track, this.#stock);
    this.#hazards = new Hazards(figures.length * HAZARDS_PER_KART, this.#stock);
    this.#kites = new Kites(figures, this.#stock);
    this.add(this.#stock);
  }

  update(frame: ViewFrame, sight: Sight, clockSeconds: number): void {
    this.#stock.empty();
    this.#pickups.update(frame, sight, clockSeconds);
    this.#hazards.update(frame);
    this.#kites.update(frame, clockSeconds);
  }
}
