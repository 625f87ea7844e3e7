import { Mesh } from 'three';
import type { Podium } from '../../game/play/index.ts';
import type { Materials } from './render/materials.ts';
import { frameMatrix, Model } from './render/model.ts';

const MEDALS = ['#ffc928', '#d5def0', '#e59555'];
const STEP = { widthMetres: 2.6, depthMetres: 3.2 };
/** The podium's base reaches this far down, because the road may slope away under it. */
const FOOTING_METRES = 0.6;

/** Builds three steps, each with its place shown in dots, as on a die. */
export function buildPodium({ frame, steps }: Podium, materials: Materials): Mesh {
  const model = new Model(materials.settings.detailed);
  const { widthMetres, depthMetres } = STEP;
  const front = depthMetres / 2;
  model.box('#d8343f', [0, -0.25, 0.3], [widthMetres * 3 + 1.6, FOOTING_METRES, depthMetres + 2]);
  for (const [rank, { leftMetres: x, heightMetres }] of steps.entries()) {
    model.box(
      '#f6f7ff',
      [x, (heightMetres - 0.2) / 2, 0],
      [widthMetres, heightMetres - 0.1, depthMetres],
    );
    model.pillow(
      MEDALS[rank],
      [x, heightMetres - 0.09, 0],
      [widthMetres + 0.1, 0.18, depthMetres + 0.2],
    );
    const y = (heightMetres - 0.13) / 2;
    const radius = Math.min(0.42, y * 0.7);
    for (let pip = 0; pip <= rank; pip++) {
      const aside = x + (pip - rank / 2) * radius * 2.6;
      model.ball(MEDALS[rank], [aside, y, front], [radius, radius, 0.1]);
      model.ring('#2f3a8f', [aside, y, front], radius, 0.04);
    }
  }
  const mesh = new Mesh(model.toGeometry(), materials.create({ glossy: true }));
  mesh.castShadow = true;
  mesh.applyMatrix4(frameMatrix(frame));
  return mesh;
}
