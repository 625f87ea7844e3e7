import { type Color, CylinderGeometry, DodecahedronGeometry, TorusGeometry } from 'three';
import { glow, type Model } from '../render/model.ts';
import { hash } from '../render/noise.ts';
import type { Landmark } from './landmark.ts';

const SIDES = 13;

/** A radius and a height, and the paint of the band that runs up from there. */
type Contour = readonly [number, number, (string | Color)?];

/** How far one rib of a mountain stands out. */
function ribAt(side: number): number {
  return 0.84 + hash(side % SIDES, 3) * 0.32;
}

/** Builds a ribbed rock by turning an outline round the up axis. */
function crag(model: Model, contours: readonly Contour[], jagMetres = 0): void {
  for (let band = 0; band + 1 < contours.length; band++) {
    const geometry = new CylinderGeometry(1, 1, 1, SIDES, 1, true);
    const { position } = geometry.attributes;
    for (let index = 0; index < position.count; index++) {
      const [side, level] = [index % (SIDES + 1), index > SIDES ? band : band + 1];
      const [radius, y] = contours[level];
      const out = radius * ribAt(side);
      const jag = radius > 0 ? (hash(side % SIDES, level) - 0.5) * jagMetres : 0;
      position.setXYZ(index, position.getX(index) * out, y + jag, position.getZ(index) * out);
    }
    model.facets(geometry, contours[band][2] ?? 'white', [0, 0, 0]);
  }
}

function butte(model: Model): void {
  crag(
    model,
    [
      [34, -25, '#e08a52'],
      [28, 2, '#e08a52'],
      [17, 16, '#c25535'],
      [15.5, 30, '#eb9a62'],
      [15.8, 34, '#cc5d38'],
      [14, 52, '#f0b078'],
      [14.5, 56, '#a84a32'],
      [13, 62, '#e9a662'],
      [0, 63],
    ],
    1.5,
  );
}

function stoneArch(model: Model): void {
  model.facets(
    new TorusGeometry(12, 3.2, 5, 7, Math.PI),
    '#d4683e',
    [0, 8, 0],
    [0, 0, 0],
    [1, 1.2, 1],
  );
  model.mirrored(() =>
    model.facets(new CylinderGeometry(3.4, 6, 40, 6), '#c25535', [12, -10.5, 0]),
  );
}

function windpump(model: Model): void {
  model.mirrored(() => {
    for (const z of [1, -1]) model.rod('#7d4e2d', [2.6, -3, z * 2.6], [0.4, 15, z * 0.4], 0.22);
  });
  for (const y of [4, 9, 14]) model.box('#9c6a3c', [0, y, 0], [5 - y * 0.22, 0.35, 5 - y * 0.22]);
  model.box('#7d4e2d', [0, 15.5, 0], [0.5, 0.5, 4]);
  model.rod('#14aaa6', [6, -3, 0], [6, 4, 0], 2.6);
  model.rod('#fff1d6', [6, 4, 0], [6, 5.5, 0], 2.9, 0);
}

function vanes(model: Model): void {
  for (let vane = 0; vane < 10; vane++) {
    const angle = (vane / 5) * Math.PI;
    const at = [Math.cos(angle) * 2.2, Math.sin(angle) * 2.2, 0] as const;
    model.box(vane % 2 === 0 ? '#fff1d6' : '#ff5a3c', at, [3.6, 0.9, 0.1], [0, 0, angle]);
  }
}

function oasis(model: Model): void {
  model.rod('#6fb84a', [0, -4, 0], [0, 0.7, 0], 17, 13.5);
  model.rod(glow('#35cfe0'), [0, 0, 0], [0, 0.85, 0], 11);
  for (let stone = 0; stone < 14; stone++) {
    const [angle, size] = [stone * 0.45, 0.7 + hash(stone, 2) * 0.7];
    const at = [Math.sin(angle) * 11.4, 0.8, Math.cos(angle) * 11.4] as const;
    model.facets(new DodecahedronGeometry(size), stone % 3 === 0 ? '#35b04e' : '#cf7a4c', at);
  }
  model.mirrored(() => {
    model.rod('#fff1d6', [12, -2, -9], [12, 3, -9], 3.4);
    model.rod('#14aaa6', [12, 3, -9], [12, 6.5, -9], 4.2, 0);
  });
}

function peak(model: Model): void {
  crag(
    model,
    [
      [62, -40, '#e6eefc'],
      [48, 4, '#8795b8'],
      [30, 36, '#7584a8'],
      [20, 58, '#f4f9ff'],
      [8, 82, '#ffffff'],
      [0, 98],
    ],
    14,
  );
}

function lodge(model: Model): void {
  model.box('#8d5a38', [0, -1, 0], [14, 14, 11]);
  model.add(
    new CylinderGeometry(1, 1, 1, 3),
    '#a56c42',
    [0, 7.7, 0],
    [-Math.PI / 2, 0, 0],
    [8, 11, 3.4],
  );
  model.box('#5c3a26', [0, 1.6, 5.55], [2, 3.4, 0.2]);
  model.box('#ef3b4f', [0, 5, 6], [14.4, 0.7, 1.4]);
  model.box('#7c86a0', [4, 10, -2], [1.5, 5, 1.5]);
  model.box(glow('#ffd27a'), [0, 7.6, 5.55], [2.2, 1.8, 0.2]);
  model.mirrored(() => {
    model.box('#ffffff', [4.1, 8.6, 0], [10.4, 1, 13], [0, 0, -0.63]);
    model.box(glow('#ffd27a'), [4.2, 2.6, 5.55], [2.8, 2, 0.2]);
  });
}

function smoke(model: Model, fromMetres: number, radiusMetres: number): void {
  for (let puff = 0; puff < 6; puff++) {
    const radius = radiusMetres * (0.6 + puff * 0.22);
    const at = [
      (puff ** 1.6 * 0.25 + hash(puff, 1) * 0.5) * radiusMetres,
      fromMetres + puff * radiusMetres * 1.25,
      0,
    ] as const;
    const paint = puff === 0 ? glow('#ff8a2a') : puff === 1 ? '#a5482e' : '#4f3c44';
    model.facets(new DodecahedronGeometry(radius), paint, at, [puff, puff * 2, 0]);
  }
}

/** A cone with lava down its ribs. */
function cone(model: Model, radius: number, height: number): void {
  const slopes: Contour[] = [
    [radius * 1.1, -height * 0.3, '#352d3b'],
    [radius * 0.8, height * 0.1, '#2c232d'],
    [radius * 0.45, height * 0.55, '#33262f'],
    [radius * 0.25, height * 0.95, glow('#ff5a14')],
    [radius * 0.22, height, glow('#ffc23c')],
    [0, height * 0.97],
  ];
  // The cone's base goes deep, so that it meets the ground even where that falls away.
  crag(model, [[radius * 1.6, -height * 0.3 - 16, '#352d3b'], ...slopes]);
  for (let side = 0; side < SIDES; side++) {
    const angle = (side / SIDES) * Math.PI * 2;
    const [sine, cosine] = [Math.sin(angle) * ribAt(side), Math.cos(angle) * ribAt(side)];
    const at = ([out, y]: Contour) => [sine * out, y, cosine * out] as const;
    for (let band = side % 2; band < 3; band++) {
      const paint = glow(['#f0401a', '#ff6a14', '#ffa02a'][band]);
      model.rod(
        paint,
        at(slopes[band]),
        at(slopes[band + 1]),
        radius * (0.006 + band * 0.005),
        radius * (0.011 + band * 0.005),
      );
    }
  }
  smoke(model, height * 1.05, radius * 0.17);
}

/** The landmarks of the desert, the snow and the volcano. */
export const WILD_LANDMARKS = {
  butte: { radiusMetres: 30, asideMetres: 62, canStandInSea: true, build: butte },
  stoneArch: { radiusMetres: 17, asideMetres: 22, canStandInSea: true, build: stoneArch },
  windpump: {
    radiusMetres: 7,
    asideMetres: 11,
    build: windpump,
    rotor: { at: [0, 15.5, 2.1], build: vanes },
  },
  oasis: { radiusMetres: 11, asideMetres: 21, build: oasis },
  peak: { radiusMetres: 50, asideMetres: 105, canStandInSea: true, build: peak },
  lodge: { radiusMetres: 11, asideMetres: 15, build: lodge },
  vent: {
    radiusMetres: 14,
    asideMetres: 28,
    canStandInSea: true,
    build: (model) => cone(model, 15, 15),
  },
  volcano: {
    radiusMetres: 60,
    asideMetres: 105,
    canStandInSea: true,
    build: (model) => cone(model, 68, 78),
  },
} satisfies Record<string, Landmark>;
