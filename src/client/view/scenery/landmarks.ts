import { CylinderGeometry, OctahedronGeometry, SphereGeometry } from 'three';
import type { Model, Triple } from '../render/model.ts';
import { hash } from '../render/noise.ts';
import type { Landmark } from './landmark.ts';
import { WILD_LANDMARKS } from './wild-landmarks.ts';

/** How far a grandstand reaches below its floor. */
export const FOOTING_METRES = 8;

const [CREAM, RED, WOOD, SLATE] = ['#fff6e3', '#e8483c', '#9a6840', '#4d5b7c'];
const SHIRTS = ['#ff4f45', '#ffd02e', '#3aa0ff', '#ff8fcb', '#ffffff', '#58cf6a', '#9a6cf0'];
const FUR = ['#f2803a', '#8a5a3b', '#f3e9dc', '#ffd84a', '#f7a6b4'];

function pick(colours: readonly string[], x: number, y: number): string {
  return colours[Math.floor(hash(x, y) * colours.length)];
}

function grandstand(model: Model): void {
  const figure = new OctahedronGeometry(1);
  figure.setAttribute('normal', figure.attributes.position);
  const head = model.detailed ? new SphereGeometry(1, 7, 5) : figure;
  for (let row = 0; row < 5; row++) {
    const [y, z] = [1.6 + row * 0.95, 3 - row * 1.5];
    model.box(row % 2 === 0 ? CREAM : '#d9dff0', [0, y - 5, z], [26, 10, 1.5]);
    for (let seat = 0; seat < 21; seat++) {
      if (hash(seat, row + 40) < 0.3) continue;
      const x = seat * 1.18 - 12 + hash(row, seat) * 0.4;
      model.add(figure, pick(SHIRTS, seat, row), [x, y + 0.4, z], [0, 0, 0], [0.5, 0.85, 0.42]);
      model.add(head, pick(FUR, row, seat + 7), [x, y + 1.15, z], [0, 0, 0], [0.33, 0.33, 0.33]);
    }
  }
  model.box(SLATE, [0, -FOOTING_METRES / 2 - 1, 0], [26.4, FOOTING_METRES + 2, 8.6]);
  model.box('#6fa8f0', [0, 2, -4], [26, 10.4, 0.4]);
  for (let stripe = 0; stripe < 13; stripe++) {
    const colour = stripe % 2 === 0 ? RED : CREAM;
    model.box(colour, [stripe * 2.1 - 12.6, 9.3, 0], [2.1, 0.25, 9.6], [0.14, 0, 0]);
    model.box(colour, [stripe * 2.1 - 12.6, 8.25, 4.75], [2.1, 0.9, 0.15]);
  }
  model.mirrored(() => {
    model.box(CREAM, [12.9, 3, 3.9], [0.35, 11.4, 0.35]);
    model.box(CREAM, [12.9, 3.6, -3.9], [0.35, 12.4, 0.35]);
  });
}

function windmill(model: Model): void {
  model.rod('#c9bda8', [0, -5, 0], [0, 2.4, 0], 5.8, 5.1);
  model.rod(CREAM, [0, 2.4, 0], [0, 16, 0], 4.8, 3.1);
  model.rod(WOOD, [0, 6, 0], [0, 6.5, 0], 5.5);
  model.rod(RED, [0, 16, 0], [0, 21, 0], 4.1, 0);
  model.rod(WOOD, [0, 16, 0], [0, 16, 5.9], 0.5);
  model.box(SLATE, [0, 1.5, 5.1], [1.8, 3.2, 0.8]);
  model.box(SLATE, [0, 10, 3.7], [1.2, 1.7, 0.6]);
}

function sails(model: Model): void {
  for (let sail = 0; sail < 4; sail++) {
    const angle = (sail * Math.PI) / 2;
    const at = (along: number, aside: number): Triple => [
      Math.cos(angle) * along - Math.sin(angle) * aside,
      Math.sin(angle) * along + Math.cos(angle) * aside,
      0,
    ];
    model.box(WOOD, at(5.5, 0), [11, 0.4, 0.4], [0, 0, angle]);
    model.box(sail % 2 === 0 ? CREAM : '#ffd02e', at(6.8, 1.3), [8, 2.3, 0.15], [0, 0, angle]);
  }
}

function farm(model: Model): void {
  model.box(RED, [0, 0.5, 0], [10, 11, 13]);
  model.add(
    new CylinderGeometry(1, 1, 1, 3),
    RED,
    [0, 7.2, 0],
    [-Math.PI / 2, 0, 0],
    [5.7, 13, 2.4],
  );
  model.mirrored(() => {
    model.box(SLATE, [2.8, 7.8, 0], [7.2, 0.4, 14.2], [0, 0, -0.63]);
    model.box(CREAM, [0, 2.2, 6.55], [5.8, 0.35, 0.2], [0, 0, 0.78]);
    model.box(CREAM, [2.2, 2.2, 6.55], [0.35, 4.6, 0.2]);
  });
  model.box(CREAM, [0, 4.5, 6.55], [4.75, 0.35, 0.2]);
  model.box(CREAM, [0, 6.8, 6.55], [1.5, 1.5, 0.2]);
  model.rod('#d9dff0', [8, -5, -2], [8, 11, -2], 2.6);
  model.ball(SLATE, [8, 11, -2], 2.7);
  for (const x of [-9, -6.6]) model.rod('#f2c94c', [x, 0.8, 5], [x, 0.8, 7], 1.1);
  for (let post = -5; post <= 5; post++) model.box(CREAM, [post * 2, 0, 10], [0.25, 3.2, 0.25]);
  for (const y of [0.6, 1.25]) model.box(CREAM, [0, y, 10], [20, 0.2, 0.12]);
}

function balloon(model: Model): void {
  const [gores, y] = [12, 40];
  for (let gore = 0; gore < gores; gore++) {
    const [from, width] = [(gore / gores) * Math.PI * 2, (Math.PI * 2) / gores];
    const colour = ['#ff4f45', CREAM, '#ffc52e', CREAM][gore % 4];
    model.add(new SphereGeometry(7, 1, 8, from, width, 0, 2.2), colour, [0, y, 0]);
    const skirt = new CylinderGeometry(5.66, 1.3, 5, 1, 1, true, from - Math.PI / 2, width);
    model.add(skirt, colour, [0, y - 6.62, 0]);
  }
  model.box(WOOD, [0, y - 11.6, 0], [2.2, 1.6, 2.2]);
  model.mirrored(() => model.box(SLATE, [1, y - 10, 0], [0.12, 2.2, 0.12]));
}

export const LANDMARKS = {
  ...WILD_LANDMARKS,
  grandstand: { radiusMetres: 14, asideMetres: 8, canStandInSea: true, build: grandstand },
  windmill: {
    radiusMetres: 12,
    asideMetres: 19,
    build: windmill,
    rotor: { at: [0, 16, 5.8], build: sails },
  },
  farm: { radiusMetres: 15, asideMetres: 21, build: farm },
  balloon: { radiusMetres: 0, asideMetres: 42, build: balloon },
} satisfies Record<string, Landmark>;

export type LandmarkName = keyof typeof LANDMARKS;
