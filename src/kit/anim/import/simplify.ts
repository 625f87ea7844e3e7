// Brings a model down to its budget of triangles, with meshoptimizer.
import type { Document, Node, vec3 } from '@gltf-transform/core';
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import type { Controller } from '../format.ts';
import { countTriangles } from './cost.ts';
import type { Note } from './report.ts';
import { lengthOf, mean, minus, placeOf, plus, times, triangleArea } from './space.ts';
import { disposeLeftovers } from './tidy.ts';
import { outlineOf } from './tyres.ts';
import { unweld } from './unweld.ts';
import { LOOK, type Welded, weld } from './welded.ts';

await MeshoptSimplifier.ready;

/** meshoptimizer's flags for a vertex. */
const [LOCKED, ON_SEAM] = [1, 2];
/** For a vertex's normal, texture place and colour. Normals matter least, since they are made anew. */
const LOOK_WEIGHTS = [0.05, 0.05, 0.05, 0.5, 0.5, 1, 1, 1];
/**
 * Seams are given up only if they are too many to keep, and the smaller errors are for a model that
 * a larger one eats away. Errors are shares of the model's size.
 */
const ATTEMPTS = [
  { keepsSeams: true, mostError: 0.012 },
  { keepsSeams: false, mostError: 0.03 },
  { keepsSeams: false, mostError: 0.01 },
  { keepsSeams: false, mostError: 0.002 },
];
/** A model that is built of small pieces can lose them all within any error, so this is watched too. */
const LEAST_AREA_SHARE = 0.75;
const TYRE_SIDES = 16;
/** The eye goes to the face, so the simplifier is shown a head that is this many times as large. */
const HEAD_MAGNIFICATION = 3;

export interface Simplified {
  /** The numbers of triangles before and after. */
  readonly from: number;
  readonly to: number;
}

const isWheel = (node: Node): boolean => /^wheel_(?:front|rear|extra)_/.test(node.getName());

/** A driver's rotor hangs on top of its head. A kart has neither. */
function magnifyingHead(nodes: readonly Node[], bones: Controller['bones']): (point: vec3) => vec3 {
  const ends = [bones.head, bones.rotor].flatMap(
    (name) => nodes.find((node) => node.getName() === name) ?? [],
  );
  if (ends.length < 2) return (point) => point;
  const [neck, crown] = ends.map((node) => placeOf(node.getWorldMatrix()));
  const [centre, radius] = [mean([neck, crown]), lengthOf(minus(crown, neck)) * 0.7];
  return (point) => {
    const offset = minus(point, centre);
    const share = Math.min(1, radius / (lengthOf(offset) || 1));
    return plus(point, times(offset, (HEAD_MAGNIFICATION - 1) * share));
  };
}

/** The places on both shoulders of each tyre that keep it round. */
function tyreOutlines({ sources, sourceOf, numberOf, placeOf: places }: Welded): number[] {
  const wheels = new Map<Node, { vertices: number[]; points: vec3[] }>();
  for (const { node } of sources) if (isWheel(node)) wheels.set(node, { vertices: [], points: [] });
  for (const [vertex, source] of sourceOf.entries()) {
    const { node, surface } = sources[source];
    wheels.get(node)?.vertices.push(vertex);
    wheels.get(node)?.points.push(surface.points[numberOf[vertex]]);
  }
  return [...wheels.values()].flatMap(({ vertices, points }) =>
    [0.5, -0.5].flatMap((lean) =>
      outlineOf(points, TYRE_SIDES, lean).map((index) => places[vertices[index]]),
    ),
  );
}

function flagsOf(welded: Welded, locked: readonly number[], keepsSeams: boolean): Uint8Array {
  const { placeOf: places, paintOf } = welded;
  const byPlace = new Uint8Array(places.length);
  if (keepsSeams)
    for (const [vertex, place] of places.entries())
      if (paintOf[vertex] !== paintOf[place]) byPlace[place] = ON_SEAM;
  for (const place of locked) byPlace[place] |= LOCKED;
  return byPlace.map((_, vertex) => byPlace[places[vertex]]);
}

function indexedArea(indices: Uint32Array, positions: Float32Array): number {
  const corner = (at: number): vec3 => {
    const start = indices[at] * 3;
    return [positions[start], positions[start + 1], positions[start + 2]];
  };
  let area = 0;
  for (let at = 0; at < indices.length; at += 3)
    area += triangleArea(corner(at), corner(at + 1), corner(at + 2));
  return area;
}

/** The first attempt that meets the budget, or else the nearest that still looks like the model. */
function fewestIndices(
  welded: Welded,
  budget: number,
  locked: readonly number[],
  options: SimplifierFlags[],
): Uint32Array {
  const { indices, positions, looks } = welded;
  const leastArea = indexedArea(indices, positions) * LEAST_AREA_SHARE;
  let fewest = indices;
  for (const { keepsSeams, mostError } of ATTEMPTS) {
    const flags = flagsOf(welded, locked, keepsSeams);
    const run = (
      from: Uint32Array,
      error: number,
      chosen: SimplifierFlags[],
    ): [Uint32Array, number] =>
      MeshoptSimplifier.simplifyWithAttributes(
        from,
        positions,
        3,
        looks,
        LOOK.size,
        LOOK_WEIGHTS,
        flags,
        Math.min(budget * 3, from.length),
        error,
        chosen,
      );
    let [fewer, error] = run(indices, mostError, [...options, 'Prune']);
    // Pruning takes all pieces of one size at once, and hundreds of rivets can be far too many.
    if (fewer.length < budget * 3 * 0.9) {
      const [unpruned] = run(indices, error * 0.9, [...options, 'Prune']);
      const [nearer] = run(unpruned, error * 1.5, options);
      if (nearer.length <= budget * 3) fewer = nearer;
    }
    if (indexedArea(fewer, positions) < leastArea) continue;
    if (fewer.length < fewest.length) fewest = fewer;
    if (fewest.length <= budget * 3 || !keepsSeams) break;
  }
  return fewest;
}

/** Simplifies a model to its budget of triangles. Returns undefined if it was already within it. */
export function simplify(
  document: Document,
  budget: number,
  bones: Controller['bones'],
): { simplified: Simplified; notes: Note[] } | undefined {
  const from = countTriangles(document);
  if (from <= budget) return undefined;
  const nodes = document.getRoot().listNodes();
  const welded = weld(nodes, magnifyingHead(nodes, bones));
  const outlines = tyreOutlines(welded);
  // Each locked place costs about two triangles, and the wheels may not take a small budget whole.
  const locked = outlines.length * 4 < budget ? outlines : [];
  const options: SimplifierFlags[] = ['Permissive', 'ErrorClamped', 'PreserveFolds'];
  // Long thin triangles fold badly at a joint.
  if (nodes.some((node) => node.getSkin())) options.push('RegularizeLight');
  const indices = fewestIndices(welded, budget, locked, options);
  unweld(document, welded, indices);
  disposeLeftovers(document);

  const to = indices.length / 3;
  const [before, after, most] = [from, to, budget].map((count) => count.toLocaleString('en'));
  const note = { topic: 'triangles', flag: '--triangles' };
  const notes: Note[] = [];
  if (to < from)
    notes.push({ ...note, kind: 'changed', message: `simplified from ${before} to ${after}` });
  if (to > budget) {
    const message = `it cannot be brought down to ${most} without losing its shape; remove small parts, or accept the cost`;
    notes.push({ ...note, kind: 'warning', message });
  }
  return { simplified: { from, to }, notes };
}
