// What one tool places is a piece, which is moved and deleted whole. A file does not mark its
// pieces, so they are found by how their features lie, in hand-written tracks too.
import { addScaled, along, clamp, distance, vector, wrap } from '../../math/index.ts';
import { InputError } from '../../text/index.ts';
import {
  buildTrack,
  type Route,
  type Station,
  stationAt,
  stationsBetween,
  type TrackFile,
} from '../../track/index.ts';
import {
  findLaidRoad,
  flattenRoad,
  type LaidKind,
  type LaidRoad,
  laidMetres,
  layRoad,
  STEP_METRES,
} from './laid-road.ts';
import {
  type FeatureFile,
  ifMeasurable,
  mapDistances,
  positionOf,
  routeIn,
  vectorOf,
} from './shaping.ts';

export interface Piece {
  /** A feature's kind, or the name of the tool that placed several. */
  readonly name: string;
  readonly route: number;
  /** Its features, by their place in the route's list. It begins where the first does. */
  readonly features: readonly number[];
  /** The rings in a flight. They go with it, and each is also a piece by itself. */
  readonly rings: readonly number[];
  readonly laid?: LaidRoad | undefined;
}

/** From a ramp's lip to the gap that it is for. */
const JUMP_METRES = { least: -2, most: 12 };
export const LEAST_STRETCH_METRES = 4;

export const startOf = (feature: FeatureFile): number =>
  'atMetres' in feature ? feature.atMetres : feature.fromMetres;
export const endOf = (feature: FeatureFile): number =>
  'atMetres' in feature ? feature.atMetres : feature.toMetres;

const featuresIn = (file: TrackFile, route: number): FeatureFile[] =>
  routeIn(file, route)?.features ?? [];

export function piecesOf(file: TrackFile, route: number): Piece[] {
  const features = featuresIn(file, route);
  const ofKind = (kind: FeatureFile['kind']): number[] =>
    [...features.keys()]
      .filter((index) => features[index].kind === kind)
      .sort((first, second) => startOf(features[first]) - startOf(features[second]));
  const [triggers, flights, gaps] = [ofKind('gravity'), ofKind('flight'), ofKind('gap')];
  const mayBeLaid = route === 0 && triggers.length + flights.length > 0;
  const pointMetres = (mayBeLaid && ifMeasurable(file.points)?.pointMetres) || [];
  const pieces: Piece[] = [];
  const taken = new Set<number>();
  const add = (name: string, own: number[], more?: Pick<Piece, 'rings' | 'laid'>): void => {
    pieces.push({ name, route, features: own, rings: [], ...more });
    for (const index of own) taken.add(index);
  };
  for (const ramp of ofKind('ramp')) {
    const gap = gaps.find((index) => {
      const metres = startOf(features[index]) - startOf(features[ramp]);
      return !taken.has(index) && metres >= JUMP_METRES.least && metres <= JUMP_METRES.most;
    });
    if (gap !== undefined) add('jump', [ramp, gap]);
  }
  for (const flight of flights) {
    const [from, to] = [startOf(features[flight]), endOf(features[flight])];
    const isInside = (metres: number): boolean =>
      from <= to ? metres >= from && metres <= to : metres >= from || metres <= to;
    const rings = ofKind('ring').filter((ring) => isInside(startOf(features[ring])));
    add('flight', [flight], { rings, laid: findLaidRoad(file, pointMetres, [from, to], true) });
  }
  for (const [order, start] of triggers.slice(0, -1).entries()) {
    const end = triggers[order + 1];
    const ends = [startOf(features[start]), startOf(features[end])] as const;
    const beginsOne = !taken.has(start) && Object(features[start]).down === 'surface';
    const laid = beginsOne && findLaidRoad(file, pointMetres, ends, false);
    if (laid) add(laid.kind, [start, end], { rings: [], laid });
  }
  for (const [index, { kind }] of features.entries()) if (!taken.has(index)) add(kind, [index]);
  return pieces;
}

export function spanOf(file: TrackFile, { route, features }: Piece): [from: number, to: number] {
  const all = featuresIn(file, route);
  return [startOf(all[features[0]]), endOf(all[features[features.length - 1]])];
}

/**
 * Laying a stretch replaces the points there, which would take another laid stretch apart. A rolled
 * one also needs its own gravity all the way. `own` is the piece that is being moved.
 */
export function checkClear(
  file: TrackFile,
  metres: number,
  kind: LaidKind,
  lengthMetres: number,
  own?: Piece,
): void {
  for (const piece of piecesOf(file, 0)) {
    const isInTheWay = piece.laid !== undefined || (piece.name === 'gravity' && kind !== 'flight');
    if (!isInTheWay || own?.features.includes(piece.features[0])) continue;
    const [from, to] = spanOf(file, piece);
    const marginMetres = piece.laid ? STEP_METRES + 2 : 0;
    if (from - marginMetres < metres + lengthMetres && to + marginMetres > metres)
      throw new InputError(`the ${piece.name} at ${from} m is in the way`);
  }
}

function moveLaid(file: TrackFile, piece: Piece, laid: LaidRoad, route: Route): Mover {
  const flat = structuredClone(file);
  flattenRoad(flat, route, laid);
  const [flatRoute] = buildTrack(flat).routes;
  const [oldFrom, oldTo] = spanOf(flat, piece);
  return (metres) => {
    checkClear(flat, metres, laid.kind, laidMetres(laid.rollsDegrees), piece);
    const moved = structuredClone(flat);
    const [from, to] = layRoad(moved, flatRoute, metres, laid);
    for (const index of [...piece.features, ...piece.rings]) {
      const feature = structuredClone(featuresIn(flat, 0)[index]);
      mapDistances(feature, (at) =>
        Math.round(from + ((at - oldFrom) / (oldTo - oldFrom)) * (to - from)),
      );
      featuresIn(moved, 0)[index] = feature;
    }
    return moved;
  };
}

/** Gives a copy of the file in which the piece begins at this distance. Throws if it cannot be there. */
export type Mover = (metres: number) => TrackFile;

/** What is the same for every place, and may be slow, is worked out once. */
export function moverOf(file: TrackFile, piece: Piece, route: Route): Mover {
  if (piece.laid) return moveLaid(file, piece, piece.laid, route);
  const [from, to] = spanOf(file, piece);
  const lengthMetres = Math.floor(route.lengthMetres);
  return (metres) => {
    // A stretch may run across the start line, but not off the end of a branch, nor be split from its ramp.
    const canWrap = route.closed && piece.name !== 'jump';
    const start = canWrap ? metres : clamp(metres, 0, lengthMetres - Math.max(0, to - from));
    const moved = structuredClone(file);
    for (const index of [...piece.features, ...piece.rings])
      mapDistances(featuresIn(moved, piece.route)[index], (at) =>
        canWrap ? wrap(at + start - from, lengthMetres) : at + start - from,
      );
    return moved;
  };
}

/** Moves a stretch's far end by this much, but never past its start. */
export function resized(file: TrackFile, piece: Piece, route: Route, byMetres: number): TrackFile {
  const moved = structuredClone(file);
  const feature = featuresIn(moved, piece.route)[piece.features[piece.features.length - 1]];
  if (!('toMetres' in feature)) return moved;
  const lapMetres = Math.floor(route.lengthMetres);
  const mostMetres = lapMetres - (route.closed ? LEAST_STRETCH_METRES : feature.fromMetres);
  const wanted = wrap(feature.toMetres - feature.fromMetres, lapMetres) + byMetres;
  const end = feature.fromMetres + Math.min(Math.max(wanted, LEAST_STRETCH_METRES), mostMetres);
  feature.toMetres = Math.round(end > lapMetres ? end - lapMetres : end);
  return moved;
}

export function removePiece(file: TrackFile, piece: Piece, route: Route): void {
  if (piece.laid) flattenRoad(file, route, piece.laid);
  const features = featuresIn(file, piece.route);
  for (const index of [...piece.features, ...piece.rings].sort((first, second) => second - first))
    features.splice(index, 1);
}

/** A branch slides along the main road, and each of its points keeps its place beside that road. */
export function branchMoverOf(file: TrackFile, index: number, main: Route): Mover {
  const { fromMetres, toMetres } = (file.branches ?? [])[index];
  const beside = stationsBetween(main, fromMetres, toMetres);
  const level = ({ x, z }: Station['left']): Station['left'] => vector(x, 0, z);
  return (metres) => {
    const moved = structuredClone(file);
    const branch = (moved.branches ?? [])[index];
    mapDistances(branch, (at) => wrap(at + metres - fromMetres, Math.floor(main.lengthMetres)));
    for (const point of branch.points) {
      const place = vectorOf(point);
      const old = beside.reduce(
        (best, next) =>
          distance(next.position, place) < distance(best.position, place) ? next : best,
        stationAt(main, fromMetres),
      );
      const now = stationAt(main, old.metres + metres - fromMetres);
      const to = vector(now.position.x, now.position.y + place.y - old.position.y, now.position.z);
      for (const axis of ['left', 'forward'] as const)
        addScaled(to, to, level(now[axis]), along(place, old.position, level(old[axis])));
      point.position = positionOf(to);
    }
    return moved;
  };
}
