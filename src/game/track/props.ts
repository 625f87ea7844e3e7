// Stands a track's props in its world.
import { createRandom, randomBetween, type Vector, vector, wrap } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  type CollisionMesh,
  createFrame,
  dropOnGround,
  type Frame,
  frameAt,
  type Patch,
  turnDegreesOf,
  turnedFrame,
  uprightFrame,
} from '../world/index.ts';
import { checkDistances } from './features.ts';
import type { TrackDefinition } from './format.ts';
import { TRACK_LIMITS } from './format-parts.ts';
import { contactOf, type PropContact } from './prop-library.ts';
import type { Route } from './route.ts';
import { type Model, type Shape, scaledFrame, solidPatches, trianglesOf } from './shape.ts';
import type { PropDefinition, PropRowDefinition } from './world-format.ts';

const SINGLE_REACH = { aboveMetres: 1.5, belowMetres: 6 } as const;
/** A level's ground may rise or fall this far beside the road. A drawn track's is level with it. */
const LEVEL_ROW_REACH = { aboveMetres: 4, belowMetres: 60 } as const;
const SIZE_SPREAD = 0.25;

export interface Prop extends Shape {
  readonly contact: PropContact;
  /** No ground that karts touch is under it, so the view stands it on the landscape. */
  readonly isOffTrack: boolean;
  /** The entry of the file that it comes from. */
  readonly source: { readonly list: 'props' | 'propRows'; readonly index: number };
}

type Placed = Pick<PropDefinition, 'model' | 'scale' | 'contact' | 'floats'> &
  Pick<Prop, 'source'> & { readonly frame: Frame };

function rowMetres({ fromMetres, toMetres }: PropRowDefinition, main: Route): number {
  return toMetres >= fromMetres
    ? toMetres - fromMetres
    : wrap(toMetres - fromMetres, main.lengthMetres);
}

const countAlong = (row: PropRowDefinition, main: Route): number =>
  Math.floor(rowMetres(row, main) / row.everyMetres) + 1;

/** The strays depend on the row's start alone, so that editing one row does not stir another. */
function placeRow(row: PropRowDefinition, index: number, main: Route, hand: number): Placed[] {
  const random = createRandom(Math.round(row.fromMetres * 16));
  const stray = (most: number): number =>
    row.spreadMetres > 0 ? randomBetween(random, -most, most) : 0;
  return Array.from({ length: countAlong(row, main) }).flatMap((_, step) =>
    (row.bothSides ? [1, -1] : [1]).map((side) => {
      const metres = row.fromMetres + step * row.everyMetres + stray(row.spreadMetres);
      const leftMetres = side * row.leftMetres + hand * stray(row.spreadMetres);
      const road = frameAt(createFrame(), main, metres, leftMetres);
      const turnDegrees = turnDegreesOf(road.forward) + side * row.turnDegrees + hand * stray(180);
      const upright = turnedFrame(road.position, turnDegrees);
      // On a wall or a ceiling, props stand on the road as karts do.
      const frame = road.up.y > 0.7 ? upright : uprightFrame({ ...road, forward: upright.forward });
      const scale = row.scale * (1 + stray(SIZE_SPREAD));
      return { ...row, scale, frame, floats: false, source: { list: 'propRows', index } as const };
    }),
  );
}

function placeAll(
  { props, propRows, mirrored }: TrackDefinition,
  main: Route | undefined,
): Placed[] {
  const singles = props.map(
    (prop, index): Placed => ({
      ...prop,
      frame: turnedFrame(vector(...prop.position), prop.turnDegrees),
      source: { list: 'props', index },
    }),
  );
  if (!main) return singles;
  let count = singles.length;
  for (const [index, row] of propRows.entries()) {
    checkDistances(`propRows[${index}]`, row, main);
    count += countAlong(row, main) * (row.bothSides ? 2 : 1);
  }
  if (count > TRACK_LIMITS.props) {
    throw new InputError(
      `a track may have ${TRACK_LIMITS.props} props, not ${count}; space its rows more widely`,
    );
  }
  return [
    ...singles,
    ...propRows.flatMap((row, index) => placeRow(row, index, main, mirrored ? -1 : 1)),
  ];
}

export function buildProps(
  definition: TrackDefinition,
  main: Route | undefined,
  findModel: (name: string) => Model,
  ground: () => CollisionMesh,
): Prop[] {
  return placeAll(definition, main).map(({ frame, source, floats, ...prop }) => {
    const model = findModel(prop.model);
    const reach = definition.level && source.list === 'propRows' ? LEVEL_ROW_REACH : SINGLE_REACH;
    const isOffTrack = !floats && !dropOnGround(frame.position, ground(), reach, frame.up);
    const scaled = scaledFrame(frame, prop.scale, definition.mirrored);
    return { model, frame: scaled, contact: contactOf(prop), isOffTrack, source };
  });
}

/** A prop that is off the track is drawn at another height, so karts must not meet it here. */
export const isSolid = ({ contact, isOffTrack }: Prop): boolean =>
  contact === 'solid' && !isOffTrack;

export function propPatches(props: readonly Prop[], mayClimb: (point: Vector) => boolean): Patch[] {
  return props.filter(isSolid).flatMap(({ model, frame }) => {
    // Karts may drive over a mesh, which could be a bridge, but not up the side of a tree.
    const isMesh = typeof model !== 'string';
    const use = { kind: 'mesh', surface: 'road' } as const;
    return trianglesOf(model).flatMap((triangles) =>
      solidPatches(triangles, frame, use, isMesh ? mayClimb : () => false),
    );
  });
}
