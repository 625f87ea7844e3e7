import {
  Box3,
  type BufferGeometry,
  Color,
  DodecahedronGeometry,
  Euler,
  Matrix4,
  SphereGeometry,
  Vector3,
} from 'three';
import {
  createRandom,
  lerp,
  type Random,
  randomBetween,
  smoothstep,
} from '../../../base/math/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { stationAt, widestReach } from '../../../game/world/index.ts';
import { glow, Model } from '../render/model.ts';
import { noise } from '../render/noise.ts';
import { Shape } from '../render/shape.ts';
import { sceneryLines } from '../road/lines.ts';
import type { RoadsideBuilder } from '../road/roadside-builder.ts';

const MOON = { share: 0.85, minMetres: 25, maxMetres: 120, craters: 46, roomMetres: 9 };
const MOONLETS = {
  tints: ['#ffb89a', '#9fe8ff', '#ffe28a', '#d9a8ff', '#9fffd0'],
  craters: 12,
  aheadMetres: 140,
  asideMetres: 55,
};
const ROCKS_PER_KILOMETRE = 70;
const SATELLITE_EVERY = 12;
const [HIGHLAND, SEA, FLOOR, RIM] = ['#c9c6d6', '#8f8fb0', '#6f6c92', '#f0ecf2'].map(
  (paint) => new Color(paint),
);

/** Places the moon in the middle of the track or, if the road runs too near there, below it. */
export function placeMoon(track: Track): { centre: Vector3; radiusMetres: number } {
  const stations = sceneryLines(track).flatMap((route) => route.stations);
  const bounds = new Box3().setFromPoints(
    stations.map(({ position }) => new Vector3().copy(position)),
  );
  const centre = bounds.getCenter(new Vector3());
  const roomAt = (point: Vector3): number =>
    stations.reduce((least, station) => {
      const metres = point.distanceTo(station.position);
      const reach = widestReach(station);
      return Math.min(least, metres * MOON.share, metres - reach - MOON.roomMetres);
    }, MOON.maxMetres);
  const radiusMetres = roomAt(centre);
  if (radiusMetres >= MOON.minMetres && track.look.areas.length === 0)
    return { centre, radiusMetres };
  centre.y = bounds.min.y - MOON.maxMetres / MOON.share;
  return { centre, radiusMetres: roomAt(centre) };
}

function anyDirection(random: Random): Vector3 {
  const [y, angle] = [randomBetween(random, -1, 1), randomBetween(random, 0, Math.PI * 2)];
  return new Vector3().setFromCylindricalCoords(Math.sqrt(1 - y * y), angle, y);
}

/** Builds a ball of radius 1. Each crater is made of rings, so that it is round at any detail. */
function moonGeometry(
  detailed: boolean,
  craterCount: number,
  random: Random,
  tint = 'white',
): BufferGeometry {
  const [shape, wash] = [new Shape(), new Color(tint)];
  const ground = ({ x, y, z }: Vector3): Color =>
    HIGHLAND.clone().lerp(
      SEA,
      smoothstep(
        0.45,
        0.65,
        (noise(x * 2.5 + 9, y * 2.5 + z * 1.7) + noise(z * 4 + 20, x * 3 - y * 2)) / 2,
      ),
    );
  const ball = new SphereGeometry(1, detailed ? 64 : 30, detailed ? 40 : 20);
  const { position } = ball.attributes;
  for (let index = 0; index < position.count; index++) {
    const point = new Vector3().fromBufferAttribute(position, index);
    shape.vertex(point, point, ground(point).multiply(wash));
  }
  shape.indices.push(...(ball.index?.array ?? []));
  const craters: { middle: Vector3; size: number }[] = [];
  for (let attempt = 0; attempt < 600 && craters.length < craterCount; attempt++) {
    const [middle, size] = [
      anyDirection(random),
      lerp(0.05, 0.22, randomBetween(random, 0, 1) ** 2),
    ];
    if (craters.every((other) => other.middle.angleTo(middle) > (other.size + size) * 1.3))
      craters.push({ middle, size });
  }
  const sides = detailed ? 18 : 10;
  // Each ring, from the middle outward, has a distance and a height as shares of the crater's size,
  // a slope and a paint.
  const rings = [
    [0, 0.03, 0, FLOOR],
    [0.68, 0.03, -0.4, FLOOR],
    [0.92, 0.2, -0.9, SEA],
    [1, 0.21, 0.3, RIM],
    [1.3, -0.03, 0.3, undefined],
  ] as const;
  for (const { middle, size } of craters) {
    const across = new Vector3(0.3, 1, 0.1).cross(middle).normalize();
    rings.forEach(([out, height, slope, paint], ring) => {
      for (let side = 0; side <= sides; side++) {
        const outward = across.clone().applyAxisAngle(middle, (side / sides) * Math.PI * 2);
        const point = middle
          .clone()
          .addScaledVector(outward, out * size)
          .normalize();
        const normal = point.clone().addScaledVector(outward, slope).normalize();
        const colour = (paint?.clone() ?? ground(point)).multiply(wash);
        const last = shape.vertex(
          point.multiplyScalar(1 + height * size + size * size * 0.07),
          normal,
          colour,
        );
        const first = last - sides - 2;
        if (ring > 0 && side > 0) shape.indices.push(first, last - 1, last, first, last, first + 1);
      }
    });
  }
  return shape.toGeometry();
}

function satellite(): BufferGeometry {
  const model = new Model(false, true);
  model.box('#ffcf3d', [0, 0, 0], [1.3, 1.3, 2]);
  model.rod('#f2f4ff', [0, 0, 1], [0, 0, 1.8], 0.15, 1.1);
  model.box(glow('#ff5a6e'), [0, 0.85, 0], [0.3, 0.4, 0.3]);
  model.box('#c9cdf0', [0, 0, 0], [8, 0.1, 0.15]);
  model.mirrored(() => {
    for (const x of [1.9, 3.5]) model.box('#2f7bf0', [x, 0, 0], [1.4, 0.14, 2.2]);
  });
  return model.toGeometry();
}

/** Adds a moon for the road to go round, and rocks and satellites that drift beside it. */
export function addOrbit(roadside: RoadsideBuilder, track: Track, detailed: boolean): void {
  const random = createRandom(11);
  const { centre, radiusMetres } = placeMoon(track);
  const place = new Matrix4()
    .makeScale(radiusMetres, radiusMetres, radiusMetres)
    .setPosition(centre);
  roadside.shape.append(moonGeometry(detailed, MOON.craters, random), place);
  // A driver sees little of what is straight above or below, so lesser moons hang out to the sides.
  MOONLETS.tints.forEach((tint, index) => {
    const { position, forward, left } = stationAt(
      sceneryLines(track)[0],
      (index / MOONLETS.tints.length) * sceneryLines(track)[0].lengthMetres,
    );
    const at = new Vector3()
      .copy(position)
      .addScaledVector(new Vector3().copy(forward), MOONLETS.aheadMetres);
    at.addScaledVector(new Vector3().copy(left), (index % 2 === 0 ? 1 : -1) * MOONLETS.asideMetres);
    const size = randomBetween(random, 13, 22);
    if (at.distanceTo(centre) < radiusMetres + size * 2) return;
    const matrix = new Matrix4().makeScale(size, size, size).setPosition(at);
    roadside.add(moonGeometry(false, MOONLETS.craters, random, tint), matrix);
  });

  const [rock, craft] = [new DodecahedronGeometry(1).scale(1.25, 0.85, 1), satellite()];
  const { stations } = sceneryLines(track)[0];
  const count = (ROCKS_PER_KILOMETRE * sceneryLines(track)[0].lengthMetres) / 1000;
  for (let index = 0; index < count; index++) {
    const { position } = stations[Math.floor((index / count) * stations.length)];
    const isCraft = index % SATELLITE_EVERY === 0;
    const at = anyDirection(random)
      .multiplyScalar(randomBetween(random, 28, isCraft ? 36 : 95))
      .add(position);
    if (at.distanceTo(centre) < radiusMetres * 1.35) continue;
    const size = isCraft ? 1.8 : lerp(1, 6, randomBetween(random, 0, 1) ** 2.5);
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(index, index * 2.3, 0))
      .scale(new Vector3(size, size, size))
      .setPosition(at);
    roadside.add(
      isCraft ? craft : rock,
      matrix,
      isCraft ? undefined : SEA.clone().lerp(FLOOR, index % 2),
    );
  }
}
