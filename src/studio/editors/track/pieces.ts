// What one tool places is a piece, which is moved and deleted whole. A file does not mark its
// pieces, so they are found by how their features lie, in hand-written tracks too.
import { addScaled, along, clamp, distance, vector, wrap } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { type Route, stationsBetween, type TrackFile } from '../../../game/track/index.ts';
import { type Station, stationAt } from '../../../game/world/index.ts';
import { layoutOf } from './building.ts';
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
  changePoints,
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
  const mayBeLaid = route === 0 && !file.level && triggers.length + flights.length > 0;
  const pointMetres = (mayBeLaid && ifMeasurable(file)?.pointMetres) || [];
  const pieces: Piece[] = [];
  const taken = new Set<number>();
  const add = (name: string, own: number[], more?: Pick<Piece, 'rings' | 'laid'>): void => {
    pieces.push({ name, route, features: own, rings: [], ...more });
    for (const index of own) taken.add(index);
  };
  // The closest pairs first, so that a jump which passes another ramp keeps its own.
  const ramps = ofKind('ramp');
  const jumps = gaps
    .flatMap((gap) =>
      ramps.flatMap((ramp) => {
        const metres = startOf(features[gap]) - startOf(features[ramp]);
        const isNear = metres >= JUMP_METRES.least && metres <= JUMP_METRES.most;
        return isNear
          ? { ramp, gap, metres: Math.abs(metres), places: Math.abs(gap - ramp - 1) }
          : [];
      }),
    )
    .sort((first, second) => first.metres - second.metres || first.places - second.places);
  for (const { ramp, gap } of jumps)
    if (!taken.has(ramp) && !taken.has(gap)) add('jump', [ramp, gap]);
  for (const flight of flights) {
    const [from, to] = [startOf(features[flight]), endOf(features[flight])];
    const isInside = (metres: number): boolean =>
      from <= to ? metres >= from && metres <= to : metres >= from || metres <= to;
    const rings = ofKind('ring').filter((ring) => isInside(startOf(features[ring])));
    add('flight', [flight], { rings, laid: findLaidRoad(file, pointMetres, [from, to], true) });
  }
  for (const [order, start] of triggers.entries()) {
    if (taken.has(start) || Object(features[start]).down !== 'surface') continue;
    // Not only the next, since the maker may have put another trigger on the wall.
    for (const end of triggers.slice(order + 1, order + 3)) {
      const ends = [startOf(features[start]), startOf(features[end])] as const;
      const laid = !taken.has(start) && findLaidRoad(file, pointMetres, ends, false);
      if (laid) add(laid.kind, [start, end], { rings: [], laid });
    }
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
export function checkClear(file: TrackFile, metres: number, kind: LaidKind, own?: Piece): void {
  for (const piece of piecesOf(file, 0)) {
    const isInTheWay = piece.laid !== undefined || (piece.name === 'gravity' && kind !== 'flight');
    if (!isInTheWay || own?.features.includes(piece.features[0])) continue;
    const [from, to] = spanOf(file, piece);
    const marginMetres = piece.laid ? STEP_METRES + 2 : 0;
    if (from - marginMetres < metres + laidMetres(kind) && to + marginMetres > metres)
      throw new InputError(`the ${piece.name} at ${from} m is in the way`);
  }
}

function moveLaid(file: TrackFile, piece: Piece, laid: LaidRoad, route: Route): Mover {
  const flat = structuredClone(file);
  flattenRoad(flat, route, laid);
  const [flatRoute] = layoutOf(flat).routes;
  const [oldFrom, oldTo] = spanOf(flat, piece);
  return (metres) => {
    checkClear(flat, metres, laid.kind, piece);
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

/** Throws if a laid stretch cannot do without the point, since what is left could not be deleted whole. */
export function removePoint(file: TrackFile, route: number, index: number): void {
  const laidIn = (): Piece[] => piecesOf(file, 0).filter(({ laid }) => laid);
  const before = laidIn();
  changePoints(file, route, (points) => points.splice(index, 1));
  const after = laidIn();
  const broken = before.find(({ features }) => after.every((it) => it.features[0] !== features[0]));
  if (broken)
    throw new InputError(`the ${broken.name} needs this point; to delete all of it, pick its pin`);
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
