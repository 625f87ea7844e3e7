import {
  CanvasTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  type Quaternion,
  type ShaderMaterial,
  SRGBColorSpace,
} from 'three';
import { distance, lerp, smoothstep } from '../../../base/math/index.ts';
import type { GhostFrame, GhostLook, ViewFrame } from '../frame.ts';
import { createCanvas } from '../render/canvas.ts';
import type { Materials } from '../render/materials.ts';
import { KartFigure } from './kart-figure.ts';
import type { ModelCache } from './model-cache.ts';

const OPACITY = { apart: 0.62, overlapping: 0.2 };
/** The ghost fades between these distances from the player's kart, and from the camera. */
const PLAYER = { nearMetres: 0.5, farMetres: 3 };
const NEAR_CAMERA = { goneMetres: 2.5, wholeMetres: 5.5 };
const TAG = { pixels: [512, 128], heightMetres: 1.04, aboveMetres: 2.15, growsFromMetres: 9 };
/** The ghost is drawn after everything else that is see-through. */
const ORDER = { depth: 5, colour: 6, tag: 7 };

function nameTag({ label, note = '' }: GhostLook): Mesh<PlaneGeometry, MeshBasicMaterial> {
  const [width, height] = TAG.pixels;
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  Object.assign(pen, { lineWidth: height / 14, strokeStyle: '#1b1f3b' });
  for (const { text, colour, size, middle } of [
    { text: note, colour: '#ffd95e', size: 0.29, middle: 0.33 },
    { text: label, colour: '#d8f3ff', size: 0.35, middle: 0.75 },
  ]) {
    pen.font = `700 ${height * size}px Fredoka, system-ui, sans-serif`;
    pen.fillStyle = colour;
    pen.strokeText(text, width / 2, height * middle, width - height / 8);
    pen.fillText(text, width / 2, height * middle, width - height / 8);
  }
  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  const tag = new Mesh(
    new PlaneGeometry((TAG.heightMetres * width) / height, TAG.heightMetres),
    new MeshBasicMaterial({ map, transparent: true, depthWrite: false }),
  );
  tag.material.addEventListener('dispose', () => map.dispose());
  tag.renderOrder = ORDER.tag;
  return tag;
}

/** An earlier run, drawn see-through. It is no part of the race. */
export class Ghost extends Group {
  readonly look: GhostLook;
  readonly #figure: KartFigure;
  readonly #tag: ReturnType<typeof nameTag>;
  #hasDepth = false;

  constructor(look: GhostLook, materials: Materials, models: ModelCache) {
    super();
    const figure = new KartFigure(look, materials, models, true);
    this.look = look;
    this.#figure = figure;
    this.#tag = nameTag(look);
    this.add(figure, this.#tag);
  }

  /**
   * The ghost's depth is drawn first, so that only its nearest surface shows and not its insides.
   */
  #addDepth(): void {
    const { rig } = this.#figure;
    if (!rig) return;
    this.#hasDepth = true;
    for (const mesh of [...rig.kart.meshes, ...rig.driver.meshes]) {
      const { uniforms } = mesh.material as ShaderMaterial;
      const material = Object.assign((mesh.material as ShaderMaterial).clone(), { uniforms });
      material.colorWrite = false;
      mesh.castShadow = false;
      mesh.add(Object.assign(mesh.clone(), { material, renderOrder: ORDER.depth }));
      mesh.renderOrder = ORDER.colour;
      mesh.updateMatrixWorld();
    }
  }

  update(ghost: GhostFrame, frame: ViewFrame, facing: Quaternion, clockSeconds: number): void {
    const { position, up } = ghost.pose;
    this.#figure.update(ghost.kart, ghost.pose, 0, frame, clockSeconds);
    if (!this.#hasDepth) this.#addDepth();
    const metres = distance(position, frame.camera.position);
    const playerMetres = distance(position, frame.poses[frame.focus].position);
    const apart = smoothstep(PLAYER.nearMetres, PLAYER.farMetres, playerMetres);
    const seen = smoothstep(NEAR_CAMERA.goneMetres, NEAR_CAMERA.wholeMetres, metres);
    this.#figure.presence.value = lerp(OPACITY.overlapping, OPACITY.apart, apart) * seen;

    const tag = this.#tag;
    const size = Math.sqrt(Math.max(1, metres / TAG.growsFromMetres));
    tag.position.copy(up).multiplyScalar(TAG.aboveMetres + (size * TAG.heightMetres) / 2);
    tag.position.add(position);
    tag.quaternion.copy(facing);
    tag.scale.setScalar(size);
    tag.material.opacity = seen * 0.9;
  }
}
