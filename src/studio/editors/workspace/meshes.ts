// The levels and props that the mod's tracks name, as the editors get them from the studio's server.
import { useMemo } from 'preact/hooks';
import { unlessRefused } from '../../../base/text/index.ts';
import { MeshLoader } from '../../../client/meshes/index.ts';
import { type BakeAnswer, MODEL_FILE_NAME } from '../../../game/content/index.ts';
import { stemOf } from '../../../game/track/import/index.ts';
import {
  type Mesh,
  type Meshes,
  meshHashesOf,
  type TrackDefinition,
  validateTrack,
} from '../../../game/track/index.ts';
import { type LoadState, postJson, useLoaded } from '../shell/requests.ts';
import { readModelFiles } from './bytes.ts';

/** A model names only its buffers and its pictures, so the rest of a dropped folder is not sent. */
const RESOURCE_NAME = /\.(?:bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2)$/i;
const MOST_NAME_LENGTH = 80;

const loader = new MeshLoader(new URL('/', location.href));

export interface BakedModel extends BakeAnswer {
  /** The name of its file, without the extension. */
  readonly name: string;
  readonly mesh: Mesh;
}

/** Gives a track's meshes, at once if they have been loaded before or if it has none. */
export function useMeshes(track: TrackDefinition | undefined): LoadState<Meshes> {
  const hashes = useMemo(() => track && unlessRefused(() => meshHashesOf(track)), [track]);
  const key = track && String(hashes);
  const ifAllHere = (): Meshes | undefined => {
    const found = new Map(hashes?.map((hash) => [hash, loader.get(hash)]));
    return hashes && [...found.values()].every(Boolean) ? found : undefined;
  };
  const kept = useMemo(ifAllHere, [key]);
  const loaded = useLoaded(kept ? undefined : key, () => loader.load(track as TrackDefinition));
  // A mesh that was missing may since have been dropped again.
  const isMended = loaded.error !== undefined && ifAllHere() !== undefined;
  const value = useMemo(() => kept ?? (isMended ? ifAllHere() : undefined), [kept, key, isMended]);
  return value ? { value } : loaded;
}

export const isModel = ({ name }: File): boolean => MODEL_FILE_NAME.test(name);

/** Has the server make a mesh of each model among dropped files. */
export async function bakeModels(dropped: readonly File[]): Promise<BakedModel[]> {
  const models = dropped.filter(isModel);
  if (models.length === 0) throw new Error('drop a .glb, or a .gltf with the files that it names');
  const resources = dropped.filter(({ name }) => RESOURCE_NAME.test(name));
  const baked: BakedModel[] = [];
  for (const model of models) {
    const files = await readModelFiles([model, ...resources]);
    const { hash, advice } = await postJson<BakeAnswer>('/api/mod/bake', files);
    const name = stemOf(model.name).slice(0, MOST_NAME_LENGTH).trim() || 'Model';
    const holder = validateTrack({
      ...{ format: 'whirlkart-track', version: 1, id: 'dropped', name },
      ...{ points: [], level: { mesh: hash } },
    });
    baked.push({ name, hash, advice, mesh: (await loader.load(holder)).get(hash) as Mesh });
  }
  return baked;
}
