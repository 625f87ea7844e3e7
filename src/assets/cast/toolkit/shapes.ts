import {
  BufferGeometry,
  CatmullRomCurve3,
  Float32BufferAttribute,
  Quaternion,
  ShapeUtils,
  SplineCurve,
  Vector2,
  Vector3,
} from 'three';
import { around, type Pair, polar, spread, type Triple, triple } from './space.ts';
import { geometryOf, skin } from './surface.ts';

/** As many sides as make a circle of this size look round from the chase camera. */
function sidesFor(radiusMetres: number): number {
  return 2 * Math.round(Math.min(2.2 + 11 * Math.sqrt(radiusMetres), 11) * 0.9);
}

/** Pushes a point of the unit circle towards the square's corner. 2 leaves it round. */
function squared(value: number, squareness: number): number {
  return Math.abs(value) < 1e-9 ? 0 : Math.sign(value) * Math.abs(value) ** (2 / squareness);
}

/** An ellipsoid with its poles on Y. A `squareness` of 3 to 5 makes it a cushion. */
export function ball(radii: Triple | number, sides?: number, squareness = 2): BufferGeometry {
  const [x, y, z] = triple(radii);
  const count = sides ?? sidesFor(Math.max(x, y, z));
  const rings = spread(-90, 90, Math.ceil(count * 0.55) + 1).map((latitude) => {
    const [wide, high] = polar(latitude).map((value) => squared(value, squareness));
    return around(count).map((angle): Triple => {
      const [ahead, aside] = polar(angle).map((value) => squared(value, squareness));
      return [aside * wide * x, high * y, ahead * wide * z];
    });
  });
  return skin(rings, 180);
}

/** A box of this whole size with rounded edges: 44 triangles, or 140 when `smooth`. */
export function box(size: Triple, edgeMetres = 0.025, smooth = false): BufferGeometry {
  const edge = Math.min(edgeMetres, ...size.map((length) => length * 0.49));
  const steps = smooth ? 3 : 2;
  const latitudes = [...spread(-90, 0, steps), ...spread(0, 90, steps)];
  const normals: Triple[][] = [];
  const rings = latitudes.map((latitude, row) => {
    const [wide, high] = polar(latitude);
    const points: Triple[] = [];
    normals.push([]);
    for (const corner of around(4)) {
      const [signZ, signX] = polar(corner + 45).map(Math.sign);
      const signs = [signX, row < steps ? -1 : 1, signZ];
      for (const angle of spread(corner, corner + 90, steps)) {
        const [ahead, aside] = polar(angle, wide);
        const normal: Triple = [aside, high, ahead];
        const [x, y, z] = normal.map((n, axis) => signs[axis] * (size[axis] / 2 - edge) + n * edge);
        points.push([x, y, z]);
        normals[row].push(normal);
      }
    }
    return points;
  });
  const columns = rings[0].length;
  const indices: number[] = [];
  for (let at = 0; at < columns * (rings.length - 1); at++) {
    const next = at - (at % columns) + ((at + 1) % columns);
    indices.push(at, next, next + columns, at, next + columns, at + columns);
  }
  const top = columns * (rings.length - 1);
  const [b, c, d] = [steps, steps * 2, steps * 3];
  indices.push(0, c, b, 0, d, c, top, top + b, top + c, top, top + c, top + d);
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(rings.flat(2), 3))
    .setAttribute('normal', new Float32BufferAttribute(normals.flat(2), 3))
    .setIndex(indices);
}

/** Turns [radius, height] points about Y. Going up the list, the outside is on the right. */
export function lathe(profile: readonly Pair[], sides?: number): BufferGeometry {
  const circle = around(sides ?? sidesFor(Math.max(...profile.map(([radius]) => radius))));
  return skin(
    profile.map(([radius, y]) =>
      circle.map((angle): Triple => {
        const [z, x] = polar(angle, radius);
        return [x, y, z];
      }),
    ),
  );
}

/** A closed cylinder or cone between two points. */
export function rod(
  from: Triple,
  to: Triple,
  radii: Pair | number,
  sides?: number,
): BufferGeometry {
  const [first, last] = typeof radii === 'number' ? [radii, radii] : radii;
  const along = new Vector3(...to).sub(new Vector3(...from));
  const length = along.length();
  const profile: Pair[] = [
    [0, 0],
    [first, 0],
    [last, length],
    [0, length],
  ];
  return lathe(profile, sides)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()))
    .translate(...from);
}

/** A torus that lies flat, about Y. `thickness` is the radius of its tube. */
export function ring(
  radius: number,
  thickness: number,
  sides = sidesFor(radius),
  tubeSides = thickness < 0.04 ? 4 : 6,
): BufferGeometry {
  const rings = spread(0, 360, tubeSides + 1).map((turn) => {
    const [out, y] = polar(turn + 180, thickness);
    return around(sides).map((angle): Triple => {
      const [z, x] = polar(angle, radius + out);
      return [x, y, z];
    });
  });
  return skin(rings, 180);
}

export interface Sweep {
  readonly sides?: number;
  /** Lengths along the whole curve. */
  readonly steps?: number;
  readonly closed?: boolean;
}

/** A pipe along a smooth curve through the points. Several radii are spread along its length. */
export function tube(
  points: readonly Triple[],
  radii: readonly number[] | number,
  { sides, steps = points.length * 2, closed = false }: Sweep = {},
): BufferGeometry {
  const widths = typeof radii === 'number' ? [radii, radii] : radii;
  const curve = new CatmullRomCurve3(
    points.map((point) => new Vector3(...point)),
    closed,
  );
  const { normals, binormals } = curve.computeFrenetFrames(steps, closed);
  const circle = around(sides ?? sidesFor(Math.max(...widths)));
  const ringAt = (step: number, scale: number): Triple[] => {
    const place = (step / steps) * (widths.length - 1);
    const index = Math.min(Math.floor(place), widths.length - 2);
    const radius = widths[index] + (widths[index + 1] - widths[index]) * (place - index);
    const centre = curve.getPointAt(step / steps);
    return circle.map((angle) => {
      const [across, up] = polar(angle, radius * scale);
      const point = centre.clone().addScaledVector(normals[step], across);
      return point.addScaledVector(binormals[step], up).toArray();
    });
  };
  const rings = Array.from({ length: steps + 1 }, (_, step) => ringAt(step, 1));
  return closed ? skin(rings, 180) : skin([ringAt(0, 0), ...rings, ringAt(steps, 0)], 70);
}

/** A cross-section of a loft: its place on Z, the height of its centre, and its two radii. */
export type Section = readonly [z: number, y: number, halfWidth: number, halfHeight: number];

export interface Lofting {
  readonly sides?: number;
  /** Lengths from each section to the next. */
  readonly steps?: number;
  readonly squareness?: number;
}

/** A smooth closed hull through cross-sections, listed from back to front. */
export function loft(
  sections: readonly Section[],
  { sides = 16, steps = 2, squareness = 2.6 }: Lofting = {},
): BufferGeometry {
  const count = (sections.length - 1) * steps;
  const through = (first: number): Vector2[] =>
    new SplineCurve(sections.map((each) => new Vector2(each[first], each[first + 1]))).getPoints(
      count,
    );
  const [centres, radii] = [through(0), through(2)];
  const ringAt = (step: number, scale: number): Triple[] =>
    around(sides).map((angle) => {
      const [x, y] = polar(angle).map((value) => squared(value, squareness) * scale);
      return [x * radii[step].x, centres[step].y + y * radii[step].y, centres[step].x];
    });
  return skin([ringAt(0, 0), ...centres.map((_, step) => ringAt(step, 1)), ringAt(count, 0)]);
}

/** A smooth closed outline through the points, for `slab`. */
export function rounded(outline: readonly Pair[], count = outline.length * 3): Pair[] {
  const points = outline.map(([x, y]) => new Vector3(x, y, 0));
  const curve = new CatmullRomCurve3(points, true).getPoints(count);
  return curve.slice(0, count).map(({ x, y }) => [x, y]);
}

/** An outline in X and Y, made thick along Z, with an edge that is rounded over `bevelMetres`. */
export function slab(
  outline: readonly Pair[],
  thicknessMetres: number,
  bevelMetres = thicknessMetres / 2,
): BufferGeometry {
  const points = outline.map(([x, y]) => new Vector2(x, y));
  if (ShapeUtils.isClockWise(points)) points.reverse();
  const count = points.length;
  const outward = points.map((point, index) => {
    const before = point.clone().sub(points[(index + count - 1) % count]);
    const after = points[(index + 1) % count].clone().sub(point);
    const along = before.normalize().add(after.normalize()).normalize();
    return new Vector2(along.y, -along.x);
  });
  const inner = points.map((at, index) => at.clone().addScaledVector(outward[index], -bevelMetres));
  const half = thicknessMetres / 2;
  const shoulder = half - bevelMetres;
  const rims = shoulder > 0.001 ? [-shoulder, shoulder] : [0];
  const positions = [
    ...inner.flatMap(({ x, y }) => [x, y, -half]),
    ...rims.flatMap((z) => points.flatMap(({ x, y }) => [x, y, z])),
    ...inner.flatMap(({ x, y }) => [x, y, half]),
  ];
  const normals = [
    ...inner.flatMap(() => [0, 0, -1]),
    ...rims.flatMap(() => outward.flatMap(({ x, y }) => [x, y, 0])),
    ...inner.flatMap(() => [0, 0, 1]),
  ];
  const front = count * (rims.length + 1);
  const indices = ShapeUtils.triangulateShape(points, []).flatMap(([a, b, c]) => {
    return [c, b, a, front + a, front + b, front + c];
  });
  for (let at = 0; at < front; at++) {
    const next = at - (at % count) + ((at + 1) % count);
    indices.push(at, next, next + count, at, next + count, at + count);
  }
  return geometryOf(positions, normals, indices);
}
