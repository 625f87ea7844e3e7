// Reads what a level's own nodes ask for: the start, zones, spawns, bounds and movers.
import { mix, scale, subtract, type Vector, vector } from '../../base/math/index.ts';
import {
  boundsOf,
  type Level,
  lineageOf,
  type Mesh,
  type MeshNode,
  TRACK_LIMITS,
  type TrackFile,
  type Triple,
} from '../track/index.ts';
import { type Box, MOST_FINDS, SPAWN_COUNT, turnDegreesOf } from '../world/index.ts';
import { roundedTriple } from './centre-line.ts';
import type { Hint } from './start-line.ts';
import { wordsOf } from './tags.ts';

const GRAVITY_ZONE_METRES = 30;
const LEAST_SIDE_METRES = 1;

type List<Key extends 'zones' | 'movers' | 'spawns'> = NonNullable<TrackFile[Key]>;

export interface Marker extends Hint {
  readonly node: MeshNode;
  /** The middle of its floor, if it has triangles. */
  readonly position: Vector;
  readonly forward: Vector;
  readonly box: Box | undefined;
}

function markerOf({ shape }: Level, node: MeshNode): Marker {
  const { mesh } = shape.model;
  const parts = mesh.parts.filter((part) => lineageOf(mesh, part.node).includes(node));
  const box = parts.length > 0 ? boundsOf({ ...shape, model: { mesh, parts } }) : undefined;
  const origin = scale(vector(), vector(...node.pose.slice(0, 3)), shape.frame.up.y);
  const position = box ? mix(vector(), box.min, box.max, 0.5) : origin;
  position.y = box?.min.y ?? origin.y;
  return { node, position, forward: vector(...node.pose.slice(3, 6)), box };
}

/** Lists the nodes that have a tag, in the order of their names, in which 2 comes before 10. */
export function markersOf(
  level: Level,
  tag: string,
  most: number = TRACK_LIMITS.features,
): Marker[] {
  return level.shape.model.mesh.nodes
    .filter(({ tags }) => tags.includes(tag))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .slice(0, most)
    .map((node) => markerOf(level, node));
}

/** A marker says which way to drive. A gate that is only named "start" or "finish" gives just the place. */
export function lineHint(level: Level, word: 'start' | 'finish'): Hint | undefined {
  const [marker] = markersOf(level, word, 1);
  const gate = level.shape.model.mesh.nodes.find(({ name }) => wordsOf(name).includes(word));
  return marker ?? (gate && { position: markerOf(level, gate).position });
}

const placeOf = ({ node, position, forward }: Marker): List<'spawns'>[number] => ({
  node: node.name,
  position: roundedTriple(position),
  turnDegrees: Math.round(turnDegreesOf(forward)) + 0,
});

export const spawnsIn = (level: Level): List<'spawns'> =>
  markersOf(level, 'spawn', SPAWN_COUNT).map(placeOf);

export function boundsIn(level: Level): TrackFile['bounds'] {
  const box = markersOf(level, 'bounds', 1).at(0)?.box;
  return box && { min: roundedTriple(box.min), max: roundedTriple(box.max) };
}

/** A node that is upright makes gravity follow the surface. One that is tipped over makes it point down the node. */
function gravityZoneOf(marker: Marker): List<'zones'>[number] {
  const { box, node } = marker;
  const sides = box
    ? roundedTriple(subtract(vector(), box.max, box.min))
    : [1, 1, 1].map(() => GRAVITY_ZONE_METRES);
  const size = sides.map((metres) => Math.max(metres, LEAST_SIDE_METRES)) as Triple;
  const up = vector(...node.pose.slice(6, 9));
  const down = up.y > 0.999 ? 'surface' : roundedTriple(scale(up, up, -1));
  return { kind: 'gravity', ...placeOf(marker), turnDegrees: 0, size, down };
}

const findName = ({ name }: MeshNode): string =>
  name
    .replace(/wk[-_.: ]find/i, ' ')
    .replace(/[\s_.-]+/g, ' ')
    .trim()
    .slice(0, 80) || 'Secret';

export function zonesIn(level: Level): List<'zones'> {
  return [
    ...markersOf(level, 'pad').map((marker) => ({ kind: 'pad' as const, ...placeOf(marker) })),
    ...markersOf(level, 'box').map((marker) => ({ kind: 'box' as const, ...placeOf(marker) })),
    ...markersOf(level, 'find', MOST_FINDS).map((marker) => ({
      kind: 'find' as const,
      ...placeOf(marker),
      name: findName(marker.node),
    })),
    ...markersOf(level, 'gravity').map(gravityZoneOf),
  ];
}

/** Every animated node that has something to draw becomes a mover, unless it is tagged `still`. */
export function moversIn(mesh: Mesh): List<'movers'> {
  const animated = new Set(
    mesh.animations
      .map(({ node }) => mesh.nodes[node])
      .filter(({ tags }) => !tags.includes('still')),
  );
  const owners = mesh.parts.flatMap((part) => {
    const lineage = lineageOf(mesh, part.node);
    const isHidden = [...lineage, mesh.materials[part.material]].some(({ tags }) =>
      tags.includes('hidden'),
    );
    return (!isHidden && lineage.find((node) => animated.has(node))) || [];
  });
  return [...new Set(owners)].map((node) => {
    const tags = lineageOf(mesh, mesh.nodes.indexOf(node)).flatMap((each) => each.tags);
    const effect = (['hit', 'carry', 'push'] as const).find((each) => tags.includes(each));
    return {
      node: node.name,
      effect: effect ?? (tags.includes('scenery') ? 'none' : 'push'),
      motion: { kind: 'animation' },
    };
  });
}
