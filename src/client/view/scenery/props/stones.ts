import {
  type Color,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  OctahedronGeometry,
} from 'three';
import { glow, type Model, shade } from '../../render/model.ts';
import type { Prop } from './prop.ts';

/** Spikes that lean away from one root. */
function spikes(model: Model, paints: readonly (string | Color)[]): void {
  paints.forEach((paint, spike) => {
    const geometry = new OctahedronGeometry(1)
      .scale(0.55, 2.2 - spike * 0.45, 0.55)
      .translate(0, 0.7, 0);
    model.facets(geometry, paint, [0, 0, 0], [spike * 0.35, spike * 2.1, spike * 0.3]);
  });
}

export const STONES = {
  rock: {
    build: (model) =>
      model.add(new DodecahedronGeometry(1), '#b9b8bd', [0, 0.3, 0], [0.4, 0, 0.3], [1.3, 0.9, 1]),
  },
  hoodoo: {
    seenFromAfar: true,
    castsShadow: true,
    build(model): void {
      model.facets(new CylinderGeometry(1.3, 2.8, 8, 5, 1, true), '#cc5d38', [0, 1, 0]);
      model.facets(new CylinderGeometry(1.7, 1.3, 3.5, 5, 1, true), '#eb9a62', [0, 6.75, 0]);
      model.facets(new CylinderGeometry(1.6, 2.5, 1.4, 5), '#a84a32', [0, 9.1, 0], [0.1, 1, 0]);
    },
  },
  crystal: { build: (model) => spikes(model, ['white', 'white', 'white']) },
  ember: {
    seenFromAfar: true,
    build: (model) => spikes(model, ['#ff7a1c', '#ffc23c', '#f0401a'].map(glow)),
  },
  basalt: {
    canStandInSea: true,
    seenFromAfar: true,
    castsShadow: true,
    build(model): void {
      [8, 5.5, 3.6, 2.4].slice(0, model.detailed ? 4 : 2).forEach((height, column) => {
        const [x, z] =
          column === 0 ? [0, 0] : [Math.cos(column * 2.1) * 1.9, Math.sin(column * 2.1) * 1.9];
        const prism = new CylinderGeometry(1.1, 1.2, height + 3, model.detailed ? 6 : 4);
        model.facets(prism, shade('#4d4458', 1 + column * 0.15), [x, height / 2 - 1.5, z]);
      });
    },
  },
  spire: {
    seenFromAfar: true,
    canStandInSea: true,
    build(model): void {
      model.facets(new CylinderGeometry(3.4, 4.2, 4, 5, 1, true), glow('#d8400f'), [0, 0, 0]);
      model.facets(new CylinderGeometry(1.9, 3.4, 12, 5, 1, true), '#3d3446', [0, 8, 0]);
      model.facets(new CylinderGeometry(1.8, 1.9, 0.6, 5, 1, true), glow('#ff8a2a'), [0, 14.3, 0]);
      model.facets(new ConeGeometry(1.8, 11, 5, 1, true), '#554860', [0, 20.1, 0]);
    },
  },
} satisfies Record<string, Prop>;
