import {
  Box3,
  Group,
  type Object3D,
  PerspectiveCamera,
  Scene,
  type SkinnedMesh,
  Vector3,
  WebGLRenderer,
} from 'three';
import { greatest } from '../../base/math/index.ts';
import type { Role } from './karts/model-cache.ts';
import { ModelInstance } from './karts/model-instance.ts';
import type { PreparedModel } from './karts/prepare-model.ts';
import { QUALITIES } from './quality.ts';
import { disposeTree } from './render/dispose.ts';
import { directionOf, Materials } from './render/materials.ts';
import { SHOWROOM } from './themes.ts';

/** Where the camera stands, and the share of the picture that is left clear on each side. */
const FRAMING = {
  kart: { towardsEye: directionOf(42, 17), margin: 0.05 },
  driver: { towardsEye: directionOf(20, 5), margin: 0.06 },
};
const TOWARDS_SUN = directionOf(-12, 42);
/** The camera's distance, in diagonals of what it frames. */
const DIAGONALS_AWAY = 2.2;
/** A portrait reaches this share of the head's height below the chin. */
const SHOULDERS = 0.3;
/** Of a figure without a head bone, a portrait shows this share of the height at least. */
const TOP_SHARE = 0.5;

interface Corner {
  readonly position: Vector3;
  /** The node that moves it most. */
  readonly node: Object3D;
}

function cornersOf(mesh: SkinnedMesh): Corner[] {
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
  return Array.from({ length: position.count }, (_, index) => {
    const slot = greatest([0, 1, 2, 3], (each) => skinWeight.getComponent(index, each)) ?? 0;
    return {
      position: mesh.getVertexPosition(index, new Vector3()),
      node: mesh.skeleton.bones[skinIndex.getComponent(index, slot)],
    };
  });
}

const boundsOf = (points: Vector3[]): Box3 => new Box3().setFromPoints(points);

/** The points that a portrait must hold. The rest of the body runs out of the picture. */
function headAndShoulders(corners: readonly Corner[], head: Object3D | undefined): Vector3[] {
  const inHead = new Set<Object3D>();
  head?.traverse((node) => inHead.add(node));
  const face = corners.filter(({ node }) => inHead.has(node)).map(({ position }) => position);
  if (face.length > 0) {
    const bounds = boundsOf(face);
    const { min, max } = bounds;
    return [...face, bounds.getCenter(new Vector3()).setY(min.y - (max.y - min.y) * SHOULDERS)];
  }
  const all = corners.map(({ position }) => position);
  const { min, max } = boundsOf(all);
  const shownMetres = Math.max((max.y - min.y) * TOP_SHARE, max.x - min.x, max.z - min.z);
  return all.filter(({ y }) => y >= max.y - shownMetres);
}

function cameraOn(points: Vector3[], role: Role, aspect: number): PerspectiveCamera {
  const { towardsEye, margin } = FRAMING[role];
  const camera = new PerspectiveCamera();
  const bounds = boundsOf(points);
  const centre = bounds.getCenter(new Vector3());
  const metres = bounds.min.distanceTo(bounds.max) * DIAGONALS_AWAY;
  camera.position.copy(centre).addScaledVector(towardsEye, metres);
  camera.lookAt(centre);
  camera.updateMatrixWorld();
  // The frustum is fitted to the outline as it falls on the near plane.
  const near = metres / 10;
  const outline = boundsOf(
    points.map((point) => {
      const seen = point.clone().applyMatrix4(camera.matrixWorldInverse);
      return seen.multiplyScalar(near / -seen.z);
    }),
  );
  const [size, { x, y }] = [outline.getSize(new Vector3()), outline.getCenter(new Vector3())];
  const half = Math.max(size.y, size.x / aspect) / (1 - 2 * margin) / 2;
  // A bust stands on the picture's lower edge.
  const bottom = role === 'driver' ? outline.min.y : y - half;
  const [left, right] = [x - half * aspect, x + half * aspect];
  camera.projectionMatrix.makePerspective(left, right, bottom + 2 * half, bottom, near, metres * 3);
  return camera;
}

/** Draws a still of one kart or driver on a clear background, framed by its own bounds. */
export class PortraitView {
  readonly #renderer: WebGLRenderer;
  readonly #materials = new Materials({ ...QUALITIES.medium, shadowMap: false }, false);

  constructor(canvas: OffscreenCanvas) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#materials.setTheme(SHOWROOM);
    this.#materials.uniforms.towardsSun.value.copy(TOWARDS_SUN);
  }

  draw(model: PreparedModel, role: Role, colour: string): void {
    const { root, meshes, animator } = new ModelInstance(model, colour, (options) => {
      const material = this.#materials.create({ finished: true, ...options });
      // In a race, alpha says what blooms. Here it would make lamps see-through.
      material.fragmentShader = material.fragmentShader.replace(/}$/, 'gl_FragColor.a = 1.0; }');
      return material;
    });
    const figure = new Group().add(root, ...meshes);
    animator.update(0);
    figure.updateMatrixWorld();
    const corners = meshes.flatMap(cornersOf);
    const points =
      role === 'driver'
        ? headAndShoulders(corners, animator.bone('head'))
        : corners.map(({ position }) => position);
    for (const mesh of meshes) mesh.frustumCulled = false;
    const { width, height } = this.#renderer.domElement;
    this.#renderer.setViewport(0, 0, width, height);
    this.#renderer.render(new Scene().add(figure), cameraOn(points, role, width / height));
    disposeTree(figure);
  }
}
