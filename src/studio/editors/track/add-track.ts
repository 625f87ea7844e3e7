import type { TrackDefinition, TrackFile } from '../../../game/track/index.ts';
import { linkTo, openAddress } from '../shell/address.ts';
import { encodeJson, freeId, jsonFiles } from '../workspace/json-files.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Adds a track under its own id, or one like it that is free, and opens it. Gives its path. */
export function addTrack(workspace: Workspace, file: TrackFile, replacedPath?: string): string {
  const pathOf = (id: string): string => workspace.withModCase(`tracks/${id}.json`);
  const others = jsonFiles<TrackFile, TrackDefinition>(workspace, 'track').filter(
    ({ path }) => path !== replacedPath,
  );
  const isTaken = (id: string): boolean =>
    others.some(({ raw }) => raw?.id === id) ||
    (pathOf(id) !== replacedPath && workspace.paths.includes(pathOf(id)));
  const id = freeId(file.id, isTaken);
  const changes = new Map<string, Uint8Array | undefined>();
  if (replacedPath !== undefined) changes.set(replacedPath, undefined);
  changes.set(pathOf(id), encodeJson({ ...file, id }));
  openAddress(linkTo('tracks', pathOf(id)));
  workspace.history.close();
  workspace.change(`Add ${file.name}`, changes);
  return pathOf(id);
}
