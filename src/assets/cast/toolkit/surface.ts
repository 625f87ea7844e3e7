import { BufferGeometry, Float32BufferAttribute, MathUtils, Vector3 } from 'three';
import type { Triple } from './space.ts';

/**
 * Stretches a surface over closed rings of equally many points, each running anticlockwise when
 * seen from the next. It is smooth around the rings, and from one to the next unless it bends by
 * more than `creaseDegrees` there.
 */
export function skin(rings: readonly (readonly Triple[])[], creaseDegrees = 62): BufferGeometry {
  const points = rings.map((ring) => ring.map((point) => new Vector3(...point)));
  const columns = points[0].length;
  const lastRow = points.length - 1;
  const faces = points.slice(1).map((upper, row) =>
    upper.map((_, column) => {
      const next = (column + 1) % columns;
      const rising = upper[next].clone().sub(points[row][column]);
      return rising.cross(upper[column].clone().sub(points[row][next])).normalize();
    }),
  );
  const strips = faces.map((strip) =>
    strip.map((face, column) =>
      face
        .clone()
        .add(strip[(column + columns - 1) % columns])
        .normalize(),
    ),
  );
  const isPoint = (row: number): boolean => points[row][0].distanceTo(points[row][1]) < 1e-6;
  const loops = !isPoint(0) && points[0][0].distanceTo(points[lastRow][0]) < 1e-6;
  const leastCosine = Math.cos(MathUtils.degToRad(creaseDegrees));

  const normalAt = (strip: number, row: number, column: number): Vector3 => {
    const own = strips[strip][column];
    const beside = row === strip ? strip - 1 : strip + 1;
    const other = isPoint(row)
      ? strips[strip].reduce((sum, normal) => sum.add(normal), new Vector3()).normalize()
      : strips[loops ? (beside + lastRow) % lastRow : beside]?.[column];
    if (other === undefined || own.dot(other) < leastCosine) return own;
    return isPoint(row) ? other : own.clone().add(other).normalize();
  };

  const [positions, normals, indices]: number[][] = [[], [], []];
  for (let strip = 0; strip < lastRow; strip++) {
    const first = positions.length / 3;
    for (const row of [strip, strip + 1]) {
      for (let column = 0; column < columns; column++) {
        points[row][column].toArray(positions, positions.length);
        normalAt(strip, row, column).toArray(normals, normals.length);
      }
    }
    for (let column = 0; column < columns; column++) {
      const [at, next] = [first + column, first + ((column + 1) % columns)];
      indices.push(at, next, next + columns, at, next + columns, at + columns);
    }
  }
  return geometryOf(positions, normals, indices);
}

export function geometryOf(
  positions: number[],
  normals: number[],
  indices: number[],
): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setIndex(indices);
}
