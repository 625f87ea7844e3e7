import { Color, Vector3 } from 'three';
import type { ItemLook } from '../../../game/play/index.ts';
import type { ViewFrame } from '../frame.ts';
import { popIn } from '../karts/easing.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Batch } from './batch.ts';
import { type BatchGroup, colourOf } from './batch-group.ts';
import { MatrixBuilder } from './matrix-builder.ts';
import * as models from './models.ts';

const RANGE_METRES = 160;
const BOWS = 4;
const GROW_SECONDS = 0.44;
const KITE = { upMetres: 3.7, aheadMetres: 6.5 };
const BOW_COLOURS = [new Color('#ffd02e'), new Color('#25c9a5')];

const [at, line] = [new MatrixBuilder(), new MatrixBuilder()];
const [from, to, span, aside] = Array.from({ length: 4 }, () => new Vector3());

/** The kites that tow karts. */
export class Kites {
  readonly #figures: readonly KartFigure[];
  /** How long each kart has been towed, which the race does not record. */
  readonly #towedSeconds: number[];
  readonly #kites: Batch;
  readonly #bows: Batch;
  readonly #strings: Batch;

  constructor(figures: readonly KartFigure[], batches: BatchGroup) {
    const karts = figures.length;
    this.#figures = figures;
    this.#towedSeconds = figures.map(() => 0);
    this.#kites = batches.batch(models.kite, 'outlined', karts);
    // Bows cost a draw call, which low quality has no room for.
    this.#bows = batches.batch(models.bow, 'outlined', batches.detailed ? karts * BOWS : 0);
    this.#strings = batches.batch(models.string, 'outlined', karts * (BOWS + 1));
  }

  update({ drawn, seconds, camera }: ViewFrame, clockSeconds: number): void {
    for (let index = 0; index < drawn.karts.length; index++) {
      const { towedBy, towSecondsLeft } = drawn.karts[index];
      const figure = this.#figures[index];
      this.#towedSeconds[index] = towedBy ? this.#towedSeconds[index] + seconds : 0;
      const isSeen = figure.visible && figure.position.distanceTo(camera.position) < RANGE_METRES;
      if (!towedBy || !isSeen) continue;
      const out = popIn(Math.min(this.#towedSeconds[index], towSecondsLeft) / GROW_SECONDS);
      this.#kite(figure, towedBy, out, clockSeconds + index);
    }
  }

  /** `out` is how far the kite has been let out, from 0 to 1. */
  #kite({ matrixWorld }: KartFigure, item: ItemLook, out: number, time: number): void {
    const sway = Math.sin(time * 2.3);
    const leftMetres = sway * 1.3 * out;
    const upMetres = 1 + (KITE.upMetres - 1 + Math.sin(time * 3.7) * 0.2) * out;
    const aheadMetres = 0.5 + KITE.aheadMetres * out;
    at.copy(matrixWorld).move(leftMetres, upMetres, aheadMetres);
    at.turn(-0.25, 0, Math.cos(time * 2.3) * -0.4).size(out);
    this.#kites.put(at, colourOf(item));
    to.setFromMatrixPosition(at);
    from.set(0, 0.95, 0.4).applyMatrix4(matrixWorld);
    at.move(0, -1.3, 0.25);
    aside.setFromMatrixColumn(matrixWorld, 0);
    this.#tie();
    for (let bow = 0; bow < BOWS; bow++) {
      from.setFromMatrixPosition(at);
      at.turn(0.3, 0, Math.sin(time * 8 - bow * 1.3) * 0.5 + 0.2).move(0, -0.42, 0);
      to.setFromMatrixPosition(at);
      this.#bows.put(at, BOW_COLOURS[bow % 2]);
      this.#tie();
    }
  }

  /** Draws a string between `from` and `to`. */
  #tie(): void {
    const metres = span.subVectors(to, from).length();
    this.#strings.put(line.stand(from, aside, span.normalize()).size(1, 1, metres));
  }
}
