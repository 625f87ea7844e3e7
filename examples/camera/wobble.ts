import { PerspectiveCamera, Vector3, type Vector3Like } from 'three';
import type { CameraView } from 'whirlkart/camera';

const WIDTH_PIXELS = 1920;
const HEIGHT_PIXELS = 1080;
const WINDOW = 5;
const MIDDLE = 2;

const camera = new PerspectiveCamera(60, WIDTH_PIXELS / HEIGHT_PIXELS);

/** Measures how far a point strays from smooth motion on a 1080p screen. */
export class WobbleMeter {
  #samples: { seconds: number; x: number; y: number }[] = [];

  reset(): void {
    this.#samples = [];
  }

  /**
   * Returns the distance in pixels between where the point was two frames ago and the cubic
   * through the two frames on either side of that one, or 0 until there are five frames.
   */
  add(seconds: number, point: Vector3Like, view: CameraView): number {
    camera.fov = view.fieldOfViewDegrees;
    camera.updateProjectionMatrix();
    camera.position.copy(view.position);
    camera.up.copy(view.up);
    camera.lookAt(new Vector3().copy(view.target));
    camera.updateMatrixWorld();
    const { x, y } = new Vector3().copy(point).project(camera);
    this.#samples = [
      ...this.#samples.slice(1 - WINDOW),
      { seconds, x: (x * WIDTH_PIXELS) / 2, y: (y * HEIGHT_PIXELS) / 2 },
    ];
    if (this.#samples.length < WINDOW) return 0;

    const middle = this.#samples[MIDDLE];
    const others = this.#samples.filter((sample) => sample !== middle);
    let [offX, offY] = [middle.x, middle.y];
    for (const sample of others) {
      const weight = others
        .filter((other) => other !== sample)
        .reduce(
          (product, other) =>
            (product * (middle.seconds - other.seconds)) / (sample.seconds - other.seconds),
          1,
        );
      offX -= weight * sample.x;
      offY -= weight * sample.y;
    }
    return Math.hypot(offX, offY);
  }
}
