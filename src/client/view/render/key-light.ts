import { DirectionalLight, Group, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { type ReadonlyVector, smoothstep } from '../../../base/math/index.ts';
import type { QualitySettings } from '../quality.ts';

/**
 * Cosines of the kart's tilt. The light stays put up to `resting`, and follows the kart from
 * `carried` on.
 */
const TILT_COSINES = { resting: 0.88, carried: 0.45 };
/** How far a carried light leans from the kart's up, so that shadows show beside the kart. */
const LEAN = 1.35;
const EASING_PER_SECOND = 9;
/** Only what is this close overhead casts a shadow, so that the far side of a loop does not. */
const OVERHEAD_METRES = 70;
const WORLD_UP = new Vector3(0, 1, 0);

const [carried, wanted, centre] = [new Vector3(), new Vector3(), new Vector3()];
const turn = new Quaternion();

/** The direction of the key light, and its shadow map, which lies just ahead of the camera. */
export class KeyLight extends Group {
  readonly towardsSun = new Vector3(0, 1, 0);
  /** Where the sky's light comes from. */
  readonly overhead = new Vector3(0, 1, 0);
  readonly #kartUp = new Vector3(0, 1, 0);
  readonly #light = new DirectionalLight();
  readonly #settings: QualitySettings;

  constructor(settings: QualitySettings) {
    super();
    this.#settings = settings;
    const { shadowTexels, shadowMetres } = settings;
    if (shadowTexels === 0) return;
    const { shadow, target } = this.#light;
    this.#light.castShadow = true;
    shadow.mapSize.set(shadowTexels, shadowTexels);
    shadow.normalBias = (1.4 * shadowMetres) / shadowTexels;
    shadow.bias = -0.0002;
    shadow.camera.left = shadow.camera.bottom = -shadowMetres / 2;
    shadow.camera.right = shadow.camera.top = shadowMetres / 2;
    shadow.camera.far = OVERHEAD_METRES * 2;
    shadow.camera.updateProjectionMatrix();
    this.add(this.#light, target);
  }

  /**
   * Keeps the light above a kart whose up is `up`, on a wall or a ceiling too. It leans as far
   * towards the resting sun as it can. With infinite `seconds` it gets there at once.
   */
  aim(restingSun: Vector3, up: ReadonlyVector, seconds: number): void {
    const kartUp = this.#kartUp;
    if (kartUp.dot(wanted.copy(up)) < 0.5) kartUp.copy(up);
    else kartUp.lerp(wanted, 1 - Math.exp(-EASING_PER_SECOND * seconds)).normalize();
    const share = 1 - smoothstep(TILT_COSINES.carried, TILT_COSINES.resting, kartUp.y);
    carried.copy(restingSun).projectOnPlane(kartUp).multiplyScalar(LEAN).add(kartUp).normalize();
    this.towardsSun.lerpVectors(restingSun, carried, share).normalize();
    this.overhead.lerpVectors(WORLD_UP, kartUp, share).normalize();
  }

  placeShadows(camera: PerspectiveCamera): void {
    const { shadowTexels, shadowMetres } = this.#settings;
    if (shadowTexels === 0) return;
    const { position, target, shadow } = this.#light;
    // The shadow map's own up is carried along, so that it never spins when the light passes
    // overhead.
    shadow.camera.up.projectOnPlane(this.towardsSun);
    if (shadow.camera.up.lengthSq() < 1e-4) shadow.camera.up.set(1, 0.1, 0.3);
    shadow.camera.up.normalize();
    shadow.camera.position.copy(this.towardsSun);
    shadow.camera.lookAt(0, 0, 0);
    // Moving in whole texels keeps the edges of shadows from crawling.
    const texelMetres = shadowMetres / shadowTexels;
    camera
      .getWorldDirection(centre)
      .multiplyScalar(shadowMetres * 0.3)
      .add(camera.position);
    centre.applyQuaternion(turn.copy(shadow.camera.quaternion).invert());
    centre.divideScalar(texelMetres).round().multiplyScalar(texelMetres);
    target.position.copy(centre.applyQuaternion(turn.invert()));
    position.copy(centre).addScaledVector(this.towardsSun, OVERHEAD_METRES);
  }

  free(): void {
    this.removeFromParent();
    this.#light.dispose();
  }
}
