// What a click on the road can put there.
import { addScaled, clamp, cross, dot, RADIANS_PER_DEGREE, vector } from '../../math/index.ts';
import { InputError } from '../../text/index.ts';
import {
  measureLap,
  type Route,
  reachMetres,
  stationAt,
  type TrackFile,
} from '../../track/index.ts';
import {
  changePoints,
  type FeatureFile,
  type Point,
  positionOf,
  reshape,
  routeIn,
} from './shaping.ts';

export interface Selection {
  readonly kind: 'point' | 'feature' | 'branch';
  readonly route: number;
  readonly index: number;
}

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

const STEP_METRES = 20;
/** The start line, and the grid behind it. */
const CLEAR_METRES = { after: 20, before: 55 };
const WALL_DEGREES = [0, 15, 45, 75, 90, 90, 75, 45, 15, 0];
const UNDERSIDE_DEGREES = [0, 15, 55, 110, 160, 180, 180, 180, 200, 250, 305, 345, 360];
/** Below an upturned road, for the karts and the camera. */
const HEADROOM_METRES = 6;
const FLIGHT_LIFT_METRES = [0, 2, 7, 11, 11, 7, 2, 0];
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

function checkRoom(file: TrackFile, { route, metres }: Spot, lengthMetres: number): void {
  const lapMetres = route.lengthMetres / (file.twoFaced ? 2 : 1);
  if (route.index !== 0) throw new InputError('this goes on the main road');
  if (metres < CLEAR_METRES.after || metres + lengthMetres > lapMetres - CLEAR_METRES.before)
    throw new InputError(
      `this takes ${lengthMetres} m of road, clear of the start; click elsewhere`,
    );
}

/** Lays points along the road in place of those that are there. Gives their stretch's new ends. */
function relay(
  file: TrackFile,
  spot: Spot,
  shapes: readonly { liftMetres: number; rollDegrees?: number }[],
): [number, number] {
  const { route, metres } = spot;
  const lengthMetres = (shapes.length - 1) * STEP_METRES;
  checkRoom(file, spot, lengthMetres);
  const laid = shapes.map(({ liftMetres, rollDegrees }, step): Point => {
    const { position } = stationAt(route, metres + step * STEP_METRES);
    return {
      position: positionOf({ ...position, y: position.y + liftMetres }),
      ...(rollDegrees ? { rollDegrees } : {}),
    };
  });
  const count = (end: number): number =>
    route.pointMetres.slice(0, file.points.length).filter((at) => at < end).length;
  const first = Math.max(1, count(metres - STEP_METRES));
  reshape(file, (points) =>
    points.splice(first, count(metres + lengthMetres + STEP_METRES) - first, ...laid),
  );
  const { pointMetres } = measureLap(file.points);
  return [Math.round(pointMetres[first]), Math.round(pointMetres[first + laid.length - 1])];
}

/** 1 if the road turns left over this stretch, and -1 if right. */
function turnOver({ route, metres }: Spot, lengthMetres: number): number {
  const [from, to] = [stationAt(route, metres), stationAt(route, metres + lengthMetres)];
  return dot(cross(vector(), from.forward, to.forward), from.up) > 0 ? 1 : -1;
}

/** Rolls the road into its bend, with gravity to hold a kart on it, and lifts it off the ground. */
function rolled(
  label: string,
  outcome: string,
  rolls: readonly number[],
  liftMetresAt: (degrees: number, halfMetres: number) => number,
): Tool {
  const lengthMetres = (rolls.length - 1) * STEP_METRES;
  return {
    label,
    hint: `The next ${lengthMetres} m ${outcome}`,
    place(file, spot): Selection {
      const side = -turnOver(spot, lengthMetres);
      const halfMetres = reachMetres(stationAt(spot.route, spot.metres), -side);
      const shapes = rolls.map((degrees) => ({
        rollDegrees: (degrees % 360) * side,
        liftMetres: liftMetresAt(degrees, halfMetres),
      }));
      const [from, to] = relay(file, spot, shapes);
      return addFeatures(
        file,
        0,
        { kind: 'gravity', atMetres: from, down: 'surface' },
        { kind: 'gravity', atMetres: to, down: file.gravity ?? 'world' },
      );
    },
  };
}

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
  rolled(
    'Wall ride',
    'roll up into a wall',
    WALL_DEGREES,
    (degrees, halfMetres) => halfMetres * Math.sin(degrees * RADIANS_PER_DEGREE),
  ),
  rolled(
    'Underside',
    'turn over, to be driven from below',
    UNDERSIDE_DEGREES,
    (degrees, halfMetres) =>
      (halfMetres + HEADROOM_METRES) * Math.sin((degrees * RADIANS_PER_DEGREE) / 2),
  ),
  {
    label: 'Flight',
    hint: 'The next 140 m are flown by rotor',
    place(file, spot): Selection {
      const [fromMetres, toMetres] = relay(
        file,
        spot,
        FLIGHT_LIFT_METRES.map((liftMetres) => ({ liftMetres })),
      );
      const atMetres = Math.round((fromMetres + toMetres) / 2);
      return addFeatures(
        file,
        0,
        { kind: 'flight', fromMetres, toMetres },
        { kind: 'ring', atMetres },
      );
    },
  },
  simple('Ring', 'A boost in a flight', (at) => [{ kind: 'ring', ...at }]),
  simple('Gravity', 'Which way is down from here', ({ atMetres }) => [
    { kind: 'gravity', atMetres, down: 'surface' },
  ]),
  simple('Surface', 'A stretch of dirt, ice or water', (_, stretch) => [
    { kind: 'surface', ...stretch(50), surface: 'dirt' },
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
      checkRoom(file, spot, BRANCH.metres);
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
