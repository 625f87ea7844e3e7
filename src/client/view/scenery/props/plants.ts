import { ConeGeometry, CylinderGeometry, IcosahedronGeometry, OctahedronGeometry } from 'three';
import { type Model, shade, type Triple } from '../../render/model.ts';
import { BARK, lump, type Prop, trunk } from './prop.ts';

const TREE = { seenFromAfar: true, castsShadow: true, isLeafy: true, motion: 'sways' } as const;

function broadleaf(model: Model, leaves: string): void {
  trunk(model, 3.6);
  lump(model, leaves, [0, 5.3, 0], 2.4, 0.9);
  if (!model.detailed) {
    lump(model, leaves, [-1.2, 4.2, -0.6], 1.9, 0.8);
    return;
  }
  for (const side of [1, -1]) {
    const bough = new CylinderGeometry(0.1, 0.2, 2.2, 4, 1, true);
    model.add(bough, BARK, [side * 0.7, 3.1, 0], [0, 0, -side * 0.7]);
  }
  // Sprays of leaves, spread over the crown along a spiral.
  const sprays = 13;
  for (let spray = 0; spray < sprays; spray++) {
    const rise = 0.95 - (1.55 * spray) / sprays;
    const [angle, out] = [spray * 2.4, 2.3 * Math.sqrt(1 - rise * rise)];
    const at: Triple = [Math.cos(angle) * out, 5.2 + rise * 2, Math.sin(angle) * out];
    const geometry = new IcosahedronGeometry(1 + (spray % 3) * 0.16);
    geometry.setAttribute('normal', geometry.attributes.position);
    model.add(geometry, shade(leaves, 0.85 + (spray % 4) * 0.11), at, [spray, angle, 0]);
  }
}

function tuft(model: Model): void {
  for (let blade = 0; blade < 9; blade++) {
    const [angle, height] = [blade * 2.4, 1 + (blade % 4) * 0.28];
    const leaf = new ConeGeometry(0.11, height, 3, 1, true).translate(0, height / 2, 0);
    leaf.rotateX(0.12 + (blade % 3) * 0.16).translate(0, -0.1, blade * 0.08);
    model.add(leaf, shade('white', 0.8 + (blade % 3) * 0.1), [0, 0, 0], [0, angle, 0]);
  }
}

function sunflower(model: Model): void {
  model.add(new CylinderGeometry(0.05, 0.08, 3, 3, 1, true), '#2f8f3a', [0, 1.2, 0]);
  model.mirrored(() =>
    model.add(new OctahedronGeometry(0.4), '#2f8f3a', [0.35, 1.5, 0], [0, 0, 0.5], [1, 0.2, 0.6]),
  );
  for (let pair = 0; pair < 4; pair++) {
    const petals = new OctahedronGeometry(1).scale(0.72, 0.17, 0.05);
    model.add(petals, '#ffd21f', [0, 2.75, 0.1], [0, 0, (pair * Math.PI) / 4]);
  }
  model.add(new OctahedronGeometry(0.3), '#6b3d1c', [0, 2.75, 0.12], [0, 0, 0.4], [1, 1, 0.5]);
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

export const PLANTS = {
  oak: { ...TREE, build: (model) => broadleaf(model, '#5cc23e') },
  blossom: { ...TREE, build: (model) => broadleaf(model, '#ffa9cd') },
  pine: {
    ...TREE,
    build(model): void {
      trunk(model, 2);
      for (const tier of [0, 1, 2]) {
        const cone = new ConeGeometry(2.5 - tier * 0.62, 3.8 - tier * 0.4, model.detailed ? 9 : 5);
        model.add(cone, shade('#2a9d5c', 0.75 + tier * 0.17), [0, 3.4 + tier * 1.9, 0]);
      }
    },
  },
  snowPine: {
    ...TREE,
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
  palm: { ...TREE, build: palm },
  cactus: { seenFromAfar: true, castsShadow: true, build: cactus },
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
  bush: {
    isLeafy: true,
    build(model): void {
      lump(model, '#43b049', [0, 0.6, 0], 1.15);
      lump(model, '#5cc23e', [1, 0.35, 0.3], 0.8);
    },
  },
  flowers: {
    motion: 'sways',
    build(model): void {
      for (let flower = 0; flower < (model.detailed ? 6 : 4); flower++) {
        const [angle, radius] = [flower * 2.4, 0.5 + flower * 0.17];
        const [x, y, z] = [Math.cos(angle) * radius, 0.8 + (flower % 3) * 0.2, Math.sin(angle)];
        model.add(new ConeGeometry(0.12, y, 3, 1, true), '#2f8f3a', [x, y / 2, z]);
        model.add(new OctahedronGeometry(0.26), 'white', [x, y, z], [0.3, angle, 0], [1, 0.65, 1]);
      }
    },
  },
  poplar: {
    ...TREE,
    build(model): void {
      trunk(model, 2);
      const crown = new IcosahedronGeometry(1, model.detailed ? 1 : 0);
      crown.setAttribute('normal', crown.attributes.position);
      model.add(crown, '#8fd13f', [0, 6.4, 0], [0, 0, 0], [1.5, 5.2, 1.5]);
    },
  },
  tuft: { motion: 'sways', isLeafy: true, isDecoration: true, build: tuft },
  sunflower: { motion: 'sways', isDecoration: true, build: sunflower },
} satisfies Record<string, Prop>;
