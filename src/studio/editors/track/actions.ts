// What a click in either view does, for each tool that the track has.
import type { ReadonlyVector } from '../../../base/math/index.ts';
import type { TrackFile } from '../../../game/track/index.ts';
import type { Editing } from './editing.ts';
import { LEVEL_TOOLS } from './level/level-panel.tsx';
import { namesOf, roadNameOf } from './level/parts.ts';
import type { LevelEditing } from './level/use-level.ts';
import { apart, type Click, spotAt } from './picking.ts';
import { moveStart, positionOf } from './shaping.ts';
import { type Selection, TOOLS } from './tools.ts';
import { groundAt, partAt, placeAt } from './world/ground.ts';
import { PATH_TOOL } from './world/thing-form.tsx';
import { canBreakTrack } from './world/things.ts';
import { type Palette, placeThing, WORLD_TOOLS, type WorldTool } from './world/world-tools.ts';

/** A level has its own road, which no tool can reshape or resurface. */
const TOOLS_ON_LEVELS = [
  'Point',
  'Pad',
  'Boxes',
  'Ramp',
  'Ring',
  'Paving',
  'Name',
  'Find',
  'Branch',
];
/** A click this near to an outline's first corner closes it. */
const CLOSING_PIXELS = 10;

export interface Action {
  readonly label: string;
  readonly hint: string;
  /** What to do with it, once it is in hand. */
  readonly how: string;
  use(click: Click): void;
}

/** The corners of an area that is being drawn. */
export interface Outline {
  readonly corners: readonly ReadonlyVector[];
  set(corners: readonly ReadonlyVector[]): void;
}

/** Makes an edit that adds something, and selects that. */
function add(
  editing: Editing,
  label: string,
  mustBuild: boolean,
  keepsTool: boolean,
  place: (draft: TrackFile) => Selection,
): void {
  let added: Selection | undefined;
  const change = (draft: TrackFile): void => {
    added = place(draft);
  };
  if (!editing.edit(`Add: ${label}`, change, mustBuild)) return;
  editing.select(added);
  if (!keepsTool) editing.setTool(undefined);
}

export function roadActions(editing: Editing): Action[] {
  const { file, routesNow } = editing;
  if (file.kind === 'arena') return [];
  return TOOLS.filter(({ label }) =>
    file.level ? TOOLS_ON_LEVELS.includes(label) : label !== 'Paving',
  ).map((tool) => ({
    ...{ label: tool.label, hint: tool.hint, how: 'Click the road' },
    use({ pixel, projection, keepsTool }): void {
      const spot = spotAt(routesNow(), pixel, projection);
      if (spot) add(editing, tool.label, false, keepsTool, (draft) => tool.place(draft, spot));
    },
  }));
}

export function addThing(
  editing: Editing,
  tool: WorldTool,
  palette: Palette,
  places: readonly ReadonlyVector[],
  keepsTool = false,
): void {
  const placing = { places, palette, main: editing.routesNow().at(0) };
  add(editing, tool.label, tool.list === 'areas' || tool.list === 'spawns', keepsTool, (draft) =>
    placeThing(draft, tool, placing),
  );
}

export function worldActions(editing: Editing, palette: Palette, outline: Outline): Action[] {
  const { file, built } = editing;
  const has = file.kind === 'arena' ? 'arena' : 'course';
  return WORLD_TOOLS.filter(({ needs = has }) => needs === has).map((tool) => ({
    ...{ label: tool.label, hint: tool.hint },
    how:
      tool.list === 'areas'
        ? 'Click each corner, then the first again'
        : 'Click the ground, with Shift for more',
    use({ pixel, projection, keepsTool }): void {
      const place = placeAt(built, pixel, projection);
      const first = outline.corners.length > 2 && projection.toScreen(outline.corners[0]);
      if (first && apart(first, pixel) < CLOSING_PIXELS)
        addThing(editing, tool, palette, outline.corners);
      else if (place && tool.list === 'areas') outline.set([...outline.corners, place]);
      else if (place) addThing(editing, tool, palette, [place], keepsTool);
    },
  }));
}

export function pathAction({ built, selection, edit }: Editing): Action {
  return {
    ...{ label: PATH_TOOL, hint: 'The path goes on', how: 'Click each place, then press Escape' },
    use({ pixel, projection }): void {
      const place = placeAt(built, pixel, projection);
      if (!place || selection?.kind !== 'movers') return;
      const extend = ({ movers = [] }: TrackFile): void => {
        const { motion } = movers[selection.index];
        if (motion.kind === 'path') motion.points.push(positionOf(place));
      };
      edit('Add a point to a path', extend, canBreakTrack('movers'));
    },
  };
}

export function levelActions(editing: LevelEditing): Action[] {
  const { built, mesh, road, via, choose, toggleRoad, routesNow, edit, setTool, select } = editing;
  const pickRoad: Action['use'] = ({ pixel, projection }) => {
    const part = partAt(built.track, projection.rayThrough(pixel));
    if (!part || built.track.look.level?.model.mesh !== mesh) return;
    toggleRoad(namesOf(mesh, part).find((name) => road.includes(name)) ?? roadNameOf(mesh, part));
  };
  const pickWay: Action['use'] = ({ pixel, projection }) => {
    const place = groundAt(built, projection.rayThrough(pixel));
    // The tool stays in hand once there is a course, which further places improve.
    setTool(LEVEL_TOOLS.via);
    if (place) choose('Add a place on the way', { via: [...via, positionOf(place)] });
  };
  const pickStart: Action['use'] = ({ pixel, projection }) => {
    const spot = spotAt(routesNow().slice(0, 1), pixel, projection);
    if (
      !spot ||
      !edit('Move the start', (draft) => moveStart(draft, spot.route, spot.metres), true)
    )
      return;
    setTool(undefined);
    select(undefined);
  };
  return [
    {
      label: LEVEL_TOOLS.road,
      hint: 'The course runs on it',
      how: 'Click the road',
      use: pickRoad,
    },
    {
      ...{ label: LEVEL_TOOLS.via, hint: 'The course runs through these', use: pickWay },
      how: 'Click a few places in order, then press Escape',
    },
    { label: LEVEL_TOOLS.start, hint: 'The start line', how: 'Click the course', use: pickStart },
  ];
}

/** With no tool in hand, a click picks a part of the level, or lets go of what was picked. */
export function pickAt(
  { built: { track }, selection, select }: Editing,
  { pixel, projection }: Click,
): void {
  const mesh = track.look.level?.model.mesh;
  const part = partAt(track, projection.rayThrough(pixel));
  const index = mesh && part ? mesh.parts.indexOf(part) : -1;
  const letsGo = selection && (selection.kind !== 'part' || selection.index === index);
  select(
    mesh && part && !letsGo ? { kind: 'part', index, name: namesOf(mesh, part)[0] } : undefined,
  );
}
