import './animation.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Template } from '../../../kit/anim/index.ts';
import { FileDrop } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { EmptyState } from '../parts/notice.tsx';
import { type Address, linkTo } from '../shell/address.ts';
import { useLoaded } from '../shell/requests.ts';
import { EditorSidebar, TextRepair, useLastGood } from '../workspace/file-parts.tsx';
import { jsonFiles, needsTextRepair } from '../workspace/json-files.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { ImportDialog } from './import-dialog.tsx';
import { ModelEditor } from './model-editor.tsx';
import { glbPathOf, type ModelEntry, modelEntries, openModel } from './models.ts';

function Opened({ entry, entries }: { entry: ModelEntry; entries: readonly ModelEntry[] }): VNode {
  const workspace = useWorkspace();
  const version = useMemo(
    () => ({}),
    [entry.file?.bytes, workspace.read(glbPathOf(workspace, entry))],
  );
  const { value, error } = useLoaded(version, () => openModel(workspace, entry));
  const model = useLastGood(value);
  const templates = jsonFiles<Template, Template>(workspace, 'template');
  const source =
    templates.find(({ raw }) => raw?.id === entry.kind) ?? templates.find(({ raw }) => !raw);
  const template = useLastGood(source?.checked);
  const broken = [
    entry.file,
    template && source && !needsTextRepair(source) ? undefined : source,
  ].find((file) => file?.fault);
  if (broken) return <TextRepair file={broken} />;
  if (model && source && template && !error)
    return (
      <ModelEditor
        {...{ model, source, template }}
        siblings={entries.filter(({ kind }) => kind === entry.kind)}
      />
    );
  const fault = error ?? (source ? undefined : `its template, "${entry.kind}", is not in the mod`);
  return (
    <article>
      <EmptyState title={fault ? `${entry.name} cannot be shown` : 'Fetching the model…'}>
        {fault && sentence(fault)}
      </EmptyState>
    </article>
  );
}

export function AnimationTab({ subject }: Address): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const [dropped, setDropped] = useState<File[]>();
  const entries = modelEntries(workspace, content);
  const current = entries.find(({ id }) => id === subject) ?? entries.find(({ file }) => file);
  const shelved = entries.map((entry) => ({
    link: linkTo('animation', entry.id),
    label: entry.name,
    isOwn: entry.file !== undefined,
    isCurrent: entry === current,
  }));
  return (
    <div class="editor">
      <EditorSidebar entries={shelved}>
        <FileDrop label="A model to import" onFiles={setDropped}>
          Drop a .glb, .gltf or .vrm, with any files that it needs
        </FileDrop>
      </EditorSidebar>
      {current ? (
        <Opened key={current.id} entry={current} entries={entries} />
      ) : (
        <article>
          <EmptyState title="No model of your own yet">
            Drop a driver or a kart on the left, or open a built-in one.
          </EmptyState>
        </article>
      )}
      {dropped && <ImportDialog files={dropped} onClose={() => setDropped(undefined)} />}
    </div>
  );
}
