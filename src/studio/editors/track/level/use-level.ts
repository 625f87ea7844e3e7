// The maker's choices for a track's level, as they stand, and the ways to change them.
import { useMemo } from 'preact/hooks';
import type {
  LevelDefinition,
  Mesh,
  Meshes,
  TrackDefinition,
  TrackKind,
  Triple,
} from '../../../../game/track/index.ts';
import { useWorkspace } from '../../workspace/use-workspace.ts';
import type { Editing } from '../editing.ts';
import { type LevelChoices, LevelImport, pendingIn } from './level-import.ts';

export interface LevelState {
  readonly mesh: Mesh;
  /** This is what the file holds. The fields below also count the choices that wait for a course. */
  readonly level: LevelDefinition;
  readonly kind: TrackKind;
  readonly scale: number;
  readonly road: readonly string[];
  readonly via: readonly Triple[];
  readonly pending: LevelChoices | undefined;
  readonly importer: LevelImport;
  choose(label: string, choices: LevelChoices): void;
  toggleRoad(name: string): void;
}

export type LevelEditing = Editing & LevelState;

/** `find` is the address's record of the choices that wait. */
export function useLevel(
  path: string,
  definition: TrackDefinition,
  meshes: Meshes,
  find: string | undefined,
): LevelState | undefined {
  const importer = LevelImport.of(useWorkspace(), path);
  const pending = useMemo(() => pendingIn(find), [find]);
  const { level } = definition;
  const mesh = level && meshes.get(level.mesh);
  if (!level || !mesh) return undefined;
  const { kind = definition.kind, scale = level.scale } = pending ?? {};
  const { road = level.road, via = level.via } = pending ?? {};
  const choose = (label: string, choices: LevelChoices): void => {
    const factor = (choices.scale ?? scale) / scale;
    const scaledVia = pending?.via?.map((place) => place.map((part) => part * factor) as Triple);
    const all = { ...pending, ...(scaledVia && { via: scaledVia }), kind, ...choices };
    void importer.run(label, { mesh, hash: level.mesh }, all);
  };
  return {
    ...{ mesh, level, kind, scale, road, via, importer, choose },
    pending,
    toggleRoad: (name) =>
      choose('Pick the road', {
        road: road.includes(name) ? road.filter((each) => each !== name) : [...road, name],
      }),
  };
}
