// Brings a model down to its budget of triangles, with meshoptimizer.
import type { Document, Node, vec3 } from '@gltf-transform/core';
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import type { Controller } from '../format.ts';
import { countTriangles } from './cost.ts';
import type { Note } from './report.ts';
import { lengthOf, mean, minus, placeOf, plus, times } from './space.ts';
import { disposeLeftovers } from './tidy.ts';
import { outlineOf } from './tyres.ts';
import { unweld } from './unweld.ts';
import { LOOK, type Welded, weld } from './welded.ts';

await MeshoptSimplifier.ready;

/** meshoptimizer's flags for a vertex. */
const [LOCKED, ON_SEAM] = [1, 2];
const E = (name: string, usual: number): number => Number(process.env[name] ?? usual);
const LOOK_WEIGHTS = [
  ...Array(3).fill(E('NW', 0.3)),
  ...Array(2).fill(E('UW', 0.5)),
  ...Array(3).fill(E('CW', 1)),
];
/**
 * Each pass gives up more than the last, and is only run if the budget is still not met. Errors
 * are shares of the model's size. Past the last one, a model stops looking like itself.
 */
const PASSES = [
  { keepsSeams: true, mostError: E('E1', 0.012) },
  { keepsSeams: false, mostError: E('E2', 0.04) },
];
const TYRE_SIDES = 16;
/** The eye goes to the face, so the simplifier is shown a head that is this many times as large. */
const HEAD_MAGNIFICATION = E('HM', 3);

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

/** Gives nothing for a model that is within the budget, which is left as it is. */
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
  const options: SimplifierFlags[] = [
    'Permissive',
    'Prune',
    ...((process.env.FL ?? 'ErrorClamped,PreserveFolds')
      .split(',')
      .filter(Boolean) as SimplifierFlags[]),
  ];
  // Long thin triangles fold badly at a joint.
  if (nodes.some((node) => node.getSkin())) options.push('RegularizeLight');
  let { indices } = welded;
  for (const { keepsSeams, mostError } of PASSES) {
    if (indices.length <= budget * 3) break;
    const [fewer, err] = MeshoptSimplifier.simplifyWithAttributes(
      indices,
      welded.positions,
      3,
      welded.looks,
      LOOK.size,
      LOOK_WEIGHTS,
      flagsOf(welded, locked, keepsSeams),
      budget * 3,
      mostError,
      options,
    );
    if (process.env.DBG) console.error('pass', fewer.length / 3, err);
    if (fewer.length > 0) indices = fewer;
  }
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
