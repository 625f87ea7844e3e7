import './cutscene.css';
import type { VNode } from 'preact';
import { SCENE_KINDS } from '../../../game/content/index.ts';
import { foldCase } from '../../../kit/ta/index.ts';
import { Select } from '../parts/controls.tsx';
import { EmptyState } from '../parts/notice.tsx';
import { type Address, linkTo, openAddress } from '../shell/address.ts';
import { EditorSidebar, TextRepair, useLastGood } from '../workspace/file-parts.tsx';
import { editedBytes, freeId, jsonFiles, needsTextRepair } from '../workspace/json-files.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { SceneEditor, type SceneJson } from './scene-editor.tsx';

function Opened({ source }: { source: SceneJson }): VNode {
  const timeline = useLastGood(source.checked);
  return timeline && source.raw && !needsTextRepair(source) ? (
    <SceneEditor {...{ source, timeline }} file={source.raw} />
  ) : (
    <TextRepair file={source} />
  );
}

export function CutscenesTab({ subject }: Address): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const files: SceneJson[] = jsonFiles(workspace, 'cutscene');
  const current =
    files.find(({ path }) => foldCase(path) === foldCase(subject)) ??
    files.find(({ isOwn }) => isOwn);
  const wanted = content.tracks
    .toReversed()
    .flatMap(({ id, name }) =>
      SCENE_KINDS.map((kind) => [`${kind}-${id}`, `${name}: ${kind}`] as const),
    )
    .filter(([id]) => !files.some(({ raw }) => raw?.id === id));
  /** It starts as a copy of the scene that plays on any track. */
  const add = (id: string): void => {
    const usual = files.find(({ raw }) => raw?.id === id.split('-')[0]);
    const pathOf = (name: string): string => workspace.withModCase(`cutscenes/${name}.json`);
    const path = pathOf(freeId(id, (name) => workspace.paths.includes(pathOf(name))));
    if (!usual) return;
    openAddress(linkTo('cutscenes', path));
    workspace.change('Add a cutscene', [
      [path, editedBytes(usual, (draft) => Object.assign(draft, { id }))],
    ]);
  };
  const entries = files.map((file) => ({
    link: linkTo('cutscenes', file.path),
    label: file.checked?.id ?? file.path,
    isOwn: file.isOwn,
    isCurrent: file === current,
  }));
  return (
    <div class="editor">
      <EditorSidebar entries={entries}>
        <Select label="New scene" value="" options={[['', 'New scene…'], ...wanted]} onPick={add} />
      </EditorSidebar>
      {current ? (
        <Opened key={current.path} source={current} />
      ) : (
        <article>
          <EmptyState title="No cutscene of your own yet">
            Under “New scene”, pick a track’s intro, finish or podium.
          </EmptyState>
        </article>
      )}
    </div>
  );
}
