import type { Document } from '@gltf-transform/core';
import { type BufferGeometry, IcosahedronGeometry, Vector3 } from 'three';
import {
  around,
  fade,
  glow,
  paint,
  plastic,
  polar,
  rod,
  slab,
  type Triple,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addNozzles } from './parts/engines.ts';
import { star } from './parts/forms.ts';
import { FIRE, IRON, ORANGE, STEEL } from './parts/palette.ts';
import { addHeadLamps } from './parts/trim.ts';
import { turbine } from './parts/wheels.ts';

/** Flat facets, each shrunk towards its middle so that what lies beneath shows in the cracks. */
function crust(): BufferGeometry {
  const rock = new IcosahedronGeometry(1, 1);
  const { position } = rock.attributes;
  for (let first = 0; first < position.count; first += 3) {
    const corners = [0, 1, 2].map((at) => new Vector3().fromBufferAttribute(position, first + at));
    const middle = corners.reduce((sum, at) => sum.addScaledVector(at, 1 / 3), new Vector3());
    const share = 0.2 * Math.max(0, Math.sin(first * 2.3) - middle.z * 0.5);
    corners.forEach((corner, at) => {
      position.setXYZ(first + at, ...corner.lerp(middle, share).toArray());
    });
  }
  rock.computeVertexNormals();
  return rock;
}

/** A falling rock, cracked to its molten core, with shards swept back and embers in orbit. */
export function meteor(): Document {
  const kart = new Chassis({
    colour: '#30343f',
    seat: [0, 0.56, 0],
    front: { ahead: 0.7, aside: 0.6, radius: 0.25, width: 0.26, style: turbine(STEEL, FIRE) },
    rear: { ahead: -0.62, aside: 0.68, radius: 0.35, width: 0.4, style: turbine(STEEL, FIRE) },
  });
  const { body } = kart;
  const boulders: [Triple, Triple][] = [
    [
      [0, 0.46, 0],
      [0.56, 0.3, 0.85],
    ],
    [
      [0, 0.56, 0.76],
      [0.46, 0.38, 0.46],
    ],
    [
      [0, 0.64, -0.7],
      [0.47, 0.38, 0.38],
    ],
  ];
  for (const [at, scale] of boulders) {
    body.add(crust(), paint(), { at, scale });
    body.add(new IcosahedronGeometry(0.97, 1), FIRE, { at, scale });
  }
  addCoaming(kart, ORANGE);
  const heat = plastic(fade('z', [-0.5, '#ff4a1e'], [-1.2, '#ffe03d']));
  const shards: [Triple, Triple, number][] = [
    [[0.32, 0.8, -0.62], [0.66, 1.32, -1.22], 0.17],
    [[0.42, 0.72, -0.3], [0.92, 1, -1.06], 0.14],
    [[0.14, 0.88, -0.76], [0.22, 1.1, -1.26], 0.11],
    [[0.36, 0.74, 0.66], [0.62, 0.98, 0.2], 0.11],
  ];
  for (const [from, to, radius] of shards) body.pair(rod(from, to, [radius, 0], 5), heat);
  addNozzles(kart, [0.2, 0.48, -1.2], 0.2);
  addHeadLamps(body, [0.2, 0.6, 1.16], 0.085, IRON);
  const orbit = kart.ornament('embers', { at: [0, 0.68, -1.06], spins: true }, spin([0, 0, 0.4]));
  for (const angle of around(5)) {
    const [x, y] = polar(angle, 0.38);
    orbit.add(slab(star(0.06, 4), 0.03), glow('#ffd23e'), { at: [x, y, -0.14] });
  }
  return kart.toDocument();
}
