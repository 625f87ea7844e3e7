import './track.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TrackDefinition, TrackFile } from '../../../game/track/index.ts';
import { foldCase } from '../../../kit/ta/index.ts';
import { Button, FileDrop, useDropTarget } from '../parts/controls.tsx';
import { EmptyState } from '../parts/notice.tsx';
import { type Address, linkTo, openAddress } from '../shell/address.ts';
import { EditorSidebar } from '../workspace/file-parts.tsx';
import { jsonFiles } from '../workspace/json-files.ts';
import { isModel } from '../workspace/meshes.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { addTrack } from './add-track.ts';
import { CircuitImport } from './circuit-import.ts';
import { ImportDialog } from './import-dialog.tsx';
import { NewTrack } from './new-track.tsx';
import { TrackEditor } from './track-editor.tsx';
import { useModelDrop } from './use-drop.tsx';

export function TracksTab({ subject, query }: Address): VNode {
  const workspace = useWorkspace();
  const [imports, setImports] = useState<readonly CircuitImport[]>([]);
  const shown = imports.at(0);
  const files = jsonFiles<TrackFile, TrackDefinition>(workspace, 'track');
  const current = query.new
    ? undefined
    : (files.find(({ path }) => foldCase(path) === foldCase(subject)) ??
      files.find(({ isOwn }) => isOwn));

  function importCircuits(dropped: readonly File[]): void {
    const started = dropped.map((file) => new CircuitImport(file, workspace));
    for (const circuit of started) circuit.choose({});
    setImports((earlier) => [...earlier, ...started]);
  }

  const drop = useModelDrop(importCircuits);
  const take = (dropped: readonly File[]): void =>
    dropped.some(isModel) ? drop.asLevels(dropped) : importCircuits(dropped);
  const [, dropEvents] = useDropTarget(take, true);

  function close(circuit: CircuitImport): void {
    circuit.finish();
    setImports((all) => all.filter((each) => each !== circuit));
  }

  const entries = files.map((file) => ({
    link: linkTo('tracks', file.path),
    label: file.checked?.name ?? file.path,
    isOwn: file.isOwn,
    isCurrent: file === current,
  }));
  return (
    <div class="editor">
      <EditorSidebar entries={entries}>
        <Button onClick={() => openAddress(linkTo('tracks', '', { new: 'track' }))}>
          Draw a track
        </Button>
        <FileDrop label="A circuit to import" opensFolders onFiles={take}>
          Drop a glTF level, a map or a lap timer's log
        </FileDrop>
      </EditorSidebar>
      {query.new && (
        <NewTrack
          query={query}
          onDrawn={(file) => addTrack(workspace, { ...file, id: file.name })}
        />
      )}
      {/* Each choice makes another circuit, so the editor opens once the choosing is over. */}
      {current && !shown && (
        <TrackEditor key={current.path} source={current} find={query.find} drop={drop} />
      )}
      {!current && !query.new && (
        <article {...dropEvents}>
          <EmptyState title="No track of your own yet">
            Press “Draw a track”, drop a level or a real circuit, or open a built-in one.
          </EmptyState>
        </article>
      )}
      {drop.dialog}
      {shown && <ImportDialog key={shown} circuit={shown} onClose={() => close(shown)} />}
    </div>
  );
}
