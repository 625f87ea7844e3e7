// The tool in hand, and the bar that offers the tools.
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ReadonlyVector } from '../../../base/math/index.ts';
import { Button } from '../parts/controls.tsx';
import {
  type Action,
  addThing,
  levelActions,
  pathAction,
  roadActions,
  worldActions,
} from './actions.ts';
import type { Editing } from './editing.ts';
import type { LevelEditing } from './level/use-level.ts';
import { type ModelShelf, PaletteBar } from './world/models.tsx';
import { type Palette, WORLD_TOOLS } from './world/world-tools.ts';

export interface Tools {
  readonly inHand: Action | undefined;
  /** The corners of an area that is being drawn. */
  readonly corners: readonly ReadonlyVector[];
  readonly bar: VNode;
  /** Sets the model that a tool places. */
  load(tool: string, model: string): void;
}

export function useTools(
  editing: Editing,
  level: LevelEditing | undefined,
  models: ModelShelf,
): Tools {
  const { tool, setTool } = editing;
  const [picks, setPicks] = useState<Readonly<Record<string, Partial<Palette>>>>({});
  const [corners, setCorners] = useState<readonly ReadonlyVector[]>([]);
  useLayoutEffect(() => setCorners([]), [tool]);
  const pick = (label: string, change: Partial<Palette>): void =>
    setPicks((all) => ({ ...all, [label]: { ...all[label], ...change } }));
  const worldTool = WORLD_TOOLS.find(({ label }) => label === tool);
  const { model = worldTool?.usualModel ?? '', motion = 'path' } = picks[tool ?? ''] ?? {};
  const palette = { model, motion, name: models.names.get(model) };
  const onRoad = roadActions(editing);
  const inWorld = worldActions(editing, palette, { corners, set: setCorners });
  const all = [...onRoad, ...inWorld, pathAction(editing), ...(level ? levelActions(level) : [])];
  const buttons = (actions: readonly Action[]): VNode[] =>
    actions.map(({ label, hint }) => (
      <Button
        key={label}
        title={hint}
        aria-pressed={label === tool}
        onClick={() => setTool(label === tool ? undefined : label)}
      >
        {label}
      </Button>
    ));
  const bar = (
    <div class="track-tools">
      {onRoad.length > 0 && (
        <div class="toolbar" role="toolbar" aria-label="On the road">
          {buttons(onRoad)}
        </div>
      )}
      <div class="toolbar" role="toolbar" aria-label="Anywhere">
        {buttons(inWorld)}
      </div>
      {worldTool?.usualModel && (
        <div class="toolbar tool-options">
          <PaletteBar
            {...{ models, palette }}
            hasMotion={worldTool.list === 'movers'}
            onChange={(change) => pick(worldTool.label, change)}
          />
        </div>
      )}
      {worldTool && corners.length > 0 && (
        <div class="toolbar tool-options">
          <Button
            isMain
            disabled={corners.length < 3}
            onClick={() => addThing(editing, worldTool, palette, corners)}
          >
            Finish the area
          </Button>
          <Button onClick={() => setCorners(corners.slice(0, -1))}>Take back a corner</Button>
        </div>
      )}
    </div>
  );
  const inHand = all.find(({ label }) => label === tool);
  return { inHand, corners, bar, load: (label, hash) => pick(label, { model: hash }) };
}
