import { Group } from 'three';
import {
  along,
  distance,
  normalize,
  smoothstep,
  subtract,
  vector,
} from '../../../base/math/index.ts';
import type { CameraView } from '../../../kit/camera/index.ts';
import type { KartLook, ViewFrame } from '../frame.ts';
import type { Materials } from '../render/materials.ts';
import { KartFigure } from './kart-figure.ts';
import type { ModelCache } from './model-cache.ts';
import { LEVEL_TRIANGLES } from './prepare-model.ts';

/** A rival dissolves between these distances in front of the camera, so as not to fill the view. */
const NEAR_CAMERA = { goneMetres: 3.7, wholeMetres: 4.6 };
/**
 * How far each level of detail reaches at the usual field of view, and the budget of triangles that
 * all karts share.
 */
const DETAIL = {
  fine: { metres: [17, 32, 55, 110], triangles: 62_000 },
  plain: { metres: [9, 16, 30, 60], triangles: 30_000 },
};
const USUAL_FIELD_OF_VIEW_DEGREES = 65;
/**
 * One kart may take this share of the remaining triangles, which leaves some for those behind it.
 */
const MOST_SHARE = 0.4;
const COARSEST = LEVEL_TRIANGLES.length - 1;

const gaze = vector();

/** All the karts of one race. */
export class KartGroup extends Group {
  readonly figures: readonly KartFigure[];
  readonly #detail: (typeof DETAIL)['fine'];
  /** Each figure and how far away it seems, nearest first. */
  readonly #queue: { readonly figure: KartFigure; metres: number }[];

  constructor(looks: readonly KartLook[], materials: Materials, models: ModelCache) {
    super();
    this.figures = looks.map((look) => new KartFigure(look, materials, models));
    this.#detail = materials.settings.detailed ? DETAIL.fine : DETAIL.plain;
    this.#queue = this.figures.map((figure) => ({ figure, metres: 0 }));
    this.add(...this.figures);
  }

  update(frame: ViewFrame, clockSeconds: number): void {
    const { drawn, poses, events } = frame;
    for (const event of events) this.figures[event.kart].react(event);
    for (const kart of frame.staging?.cheers ?? []) this.figures[kart].rig?.driver.trigger('cheer');
    for (let index = 0; index < drawn.karts.length; index++) {
      const kart = drawn.karts[index];
      this.figures[index].presence.value = 1;
      this.figures[index].update(kart, poses[index], kart.gaze, frame, clockSeconds);
    }
  }

  /**
   * Dissolves karts that are too near the camera, and picks levels of detail, nearest kart first.
   */
  adaptToCamera(camera: CameraView, focus: number): void {
    normalize(gaze, subtract(gaze, camera.target, camera.position));
    for (const entry of this.#queue) {
      const { figure } = entry;
      const isFocus = figure === this.figures[focus];
      const depth = along(figure.position, camera.position, gaze);
      figure.presence.value = isFocus
        ? 1
        : smoothstep(NEAR_CAMERA.goneMetres, NEAR_CAMERA.wholeMetres, depth);
      figure.visible = !figure.isBlinking && figure.presence.value > 0;
      const zoom = camera.fieldOfViewDegrees / USUAL_FIELD_OF_VIEW_DEGREES;
      entry.metres = distance(figure.position, camera.position) * zoom * (isFocus ? 0.5 : 1);
    }
    this.#queue.sort((first, second) => first.metres - second.metres);
    let spare = this.#detail.triangles;
    let waiting = this.#queue.length;
    for (const { figure, metres } of this.#queue) {
      const { rig, visible } = figure;
      waiting--;
      if (!rig || !visible) continue;
      const most = Math.max(spare / (waiting + 1), spare * MOST_SHARE);
      let level = 0;
      let triangles = 0;
      for (; level <= COARSEST; level++) {
        triangles = rig.kart.trianglesAt(level) + rig.driver.trianglesAt(level);
        if (level === COARSEST || (metres < this.#detail.metres[level] && triangles <= most)) break;
      }
      spare -= triangles;
      rig.kart.showLevel(level);
      rig.driver.showLevel(level);
    }
  }
}
