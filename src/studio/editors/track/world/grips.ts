// Where each thing can be taken hold of, and what dragging it there does to the file.
import {
  add,
  mix,
  type ReadonlyVector,
  scale,
  subtract,
  vector,
} from '../../../../base/math/index.ts';
import type { Route, TrackFile, Triple } from '../../../../game/track/index.ts';
import {
  boxAt,
  createFrame,
  frameAt,
  fromFrame,
  turnedFrame,
} from '../../../../game/world/index.ts';
import type { Built, Layout } from '../building.ts';
import { positionOf } from '../shaping.ts';
import { besideRoad } from './ground.ts';
import { THING_LISTS, type ThingFile, type ThingSelection } from './things.ts';
import { leftOf, stretchBeside } from './world-tools.ts';

export interface Grip {
  readonly place: ReadonlyVector;
  /** It stays on the ground as it is dragged. Otherwise it keeps its height. */
  readonly hugsGround?: boolean;
  readonly canLift?: boolean;
  /** Changes a copy of the file. A grip without this only selects its thing. */
  move?: ((draft: TrackFile, to: ReadonlyVector) => void) | undefined;
}

export interface Corner extends Grip {
  /** Its `corner` in a selection. */
  readonly index: number;
  /** It lies between two corners, and moving it makes a new one. */
  readonly isNew?: boolean;
}

/** A thing as the views show it. */
export interface Figure {
  readonly at: ThingSelection;
  readonly sign: string;
  /** This moves the whole thing. */
  readonly pin: Grip;
  readonly corners?: readonly Corner[];
  readonly line?: readonly ReadonlyVector[];
  /** The way that it faces, if it can be turned. */
  readonly turnDegrees?: number;
  readonly scale?: number;
}

interface Scene {
  readonly file: TrackFile;
  readonly layout: Layout;
  readonly built: Built;
}

type Drawing = Omit<Figure, 'at'>;

const ZONE_SIGNS = { pad: '»', box: '?', find: '*', gravity: 'G' } as const;
const LINE_STEP_METRES = 5;

const placeOf = (position: Triple): ReadonlyVector => vector(...position);
const shift = (position: Triple, by: ReadonlyVector): Triple =>
  positionOf(add(vector(), placeOf(position), by));
const middleOf = (places: readonly ReadonlyVector[]): ReadonlyVector =>
  scale(
    vector(),
    places.reduce((sum, place) => add(vector(), sum, place), vector()),
    1 / places.length,
  );
const entry = <List extends (typeof THING_LISTS)[number]>(
  file: TrackFile,
  list: List,
  index: number,
): ThingFile<List> => (file[list] as ThingFile<List>[])[index];

function standing(
  file: TrackFile,
  list: 'props' | 'zones' | 'spawns',
  index: number,
): Omit<Drawing, 'sign'> {
  const thing = entry(file, list, index);
  const floats = 'floats' in thing && thing.floats;
  const move: Grip['move'] = (draft, to) => {
    const moved = entry(draft, list, index);
    const isLifted = to.x === moved.position[0] && to.z === moved.position[2];
    moved.position = positionOf(to);
    // A prop that does not float would come straight down again.
    if (isLifted && list === 'props') Object.assign(moved, { floats: true });
  };
  return {
    pin: { place: placeOf(thing.position), hugsGround: !floats, canLift: list !== 'spawns', move },
    turnDegrees: thing.turnDegrees ?? 0,
  };
}

function drawZone({ file }: Scene, index: number): Drawing {
  const zone = entry(file, 'zones', index);
  const drawing = { ...standing(file, 'zones', index), sign: ZONE_SIGNS[zone.kind] };
  if (zone.kind !== 'gravity') return drawing;
  const frame = turnedFrame(placeOf(zone.position), zone.turnDegrees ?? 0);
  const [width, height, length] = zone.size;
  const ring = (y: number): ReadonlyVector[] =>
    [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
      [1, 1],
    ].map(([x, z]) => fromFrame(vector(), frame, vector((x * width) / 2, y, (z * length) / 2)));
  return { ...drawing, line: [...ring(0), ...ring(height)] };
}

const placeBeside = (main: Route, metres: number, leftMetres = 0): ReadonlyVector =>
  frameAt(createFrame(), main, metres, leftMetres).position;

/** A grip on something that is measured from the road. `key` is the distance that it changes. */
function roadGrip<Key extends string>(
  main: Route,
  given: Record<Key, number> & { leftMetres?: number | undefined },
  key: Key,
  findIn: (draft: TrackFile) => object,
): Grip {
  return {
    place: placeBeside(main, given[key], given.leftMetres),
    move(draft, to): void {
      const { metres, leftMetres } = besideRoad(main, to);
      Object.assign(findIn(draft), { [key]: metres, leftMetres: leftOf(leftMetres) });
    },
  };
}

function drawRow({ file, layout: { routes } }: Scene, index: number): Drawing | undefined {
  const [main, row] = [routes.at(0), entry(file, 'propRows', index)];
  if (!main) return undefined;
  const lapMetres = Math.floor(main.lengthMetres);
  const rowMetres = row.toMetres - row.fromMetres + (row.toMetres < row.fromMetres ? lapMetres : 0);
  const findIn = (draft: TrackFile): typeof row => entry(draft, 'propRows', index);
  const [start, end] = (['fromMetres', 'toMetres'] as const).map((key) =>
    roadGrip(main, row, key, findIn),
  );
  const slide: Grip['move'] = (draft, to) => {
    const { metres, leftMetres } = besideRoad(main, to);
    const wanted = Math.round(metres - rowMetres / 2);
    const fromMetres = main.closed
      ? (wanted + lapMetres) % lapMetres
      : Math.max(0, Math.min(wanted, lapMetres - rowMetres));
    const endMetres = fromMetres + rowMetres;
    const toMetres = endMetres > lapMetres ? endMetres - lapMetres : endMetres;
    Object.assign(findIn(draft), { fromMetres, toMetres, leftMetres: leftOf(leftMetres) });
  };
  const placeAt = (share: number): ReadonlyVector =>
    placeBeside(main, row.fromMetres + share * rowMetres, row.leftMetres);
  const steps = Math.min(200, Math.ceil(rowMetres / LINE_STEP_METRES) || 1);
  return {
    sign: '⋯',
    pin: { place: placeAt(0.5), move: slide },
    corners: [start, end].map((grip, corner) => ({ ...grip, index: corner })),
    line: Array.from({ length: steps + 1 }, (_, step) => placeAt(step / steps)),
  };
}

/** Adds a grip between each two corners. `insert` puts a new corner before the one with this index. */
function withGaps(
  corners: readonly Corner[],
  isLoop: boolean,
  insert: (draft: TrackFile, index: number, to: ReadonlyVector) => void,
): Corner[] {
  const gaps = corners.flatMap((from, order): Corner[] => {
    const next = corners[(order + 1) % corners.length];
    if (next.index === from.index || (!isLoop && next === corners[0])) return [];
    const [index, place] = [from.index + 1, mix(vector(), from.place, next.place, 0.5)];
    const move: Grip['move'] = (draft, to) => insert(draft, index, to);
    return [{ ...from, index, place, isNew: true, canLift: false, move }];
  });
  return [...gaps, ...corners];
}

function drawMover({ file, built }: Scene, index: number): Drawing | undefined {
  const { model, position, motion, turnDegrees = 0, scale = 1 } = entry(file, 'movers', index);
  const moving = built.track.world.movers.at(index);
  const place = position ? placeOf(position) : moving && boxAt(createFrame(), moving, 0).position;
  if (!place) return undefined;
  const findIn = (draft: TrackFile): ThingFile<'movers'> => entry(draft, 'movers', index);
  const pointsIn = (draft: TrackFile): Triple[] => Object(findIn(draft).motion).points ?? [];
  const moveAll: Grip['move'] = (draft, to) => {
    const by = subtract(vector(), to, place);
    findIn(draft).position = positionOf(to);
    for (const point of pointsIn(draft)) point.splice(0, 3, ...shift(point, by));
  };
  // A node of the level stands where the level has it.
  const drawing: Drawing = model
    ? {
        sign: 'M',
        pin: { place, hugsGround: true, canLift: true, move: moveAll },
        turnDegrees,
        scale,
      }
    : { sign: 'M', pin: { place } };
  if (motion.kind !== 'path') return drawing;
  const places = [place, ...motion.points.map(placeOf)];
  const corners = places.map(
    (at, corner): Corner => ({
      ...{ place: at, index: corner, canLift: true, hugsGround: model !== undefined },
      move(draft, to): void {
        if (corner === 0) findIn(draft).position = positionOf(to);
        else pointsIn(draft)[corner - 1] = positionOf(to);
      },
    }),
  );
  const isLoop = motion.loops === true && places.length > 2;
  return {
    ...drawing,
    corners: withGaps(corners, isLoop, (draft, corner, to) =>
      pointsIn(draft).splice(corner - 1, 0, positionOf(to)),
    ),
    line: isLoop ? [...places, place] : places,
  };
}

function drawArea({ file, layout: { routes } }: Scene, index: number): Drawing | undefined {
  const [main, { outline }] = [routes.at(0), entry(file, 'areas', index)];
  const outlineIn = (draft: TrackFile): typeof outline => entry(draft, 'areas', index).outline;
  const isLoose = outline.every(Array.isArray);
  /** An area that is tied to the road has its stretch set by hand. */
  const change = (draft: TrackFile, edit: (parts: typeof outline) => unknown): void => {
    edit(outlineIn(draft));
    if (!main || !isLoose) return;
    const places = (outlineIn(draft) as Triple[]).map(placeOf);
    Object.assign(entry(draft, 'areas', index), stretchBeside(main, places));
  };
  const corners = outline.flatMap((part, corner): Corner[] => {
    const findIn = (draft: TrackFile): object => outlineIn(draft)[corner];
    const move: Grip['move'] = (draft, to) =>
      change(draft, (parts) => parts.splice(corner, 1, positionOf(to)));
    if (Array.isArray(part)) return [{ place: placeOf(part), index: corner, canLift: true, move }];
    if (!main) return [];
    const grips =
      'atMetres' in part
        ? [roadGrip(main, part, 'atMetres', findIn)]
        : (['fromMetres', 'toMetres'] as const).map((key) => roadGrip(main, part, key, findIn));
    return grips.map((grip) => ({ ...grip, index: corner }));
  });
  if (corners.length === 0) return undefined;
  const place = middleOf(corners.map((corner) => corner.place));
  const moveAll: Grip['move'] = (draft, to) =>
    change(draft, (parts) => {
      for (const [corner, part] of parts.entries())
        parts[corner] = shift(part as Triple, subtract(vector(), to, place));
    });
  return {
    sign: 'A',
    pin: { place, canLift: isLoose, move: isLoose ? moveAll : undefined },
    corners: withGaps(corners, true, (draft, corner, to) =>
      change(draft, (parts) => parts.splice(corner, 0, positionOf(to))),
    ),
  };
}

function drawBounds({ file: { bounds }, built }: Scene): Drawing | undefined {
  if (!bounds) return undefined;
  const y = Math.min(...built.track.world.spawns.map(({ position }) => position.y));
  const ends = [
    ['min', 'min'],
    ['min', 'max'],
    ['max', 'max'],
    ['max', 'min'],
  ] as const;
  const corners = ends.map(
    ([xEnd, zEnd], index): Corner => ({
      index,
      place: vector(bounds[xEnd][0], y, bounds[zEnd][2]),
      move({ bounds: moved = bounds }, to): void {
        [moved[xEnd][0], , moved[zEnd][2]] = positionOf(to);
      },
    }),
  );
  const line = [...corners, corners[0]].map(({ place }) => place);
  return { sign: '#', pin: { place: mix(vector(), line[0], line[3], 0.5) }, corners, line };
}

const DRAW: Readonly<
  Record<ThingSelection['kind'], (scene: Scene, index: number) => Drawing | undefined>
> = {
  props: ({ file }, index) => ({
    ...standing(file, 'props', index),
    ...{ sign: 'P', scale: entry(file, 'props', index).scale ?? 1 },
  }),
  spawns: ({ file }, index) => ({ ...standing(file, 'spawns', index), sign: String(index + 1) }),
  zones: drawZone,
  propRows: drawRow,
  movers: drawMover,
  areas: drawArea,
  bounds: drawBounds,
};

export function thingsOf(file: TrackFile): ThingSelection[] {
  return [
    ...(file.bounds ? [{ kind: 'bounds', index: 0 } as const] : []),
    ...THING_LISTS.toReversed().flatMap(
      (kind) => file[kind]?.map((_, index) => ({ kind, index })) ?? [],
    ),
  ];
}

export function figuresOf(scene: Scene): Figure[] {
  return thingsOf(scene.file).flatMap((at) => {
    const drawing = DRAW[at.kind](scene, at.index);
    return drawing ? { ...drawing, at } : [];
  });
}
