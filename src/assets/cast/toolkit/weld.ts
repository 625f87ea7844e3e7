import type { Corner, Facet } from './facets.ts';
import type { Look } from './looks.ts';

/** Positions snap to this grid, which leaves most bits of each float zero for the compressor. */
const STEPS_PER_METRE = 1024;
const LIGHT_LEVELS = 24;

export interface Welded {
  readonly positions: number[];
  /** Signed bytes. */
  readonly normals: number[];
  /** Four bytes each. */
  readonly colours: number[];
  readonly indices: number[];
}

function snapped({ position }: Corner): number[] {
  return position.map((metres) => Math.round(metres * STEPS_PER_METRE));
}

/** Triangles that share their equal vertices, without those that have no area. */
export function weld(facets: readonly Facet[], lightAt: (corner: Corner) => number): Welded {
  const welded: Welded = { positions: [], normals: [], colours: [], indices: [] };
  const known = new Map<Look, Map<number, Map<number, number>>>();

  const indexOf = (corner: Corner, place: number, look: Look): number => {
    const length = Math.hypot(...corner.normal);
    const normal =
      length > 0 ? corner.normal.map((n) => Math.round((n / length) * 127)) : [0, 127, 0];
    const facing = packed(normal);
    const places = known.get(look) ?? new Map<number, Map<number, number>>();
    const facings = places.get(place) ?? new Map<number, number>();
    const found = facings.get(facing);
    if (found !== undefined) return found;

    const index = welded.positions.length / 3;
    known.set(look, places.set(place, facings.set(facing, index)));
    const light = Math.round(lightAt(corner) * LIGHT_LEVELS) / LIGHT_LEVELS;
    // The material of a glow carries its colour.
    const colour = look.colourAt(corner.position).toArray();
    const bytes = colour.map((part) => (look.finish === 'glow' ? 1 : part * light) * 255);
    welded.positions.push(...snapped(corner).map((steps) => steps / STEPS_PER_METRE + 0));
    welded.normals.push(...normal);
    welded.colours.push(...bytes.map((byte) => Math.min(Math.round(byte), 255)), 255);
    return index;
  };

  for (const { corners, look } of facets) {
    const places = corners.map((corner) => packed(snapped(corner)));
    for (let at = 2; at < corners.length; at++) {
      if (places[0] === places[at] || places[0] === places[at - 1]) continue;
      if (places[at - 1] === places[at]) continue;
      for (const each of [0, at - 1, at]) {
        welded.indices.push(indexOf(corners[each], places[each], look));
      }
    }
  }
  return welded;
}

/** One key for three integers of 16 bits. */
function packed([x, y, z]: readonly number[]): number {
  return (x * 65536 + y) * 65536 + z;
}
