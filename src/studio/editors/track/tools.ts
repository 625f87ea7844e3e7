// What a click on the road can put there.
import { addScaled, clamp, vector } from '../../../base/math/index.ts';
import { measureLap, type Route, type TrackFile } from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';
import { checkRoom, type LaidKind, laidMetres, layRoad, usualShape } from './laid-road.ts';
import { checkClear } from './pieces.ts';
import { changePoints, type FeatureFile, type Point, positionOf, routeIn } from './shaping.ts';
import type { ThingSelection } from './world/things.ts';

export interface RoadSelection {
  readonly kind: 'point' | 'feature' | 'branch';
  readonly route: number;
  readonly index: number;
}

/** A node or a material of the level. */
export interface PartSelection {
  readonly kind: 'part';
  readonly name: string;
  /** The index of the mesh's part that was clicked, or -1. */
  readonly index: number;
}

export type Selection = RoadSelection | PartSelection | ThingSelection;

export const isOnRoad = (at: Selection): at is RoadSelection => 'route' in at;

export interface Spot {
  readonly route: Route;
  readonly metres: number;
  readonly leftMetres: number;
}

export interface Tool {
  readonly label: string;
  readonly hint: string;
  /** Changes the file, and gives what to select. Throws an `InputError` if it does not fit there. */
  place(file: TrackFile, spot: Spot): Selection;
}

const BRANCH = { metres: 180, asideMetres: 42 };
const TWO_SIDED_LIFT_METRES = 16;

function addFeatures(file: TrackFile, route: number, ...added: FeatureFile[]): Selection {
  const owner = routeIn(file, route) ?? file;
  const index = owner.features?.length ?? 0;
  owner.features = [...(owner.features ?? []), ...added];
  return { kind: 'feature', route, index };
}

function simple(
  label: string,
  hint: string,
  make: (
    at: { atMetres: number; leftMetres: number },
    stretch: (metres: number) => { fromMetres: number; toMetres: number },
  ) => FeatureFile[],
): Tool {
  return {
    label,
    hint,
    place(file, { route, metres, leftMetres }): Selection {
      const stretch = (length: number): { fromMetres: number; toMetres: number } => ({
        fromMetres: metres,
        toMetres: Math.min(metres + length, Math.floor(route.lengthMetres)),
      });
      return addFeatures(file, route.index, ...make({ atMetres: metres, leftMetres }, stretch));
    },
  };
}

/** A tool that lays a stretch of road, and puts features at its ends. */
function laying(
  label: string,
  kind: LaidKind,
  outcome: string,
  make: (fromMetres: number, toMetres: number, file: TrackFile) => FeatureFile[],
): Tool {
  return {
    label,
    hint: `The next ${laidMetres(kind)} m ${outcome}`,
    place(file, { route, metres }): Selection {
      if (route.index === 0) checkClear(file, metres, kind);
      const [from, to] = layRoad(file, route, metres, usualShape(kind));
      return addFeatures(file, 0, ...make(from, to, file));
    },
  };
}

/** Gravity holds a kart on a rolled road. */
const gravityAlong = (from: number, to: number, file: TrackFile): FeatureFile[] => [
  { kind: 'gravity', atMetres: from, down: 'surface' },
  { kind: 'gravity', atMetres: to, down: file.gravity ?? 'world' },
];

function addPoint(file: TrackFile, { route, metres }: Spot): Selection {
  const { points = [] } = routeIn(file, route.index) ?? {};
  const along = metres % (route.closed && file.twoFaced ? route.lengthMetres / 2 : Infinity);
  const { position } = stationAt(route, along);
  const index = points.filter((_, at) => route.pointMetres[at] <= along).length;
  const like = points[Math.max(0, index - 1)];
  changePoints(file, route.index, (all) =>
    all.splice(index, 0, { ...like, position: positionOf(position) }),
  );
  return { kind: 'point', route: route.index, index };
}

export const TOOLS: readonly Tool[] = [
  { label: 'Point', hint: 'A point to drag', place: addPoint },
  simple('Pad', 'A boost', (at) => [{ kind: 'pad', ...at }]),
  simple('Boxes', 'A row of item boxes', ({ atMetres }) => [{ kind: 'boxes', atMetres }]),
  simple('Ramp', 'A ramp', ({ atMetres }) => [{ kind: 'ramp', atMetres }]),
  simple('Jump', 'A ramp and a gap', ({ atMetres }, stretch) => [
    { kind: 'ramp', atMetres, launchMph: 58 },
    { kind: 'gap', ...stretch(14) },
  ]),
  laying('Wall ride', 'wall ride', 'roll up into a wall', gravityAlong),
  laying('Underside', 'underside', 'turn over, to be driven from below', gravityAlong),
  laying('Flight', 'flight', 'are flown by rotor', (fromMetres, toMetres) => [
    { kind: 'flight', fromMetres, toMetres },
    { kind: 'ring', atMetres: Math.round((fromMetres + toMetres) / 2) },
  ]),
  simple('Ring', 'A boost in a flight', (at) => [{ kind: 'ring', ...at }]),
  simple('Gravity', 'Which way is down from here', ({ atMetres }) => [
    { kind: 'gravity', atMetres, down: 'surface' },
  ]),
  simple('Surface', 'A stretch of dirt, ice or water', (_, stretch) => [
    { kind: 'surface', ...stretch(50), surface: 'dirt' },
  ]),
  simple('Paving', 'An unseen road over ruts and cracks', (_, stretch) => [
    { kind: 'paving', ...stretch(50) },
  ]),
  simple('Edge', 'A stretch without walls', (_, stretch) => [
    { kind: 'edge', ...stretch(50), edge: 'open' },
  ]),
  simple('Name', 'Names the road from here', ({ atMetres }) => [
    { kind: 'section', atMetres, name: 'New Bend' },
  ]),
  simple('Find', 'Something to discover', (at) => [{ kind: 'find', name: 'Lucky Penny', ...at }]),
  {
    label: 'Branch',
    hint: 'A side road, on the side that you click',
    place(file, spot): Selection {
      checkRoom(file, spot.route, spot.metres, BRANCH.metres);
      const points = [0.38, 0.62].map((share): Point => {
        const { position, left } = stationAt(spot.route, spot.metres + share * BRANCH.metres);
        const asideMetres = BRANCH.asideMetres * (spot.leftMetres < 0 ? -1 : 1);
        return {
          position: positionOf(
            addScaled(vector(), position, vector(left.x, 0, left.z), asideMetres),
          ),
        };
      });
      const stretch = { fromMetres: spot.metres, toMetres: spot.metres + BRANCH.metres };
      file.branches = [
        ...(file.branches ?? []),
        { ...stretch, road: { widthMetres: 12, surface: 'dirt' }, points },
      ];
      return { kind: 'branch', route: file.branches.length, index: 0 };
    },
  },
];

/** Lifts the road, and gives it half a twist in mid lap, so that a lap runs over both faces. */
export function makeTwoSided(file: TrackFile): void {
  const { lengthMetres, pointMetres } = measureLap(file.points);
  for (const [index, point] of file.points.entries()) {
    const twist = 180 * clamp((pointMetres[index] / lengthMetres - 0.25) / 0.45, 0, 1);
    point.position[1] += TWO_SIDED_LIFT_METRES;
    const degrees = Math.round(twist + (point.rollDegrees ?? 0));
    if (degrees !== 0) point.rollDegrees = degrees;
  }
  for (const { points } of file.branches ?? [])
    for (const { position } of points) position[1] += TWO_SIDED_LIFT_METRES;
  for (const feature of file.features ?? [])
    if (feature.kind === 'gravity') feature.down = 'surface';
  Object.assign(file, { twoFaced: true, gravity: 'surface' });
}
