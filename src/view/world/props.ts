import {
  type BufferGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  IcosahedronGeometry,
  OctahedronGeometry,
  PlaneGeometry,
} from 'three';
import { glow, Model, shade, type Triple } from '../render/model.ts';

export interface Prop {
  build(model: Model): void;
  /** Large enough to be drawn beyond the near distance. */
  readonly seenFromAfar?: boolean;
  readonly castsShadow?: boolean;
  readonly flutters?: boolean;
  /** It may stand in the sea. */
  readonly wades?: boolean;
}

const BARK = '#8a5a3a';

/** A lump that is shaded as a sphere, however few faces it has. */
function lump(model: Model, paint: string, at: Triple, radius: number, light = 1): void {
  const geometry = new IcosahedronGeometry(1, model.detailed ? 1 : 0);
  geometry.setAttribute('normal', geometry.attributes.position);
  const size = radius * (model.detailed ? 1 : 1.1);
  model.add(geometry, shade(paint, light), at, [at[0], at[2], 0], [size, size * 0.86, size]);
}

function trunk(model: Model, heightMetres: number): void {
  const geometry = new CylinderGeometry(
    0.26,
    0.48,
    heightMetres + 1,
    model.detailed ? 6 : 3,
    1,
    true,
  );
  model.add(geometry, BARK, [0, heightMetres / 2 - 0.5, 0]);
}

function broadleaf(model: Model, leaves: string): void {
  trunk(model, 3.6);
  lump(model, leaves, [0, 5.5, 0], 2.5);
  lump(model, leaves, [-1.2, 4.2, -0.6], 1.9, 0.8);
  if (!model.detailed) return;
  lump(model, leaves, [1.5, 4.1, 0.6], 1.8, 0.85);
  lump(model, leaves, [-0.3, 4, 1.6], 1.5, 0.9);
}

function cactus(model: Model): void {
  const sides = model.detailed ? 7 : 4;
  const limb = (x: number, from: number, to: number, radius: number): void => {
    model.add(new CylinderGeometry(radius, radius, to - from, sides, 1, true), '#3f9e55', [
      x,
      (from + to) / 2,
      0,
    ]);
    model.add(new ConeGeometry(radius, radius * 0.8, sides, 1, true), '#5cb866', [
      x,
      to + radius * 0.4,
      0,
    ]);
  };
  limb(0, -0.6, 6, 0.55);
  for (const [x, y] of [
    [1.4, 2.2],
    [-1.3, 3.1],
  ]) {
    limb(x, y - 0.2, y + 2.1, 0.38);
    model.box('#3f9e55', [x * 0.6, y, 0], [Math.abs(x) * 1.15, 0.6, 0.55]);
  }
}

function palm(model: Model): void {
  const stem = new CylinderGeometry(0.24, 0.45, 9, model.detailed ? 6 : 3, 1, true);
  model.add(stem, BARK, [0.5, 3.8, 0], [0, 0, -0.12]);
  for (let frond = 0; frond < 7; frond++) {
    const leaf = new OctahedronGeometry(1).scale(2.3, 0.22, 0.75).translate(2, 0, 0);
    leaf.rotateZ(frond % 2 === 0 ? -0.45 : 0.05);
    model.add(leaf, shade('#35b04e', 0.8 + (frond % 3) * 0.15), [1, 8.3, 0], [0, frond * 0.9, 0]);
  }
}

/** Spikes that lean away from one root. */
function spikes(model: Model, paints: readonly (string | Color)[]): void {
  paints.forEach((paint, spike) => {
    const geometry = new OctahedronGeometry(1)
      .scale(0.55, 2.2 - spike * 0.45, 0.55)
      .translate(0, 0.7, 0);
    model.facets(geometry, paint, [0, 0, 0], [spike * 0.35, spike * 2.1, spike * 0.3]);
  });
}

export const PROPS = {
  cactus: { seenFromAfar: true, castsShadow: true, build: cactus },
  palm: { seenFromAfar: true, castsShadow: true, build: palm },
  pear: {
    build(model): void {
      for (const [x, y] of [
        [0, 0.5],
        [0.55, 1.2],
        [-0.5, 1.1],
      ]) {
        model.add(new OctahedronGeometry(0.62), '#62ad55', [x, y, 0], [0, x, -x], [0.85, 1, 0.4]);
      }
      model.add(new OctahedronGeometry(0.2), '#ff5a8a', [0.8, 1.75, 0]);
    },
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
  snowPine: {
    seenFromAfar: true,
    castsShadow: true,
    build(model): void {
      trunk(model, 2);
      const sides = model.detailed ? 8 : 4;
      for (const tier of [0, 1, 2]) {
        const [radius, y] = [2.6 - tier * 0.65, 1.5 + tier * 2];
        const boughs = new CylinderGeometry(radius * 0.66, radius, 1.2, sides, 1, true);
        model.add(boughs, '#1f7a62', [0, y + 0.6, 0]);
        model.add(new ConeGeometry(radius * 0.68, 2.1, sides, 1, true), '#f4f9ff', [0, y + 2.2, 0]);
      }
    },
  },
  snowman: {
    build(model): void {
      lump(model, 'white', [0, 0.6, 0], 0.9);
      lump(model, 'white', [0, 1.75, 0], 0.58);
      model.box('#ef3b4f', [0, 1.35, 0], [1, 0.2, 1]);
      model.box('#2c2c3a', [0, 2.45, 0], [0.55, 0.55, 0.55]);
      model.add(new ConeGeometry(0.12, 0.7, 4), '#ff8a2a', [0, 1.8, 0.8], [Math.PI / 2, 0, 0]);
    },
  },
  crystal: { build: (model) => spikes(model, ['white', 'white', 'white']) },
  ember: {
    seenFromAfar: true,
    build: (model) => spikes(model, ['#ff7a1c', '#ffc23c', '#f0401a'].map(glow)),
  },
  basalt: {
    wades: true,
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
    wades: true,
    build(model): void {
      model.facets(new CylinderGeometry(3.4, 4.2, 4, 5, 1, true), glow('#d8400f'), [0, 0, 0]);
      model.facets(new CylinderGeometry(1.9, 3.4, 12, 5, 1, true), '#3d3446', [0, 8, 0]);
      model.facets(new CylinderGeometry(1.8, 1.9, 0.6, 5, 1, true), glow('#ff8a2a'), [0, 14.3, 0]);
      model.facets(new ConeGeometry(1.8, 11, 5, 1, true), '#554860', [0, 20.1, 0]);
    },
  },
  snag: {
    castsShadow: true,
    build(model): void {
      model.add(new ConeGeometry(0.45, 7, 4, 1, true), '#241c24', [0, 2.8, 0]);
      for (const bough of [0, 1, 2]) {
        const limb = new ConeGeometry(0.2, 3, 3, 1, true).translate(0, 1.5, 0).rotateZ(0.9);
        model.add(limb, '#241c24', [0, 2 + bough * 0.9, 0], [0, bough * 2.3, 0]);
      }
    },
  },
  lamp: {
    seenFromAfar: true,
    build(model): void {
      model.add(new CylinderGeometry(0.12, 0.18, 11, 4, 1, true), '#4a4880', [0, 5, 0]);
      model.add(new OctahedronGeometry(0.6), glow('white'), [0, 11, 0], [0, 0, 0], [1, 1.5, 1]);
    },
  },
  oak: { seenFromAfar: true, castsShadow: true, build: (model) => broadleaf(model, '#5cc23e') },
  blossom: { seenFromAfar: true, castsShadow: true, build: (model) => broadleaf(model, '#ffa9cd') },
  pine: {
    seenFromAfar: true,
    castsShadow: true,
    build(model): void {
      trunk(model, 2);
      for (const tier of [0, 1, 2]) {
        const cone = new ConeGeometry(2.5 - tier * 0.62, 3.8 - tier * 0.4, model.detailed ? 9 : 5);
        model.add(cone, shade('#2a9d5c', 0.75 + tier * 0.17), [0, 3.4 + tier * 1.9, 0]);
      }
    },
  },
  bush: {
    build(model): void {
      lump(model, '#43b049', [0, 0.6, 0], 1.15);
      lump(model, '#5cc23e', [1, 0.35, 0.3], 0.8);
    },
  },
  rock: {
    build: (model) =>
      model.add(new DodecahedronGeometry(1), '#b9b8bd', [0, 0.3, 0], [0.4, 0, 0.3], [1.3, 0.9, 1]),
  },
  flowers: {
    build(model): void {
      for (let flower = 0; flower < (model.detailed ? 6 : 4); flower++) {
        const [angle, radius] = [flower * 2.4, 0.5 + flower * 0.17];
        const [x, y, z] = [Math.cos(angle) * radius, 0.8 + (flower % 3) * 0.2, Math.sin(angle)];
        model.add(new ConeGeometry(0.12, y, 3, 1, true), '#2f8f3a', [x, y / 2, z]);
        model.add(new OctahedronGeometry(0.26), 'white', [x, y, z], [0.3, angle, 0], [1, 0.65, 1]);
      }
    },
  },
  sheep: {
    build(model): void {
      lump(model, '#fffdf5', [0, 0.95, 0], 0.75);
      model.box('#3c3744', [0, 1.15, 0.8], [0.4, 0.42, 0.5], [0.4, 0, 0]);
      for (const z of [-0.35, 0.35]) {
        model.mirrored(() => model.box('#3c3744', [0.28, 0.2, z], [0.14, 0.7, 0.14]));
      }
    },
  },
  flag: {
    flutters: true,
    seenFromAfar: true,
    build(model): void {
      model.add(new CylinderGeometry(0.06, 0.09, 8, 4, 1, true), '#8c92a0', [0, 2.6, 0]);
      const cloth = new PlaneGeometry(2.3, 1.4, model.detailed ? 6 : 2).translate(1.15, 0, 0);
      const { position, normal } = cloth.attributes;
      for (let index = 0; index < position.count; index++) {
        position.setY(index, position.getY(index) * (1 - position.getX(index) / 2.6));
        // Cloth is lit as if it faced the sky, so that both sides are bright.
        normal.setXYZ(index, 0, 1, 0);
      }
      model.add(cloth, 'white', [0, 5.8, 0]);
    },
  },
} satisfies Record<string, Prop>;

export type PropName = keyof typeof PROPS;

export function propGeometry(name: PropName, detailed: boolean): BufferGeometry {
  const model = new Model(detailed);
  PROPS[name].build(model);
  return model.toGeometry();
}
