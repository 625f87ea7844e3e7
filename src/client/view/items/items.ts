import { Group } from 'three';
import type { Track } from '../../../game/track/index.ts';
import type { ViewFrame } from '../frame.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Culler } from '../render/culler.ts';
import type { Materials } from '../render/materials.ts';
import { BatchGroup } from './batch-group.ts';
import { Hazards } from './hazards.ts';
import { Kites } from './kites.ts';
import { Pickups } from './pickups.ts';

/** Draws everything in one race that can be picked up, thrown or flown. */
export class Items extends Group {
  readonly #batches: BatchGroup;
  readonly #pickups: Pickups;
  readonly #hazards: Hazards;
  readonly #kites: Kites;

  constructor(track: Track, figures: readonly KartFigure[], materials: Materials) {
    super();
    this.#batches = new BatchGroup(materials.settings.detailed);
    this.#pickups = new Pickups(track, this.#batches);
    this.#hazards = new Hazards(figures, this.#batches);
    this.#kites = new Kites(figures, this.#batches);
    this.add(this.#batches);
  }

  update(frame: ViewFrame, culler: Culler, clockSeconds: number): void {
    this.#batches.empty();
    this.#pickups.update(frame, culler, clockSeconds);
    this.#hazards.update(frame, clockSeconds);
    this.#kites.update(frame, clockSeconds);
  }
}
