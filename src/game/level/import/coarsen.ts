// Makes a part's simpler forms with meshoptimizer, whose results are the same on every machine.
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import type { CoarseIndices } from '../../track/index.ts';
import { extentOf, type Geometry, isSameIn } from './geometry.ts';

/** The errors to try, as shares of the part's size. */
const ERROR_SHARES = [1024, 512, 256, 128, 64, 32, 16, 8].map((parts) => 1 / parts);
/** Up to this error, a part's edges and the seams in its paint stay put, so no crack opens. */
const MOST_CAREFUL_SHARE = 1 / 64;
const LEAST_TRIANGLES = 12;
/** A form is kept if it has at most this share of the triangles of the one before. */
const USEFUL_SHARE = 0.75;
/** How far, in shares of the part's size, a change across an attribute's whole range counts as. */
const WEIGHTS = { normal: 0.01, colour: 0.05, uv: 0.1 };
/** meshoptimizer's flag for a vertex on a seam that must be kept. */
const PROTECT = 2;

function attributesOf({ positions, normals, uvs, colours }: Geometry): {
  values: Float32Array;
  weights: number[];
} {
  const columns = [
    { values: normals, size: 3, range: 127, weight: WEIGHTS.normal },
    { values: colours, size: 3, range: 255, weight: WEIGHTS.colour },
    { values: uvs, size: 2, range: Math.max(1, ...extentOf(uvs, 2)), weight: WEIGHTS.uv },
  ]
    .filter(({ values }) => values.length > 0)
    .flatMap((column) => Array.from({ length: column.size }, (_, part) => ({ ...column, part })));
  const values = new Float32Array((positions.length / 3) * columns.length).map((_, at) => {
    const { values, size, part, range } = columns[at % columns.length];
    return values[Math.floor(at / columns.length) * size + part] / range;
  });
  return { values, weights: columns.map(({ weight }) => weight) };
}

function seamsOf({ positions, uvs, colours }: Geometry): Uint8Array {
  const firstAtPlace = MeshoptSimplifier.generatePositionRemap(positions, 3);
  return Uint8Array.from(firstAtPlace, (first, vertex) =>
    isSameIn(uvs, 2, vertex, first) && isSameIn(colours, 3, vertex, first) ? 0 : PROTECT,
  );
}

export function coarsen(geometry: Geometry): CoarseIndices[] {
  const { positions } = geometry;
  if (geometry.indices.length / 3 <= LEAST_TRIANGLES) return [];
  const size = MeshoptSimplifier.getScale(positions, 3);
  const { values, weights } = attributesOf(geometry);
  const seams = seamsOf(geometry);
  const forms: CoarseIndices[] = [];
  for (const share of ERROR_SHARES) {
    const last = forms.at(-1) ?? { error: 0, indices: geometry.indices };
    if (last.indices.length / 3 <= LEAST_TRIANGLES) break;
    const isCareful = share <= MOST_CAREFUL_SHARE;
    const flags: SimplifierFlags[] = ['Permissive', 'Prune'];
    const [indices, error] = MeshoptSimplifier.simplifyWithAttributes(
      last.indices,
      positions,
      3,
      values,
      weights.length,
      weights,
      isCareful ? seams : null,
      0,
      share,
      isCareful ? [...flags, 'LockBorder'] : flags,
    );
    if (indices.length > last.indices.length * USEFUL_SHARE) continue;
    // Each form is made from the one before, so their errors add up.
    forms.push({ error: Math.fround(last.error + error * size), indices });
  }
  return forms;
}
