import {
  Box3,
  type BufferGeometry,
  DodecahedronGeometry,
  DynamicDrawUsage,
  InstancedMesh,
  Matrix4,
  Object3D,
  OctahedronGeometry,
  Vector3,
} from 'three';
import type { Route } from '../../../game/track/index.ts';
import { reachMetres, stationAt } from '../../../game/world/index.ts';
import type { Materials } from '../render/materials.ts';
import { glow, Model, shade } from '../render/model.ts';
import type { KeepOut } from '../road/keep-out.ts';
import type { Flyers } from '../themes.ts';

const RING = { everyMetres: 130, radiusMetres: 15, upMetres: 17, members: 5, most: 24 };
const RADIANS_PER_SECOND = 0.45;
const MARGIN_METRES = 4;

function geometryOf({ kind, colour }: Flyers): BufferGeometry {
  const model = new Model(false);
  const spindle = new OctahedronGeometry(1);
  if (kind === 'bird') {
    model.add(spindle, colour, [0, 0, 0], [0, 0, 0], [0.28, 0.25, 1]);
    model.mirrored(() =>
      model.add(spindle, shade(colour, 0.9), [0.85, 0.45, 0], [0, 0.2, 0.5], [1.1, 0.06, 0.45]),
    );
  } else if (kind === 'taxi') {
    model.box('#34305e', [0, 0, 0], [1.5, 0.7, 3.2]);
    model.box(glow('#bff4ff'), [0, 0.5, 0.2], [1.1, 0.45, 1.4]);
    model.box(glow(colour), [0, -0.4, 0], [1.9, 0.14, 2.6]);
  } else {
    model.facets(new DodecahedronGeometry(1.3), colour, [0, 0, 0], [0.5, 0, 0], [1, 0.8, 1.3]);
  }
  return model.toGeometry();
}

/** The centres of rings beside the road, where the whole ring is out of the race's way. */
function ringsBeside(route: Route, keepOut: KeepOut): Vector3[] {
  const reach = RING.radiusMetres + MARGIN_METRES;
  const half = new Vector3(reach, MARGIN_METRES, reach);
  const box = new Box3(half.clone().negate(), half);
  const count = Math.min(RING.most, Math.ceil(route.lengthMetres / RING.everyMetres));
  return Array.from({ length: count }, (_, ring) => {
    const station = stationAt(route, ((ring + 0.5) / count) * route.lengthMetres);
    const side = ring % 2 === 0 ? 1 : -1;
    const centre = new Vector3().copy(station.left).multiplyScalar(side);
    centre.multiplyScalar(reachMetres(station, side) + reach).add(station.position);
    return centre.setY(centre.y + RING.upMetres);
  }).filter((centre) => keepOut.isClear(box, new Matrix4().setPosition(centre)));
}

/** Birds, sky taxis or drifting rocks, which circle beside the road in one draw call. */
export class Flock extends InstancedMesh {
  readonly #rings: readonly Vector3[];
  readonly #kind: Flyers['kind'];
  readonly #flyer = new Object3D();

  constructor(route: Route, flyers: Flyers, keepOut: KeepOut, materials: Materials) {
    const rings = ringsBeside(route, keepOut);
    super(geometryOf(flyers), materials.create(), Math.max(1, rings.length * RING.members));
    this.count = rings.length * RING.members;
    this.#rings = rings;
    this.#kind = flyers.kind;
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.frustumCulled = false;
  }

  fly(clockSeconds: number): void {
    const flyer = this.#flyer;
    const spacing = this.#kind === 'bird' ? 0.3 : (Math.PI * 2) / RING.members;
    for (let index = 0; index < this.count; index++) {
      const angle = clockSeconds * RADIANS_PER_SECOND + index * spacing;
      const radius = RING.radiusMetres - (index % 3) * 2.5;
      flyer.position
        .set(Math.sin(angle) * radius, Math.sin(angle * 2 + index) * 1.5, Math.cos(angle) * radius)
        .add(this.#rings[Math.floor(index / RING.members)]);
      const roll = this.#kind === 'rock' ? clockSeconds * 0.7 + index : -0.25;
      flyer.rotation.set(0, angle + Math.PI / 2, roll);
      // Wings are modelled raised, so flattening the bird makes them beat.
      if (this.#kind === 'bird')
        flyer.scale.y = 0.8 + 0.65 * Math.sin(clockSeconds * 8 + index * 2);
      flyer.updateMatrix();
      this.setMatrixAt(index, flyer.matrix);
    }
    this.instanceMatrix.needsUpdate = true;
  }
}
