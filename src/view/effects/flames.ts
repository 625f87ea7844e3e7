import { InstancedMesh, Matrix4 } from 'three';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Materials } from '../render/materials.ts';
import { Model } from '../render/model.ts';

/** From the exhaust's mouth backwards: metres, radius and colour. */
const FLAME = [
  [0, 0.08, '#ff5a1f'],
  [0.2, 0.2, '#ff7a1f'],
  [0.45, 0.17, '#ffb02e'],
  [0.7, 0.11, '#fff07a'],
  [1.15, 0, '#fff07a'],
] as const;
const TILT_RADIANS = 0.16;

const [matrix, size] = [new Matrix4(), new Matrix4()];

/** The jets from the exhausts of boosting karts. */
export class Flames extends InstancedMesh {
  constructor(karts: number, materials: Materials) {
    const model = new Model(true);
    for (let ring = 1; ring < FLAME.length; ring++) {
      const [[from, radius, colour], [to, endRadius]] = [FLAME[ring - 1], FLAME[ring]];
      model.rod(colour, [0, 0, -from], [0, 0, -to], radius, endRadius);
    }
    super(model.toGeometry(), materials.create({ unlit: true }), karts * 2);
    this.frustumCulled = false;
  }

  update(figures: readonly KartFigure[], clockSeconds: number): void {
    this.count = 0;
    for (const { boost, body, sprung, visible, flight } of figures) {
      if (boost < 0.05 || !visible || flight > 0.5) continue;
      const { exhaust } = body;
      for (let side = -1; side <= 1; side += 2) {
        const flicker = 1 + Math.sin(clockSeconds * 53 + this.count * 2.1) * 0.2;
        matrix.makeRotationX(TILT_RADIANS).setPosition(side * exhaust[0], exhaust[1], exhaust[2]);
        matrix.multiply(size.makeScale(boost, boost, boost * flicker));
        this.setMatrixAt(this.count++, matrix.premultiply(sprung.matrixWorld));
      }
    }
    this.visible = this.count > 0;
    this.instanceMatrix.needsUpdate = true;
  }
}
