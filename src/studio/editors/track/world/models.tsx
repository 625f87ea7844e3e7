// The models that props and movers can have: the built-in ones, and those that the maker has dropped.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import {
  isPropName,
  PROP_NAMES,
  type TrackDefinition,
  type TrackFile,
} from '../../../../game/track/index.ts';
import { labelOf } from '../../form/schema.ts';
import { FileDrop, Select } from '../../parts/controls.tsx';
import { sentence } from '../../parts/format.ts';
import { useAction } from '../../parts/use-action.ts';
import { jsonFiles } from '../../workspace/json-files.ts';
import { type BakedModel, bakeModels } from '../../workspace/meshes.ts';
import { useWorkspace } from '../../workspace/use-workspace.ts';
import { MOTIONS, type Palette } from './world-tools.ts';

export interface ModelShelf {
  /** The name of each mesh that can be placed, by its hash. */
  readonly names: ReadonlyMap<string, string>;
  add(models: readonly BakedModel[]): void;
}

/** Offers the meshes that any of the mod's tracks uses, and those dropped since the editor opened. */
export function useModelShelf(): ModelShelf {
  const workspace = useWorkspace();
  const [dropped, setDropped] = useState<readonly BakedModel[]>([]);
  const names = useMemo(() => {
    const used = jsonFiles<TrackFile, TrackDefinition>(workspace, 'track')
      .flatMap(({ checked }) => (checked ? [checked.props, checked.propRows, checked.movers] : []))
      .flat()
      .flatMap(({ model, name }) => (model && !isPropName(model) ? { hash: model, name } : []));
    return new Map(
      [...used.reverse(), ...dropped].map(({ hash, name }) => [hash, name ?? hash.slice(0, 8)]),
    );
  }, [workspace.version, dropped]);
  return { names, add: (models) => setDropped((earlier) => [...earlier, ...models]) };
}

export const modelOptions = ({ names }: ModelShelf): (readonly [string, string])[] => [
  ...names,
  ...PROP_NAMES.toSorted().map((name) => [name, labelOf(name)] as const),
];

interface PaletteBarProps {
  readonly models: ModelShelf;
  readonly palette: Palette;
  readonly hasMotion: boolean;
  onChange(change: Partial<Palette>): void;
}

export function PaletteBar({ models, palette, hasMotion, onChange }: PaletteBarProps): VNode {
  const { isBusy, fault, run } = useAction();
  const bake = (files: File[]): Promise<void> =>
    run(async () => {
      const baked = await bakeModels(files);
      models.add(baked);
      onChange({ model: baked[0].hash });
    });
  return (
    <>
      <Select
        label="Model to place"
        value={palette.model}
        options={modelOptions(models)}
        onPick={(model) => onChange({ model })}
      />
      {hasMotion && (
        <Select
          label="Motion to give it"
          value={palette.motion}
          options={MOTIONS.map((motion) => [motion, labelOf(motion)])}
          onPick={(motion) => onChange({ motion: motion as Palette['motion'] })}
        />
      )}
      <FileDrop label="A model to place" opensFolders onFiles={bake}>
        {isBusy ? 'Reading…' : 'Or drop a .glb or .gltf'}
      </FileDrop>
      {fault && <span class="error">{sentence(fault)}</span>}
    </>
  );
}
