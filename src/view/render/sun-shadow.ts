import { DirectionalLight, Group, type PerspectiveCamera, Vector3 } from 'three';
import { SHADOW_METRES } from './materials.ts';

const MAP_TEXELS = 2048;
const HALF_WIDTH_METRES = SHADOW_METRES * 0.75;
const TEXEL_METRES = (2 * HALF_WIDTH_METRES) / MAP_TEXELS;
const DISTANCE_METRES = 150;

/** The shadow map, kept over the ground just ahead of the camera. */
export class SunShadow extends Group {
  readonly #light = new DirectionalLight();
  readonly #centre = new Vector3();

  constructor() {
    super();
    const { shadow, target } = this.#light;
    this.#light.castShadow = true;
    shadow.mapSize.set(MAP_TEXELS, MAP_TEXELS);
    shadow.normalBias = 0.08;
    shadow.bias = -0.0002;
    shadow.radius = 1.3;
    shadow.camera.left = shadow.camera.bottom = -HALF_WIDTH_METRES;
    shadow.camera.right = shadow.camera.top = HALF_WIDTH_METRES;
    shadow.camera.far = DISTANCE_METRES * 2;
    this.add(this.#light, target);
  }

  follow(camera: PerspectiveCamera, towardsSun: Vector3): void {
    const { position, target, shadow } = this.#light;
    const centre = camera.getWorldDirection(this.#centre);
    centre.multiplyScalar(SHADOW_METRES * 0.45).add(camera.position);
    // Moving in whole texels keeps the edges of shadows from crawling.
    const { quaternion } = shadow.camera;
    centre.applyQuaternion(quaternion.invert()).divideScalar(TEXEL_METRES).round();
    centre.multiplyScalar(TEXEL_METRES).applyQuaternion(quaternion.invert());
    target.position.copy(centre);
    position.copy(centre).addScaledVector(towardsSun, DISTANCE_METRES);
  }

  free(): void {
    this.#light.dispose();
  }
}
