// What a click can put anywhere on the ground, on the road or off it.
import {
  addScaled,
  clamp,
  type ReadonlyVector,
  vector,
  wrap,
} from '../../../../base/math/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import type { Route, TrackFile } from '../../../../game/track/index.ts';
import { turnDegreesOf, turnedFrame } from '../../../../game/world/index.ts';
import { positionOf, tenths } from '../shaping.ts';
import { besideRoad } from './ground.ts';
import type { ThingFile, ThingList, ThingSelection } from './things.ts';

export const MOTIONS = ['path', 'swing', 'spin'] as const;

/** What the maker has picked for the tools to place. */
export interface Palette {
  /** A built-in prop's name, or a mesh's hash. */
  readonly model: string;
  /** What a mesh is called, since it has no name of its own. */
  readonly name?: string | undefined;
  readonly motion: (typeof MOTIONS)[number];
}

export interface Placing {
  /** There is one, except for a tool that takes an outline. */
  readonly places: readonly ReadonlyVector[];
  readonly main: Route | undefined;
  readonly palette: Palette;
}

export interface WorldTool {
  readonly label: string;
  readonly hint: string;
  readonly list: ThingList;
  readonly needs?: 'course' | 'arena';
  /** The model that it offers first, if it places one. */
  readonly usualModel?: string;
  make(placing: Placing, file: TrackFile): ThingFile<ThingList>;
}

const ROW_METRES = 80;
const PATH_METRES = 14;
const MOST_LEFT_METRES = 200;
/** A thing that is this near to the road is turned to face along it. */
const NEAR_ROAD_METRES = 30;

export const degreesOf = (direction: ReadonlyVector): number =>
  Math.round(turnDegreesOf(direction));
export const leftOf = (metres: number): number =>
  tenths(clamp(metres, -MOST_LEFT_METRES, MOST_LEFT_METRES));

function standing({ places: [place], main }: Placing): ThingFile<'spawns'> {
  const beside = main && besideRoad(main, place);
  const isNear = beside && Math.abs(beside.leftMetres) < NEAR_ROAD_METRES;
  return { position: positionOf(place), ...(isNear && { turnDegrees: degreesOf(beside.forward) }) };
}

/** A model comes at the size that it was last given, so that a mesh is scaled only once. */
function modelOf(
  { palette: { model, name } }: Placing,
  { props = [], propRows = [], movers = [] }: TrackFile,
): { model: string; name?: string; scale?: number } {
  const { scale } = [...movers, ...propRows, ...props].findLast((it) => it.model === model) ?? {};
  return { ...(name && { name }), model, ...(scale && { scale }) };
}

/** A new path crosses the way that its mover faces, and so the road. */
export function usualMotion(
  kind: Palette['motion'],
  from: ReadonlyVector,
  turnDegrees = 0,
  leftMetres = PATH_METRES,
): ThingFile<'movers'>['motion'] {
  if (kind !== 'path') return { kind };
  const { left } = turnedFrame(from, turnDegrees);
  return { kind, points: [positionOf(addScaled(vector(), from, left, leftMetres))] };
}

/** The shortest stretch of the road that has every corner beside it. */
export function stretchBeside(
  main: Route,
  corners: readonly ReadonlyVector[],
): { fromMetres: number; toMetres: number } {
  const all = corners.map((corner) => besideRoad(main, corner).metres).sort((a, b) => a - b);
  const gaps = all.map((metres, index) =>
    wrap(metres - (all.at(index - 1) as number), main.lengthMetres),
  );
  const first = main.closed ? gaps.indexOf(Math.max(...gaps)) : 0;
  return { fromMetres: all[first], toMetres: all.at(first - 1) as number };
}

const zoneTool = (label: string, hint: string, more: object): WorldTool => ({
  ...{ label, hint, list: 'zones' },
  make: (placing) => ({ ...more, ...standing(placing) }) as ThingFile<'zones'>,
});

export const PROP_TOOL: WorldTool = {
  ...{ label: 'Prop', hint: 'A tree, a crate or a model of your own', list: 'props' },
  usualModel: 'oak',
  make: (placing, file) => ({ ...modelOf(placing, file), ...standing(placing) }),
};

export const WORLD_TOOLS: readonly WorldTool[] = [
  PROP_TOOL,
  {
    ...{ label: 'Row', hint: 'Props scattered along the road', list: 'propRows', needs: 'course' },
    usualModel: 'pine',
    make(placing, file): ThingFile<'propRows'> {
      const main = placing.main as Route;
      const { metres, leftMetres } = besideRoad(main, placing.places[0]);
      const lengthMetres = Math.floor(main.lengthMetres);
      const end = metres + ROW_METRES;
      return {
        ...modelOf(placing, file),
        fromMetres: metres,
        toMetres: main.closed ? end % lengthMetres : Math.min(end, lengthMetres),
        leftMetres: leftOf(leftMetres),
      };
    },
  },
  {
    ...{ label: 'Mover', hint: 'A thing that follows a path, swings or spins', list: 'movers' },
    usualModel: 'block',
    make(placing, file): ThingFile<'movers'> {
      const { places, main, palette } = placing;
      const place = standing(placing);
      const isOnTheLeft = main && besideRoad(main, places[0]).leftMetres > 0;
      const leftMetres = isOnTheLeft ? -PATH_METRES : PATH_METRES;
      const motion = usualMotion(palette.motion, places[0], place.turnDegrees, leftMetres);
      return { ...modelOf(placing, file), ...place, motion };
    },
  },
  {
    ...{ label: 'Area', hint: 'Open ground, drawn corner by corner', list: 'areas' },
    make({ places, main }): ThingFile<'areas'> {
      if (places.length < 3) throw new InputError('an area needs at least three corners');
      return { ...(main && stretchBeside(main, places)), outline: places.map(positionOf) };
    },
  },
  {
    ...{ label: 'Spawn', hint: 'Where a kart starts', list: 'spawns', needs: 'arena' },
    make: standing,
  },
  zoneTool('One box', 'An item box', { kind: 'box' }),
  zoneTool('Loose pad', 'A boost that can be turned any way', { kind: 'pad' }),
  zoneTool('Loose find', 'Something to discover', { kind: 'find', name: 'Lucky Penny' }),
  zoneTool('Gravity zone', 'A box in which karts stick to walls', {
    ...{ kind: 'gravity', size: [30, 20, 30], down: 'surface' },
  }),
];

export function placeThing(file: TrackFile, tool: WorldTool, placing: Placing): ThingSelection {
  const things = [...(file[tool.list] ?? []), tool.make(placing, file)];
  Object.assign(file, { [tool.list]: things });
  return { kind: tool.list, index: things.length - 1 };
}
