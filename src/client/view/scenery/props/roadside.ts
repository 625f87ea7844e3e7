import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  OctahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import { glow, type Model, shade, type Triple } from '../../render/model.ts';
import { lump, type Prop } from './prop.ts';

const INK = '#2c2c3a';
/** Paints this dark take no tint, so only a fan's shirt and pennant are the crowd's colours. */
const FURS = { rabbit: '#928c96', bear: '#8a5530' };

function fan(model: Model, kind: keyof typeof FURS): void {
  const fur = FURS[kind];
  const sides = model.detailed ? 7 : 4;
  const limb = (length: number, radius: number): BufferGeometry =>
    new CylinderGeometry(radius, radius * 0.8, length, 3, 1, true).translate(0, length / 2, 0);
  model.add(new CylinderGeometry(0.26, 0.44, 1.5, sides, 1, true), 'white', [0, 0.35, 0]);
  model.add(new SphereGeometry(0.43, sides, sides - 2), fur, [0, 1.4, 0]);
  model.mirrored(() => {
    const ear: Triple = kind === 'rabbit' ? [0.13, 0.48, 0.08] : [0.19, 0.19, 0.1];
    const at: Triple = kind === 'rabbit' ? [0.18, 2.05, 0] : [0.32, 1.76, 0];
    model.add(new OctahedronGeometry(1), fur, at, [0, 0, -0.2], ear);
    if (!model.detailed) return;
    model.add(limb(0.85, 0.12), 'white', [0.22, 0.85, 0], [0.2, 0, -0.65]);
    model.add(new OctahedronGeometry(0.075), INK, [0.16, 1.48, 0.37]);
  });
  if (!model.detailed || kind !== 'bear') return;
  model.add(limb(1.3, 0.03), INK, [0.7, 1.4, 0.12]);
  model.add(new ConeGeometry(0.27, 0.9, 3), 'white', [1.15, 2.42, 0.12], [0, 0, -Math.PI / 2]);
}

function marquee(model: Model): void {
  const gores = 8;
  for (let gore = 0; gore < gores; gore++) {
    const arc = [(gore / gores) * Math.PI * 2, (Math.PI * 2) / gores] as const;
    const paint = gore % 2 === 0 ? 'white' : shade('white', 0.34);
    model.add(new CylinderGeometry(0, 3.3, 2.4, 1, 1, true, ...arc), paint, [0, 4.6, 0]);
    model.add(new CylinderGeometry(3.3, 3.3, 0.5, 1, 1, true, ...arc), paint, [0, 3.15, 0]);
    model.add(new CylinderGeometry(2.8, 2.9, 5, 1, 1, true, ...arc), paint, [0, 0.9, 0]);
  }
  model.add(new ConeGeometry(1.1, 2.8, 3), INK, [0, 1.2, 2.45]);
  model.add(new OctahedronGeometry(0.35), 'white', [0, 6, 0]);
}

function balloons(model: Model): void {
  ['#ff4f45', '#ffd02e', '#3aa0ff', '#ff8fcb', '#58cf6a'].forEach((paint, balloon) => {
    const height = 4.6 + (balloon % 3) * 0.8;
    const lean: Triple = [0, balloon * 1.26, 0.17];
    const string = new CylinderGeometry(0.02, 0.02, height, 3, 1, true);
    model.add(string.translate(0, height / 2, 0), '#f3e9dc', [0, 0, 0], lean);
    const skin = new SphereGeometry(0.55, 7, 5).scale(1, 1.2, 1).translate(0, height + 0.6, 0);
    model.add(skin, paint, [0, 0, 0], lean);
  });
}

export const ROADSIDE = {
  rabbitFan: { motion: 'bobs', build: (model) => fan(model, 'rabbit') },
  bearFan: { motion: 'bobs', build: (model) => fan(model, 'bear') },
  marquee: { seenFromAfar: true, castsShadow: true, build: marquee },
  balloons: { motion: 'sways', isDecoration: true, build: balloons },
  /** What a crowd stands on. Its floor is at the origin. */
  dais: {
    build(model): void {
      model.box('#7d5538', [0, -3, 0], [2.9, 6, 3]);
      model.box('white', [0, -0.35, 1.55], [2.9, 1.1, 0.1]);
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
  lamp: {
    seenFromAfar: true,
    build(model): void {
      model.add(new CylinderGeometry(0.12, 0.18, 11, 4, 1, true), '#4a4880', [0, 5, 0]);
      model.add(new OctahedronGeometry(0.6), glow('white'), [0, 11, 0], [0, 0, 0], [1, 1.5, 1]);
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
    motion: 'flutters',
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
