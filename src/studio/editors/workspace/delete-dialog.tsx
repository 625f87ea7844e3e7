import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { ShowMoreList, Warning } from '../parts/notice.tsx';
import { messageOf } from '../shell/requests.ts';
import { type Deletion, deletionOf, type FileUse } from './file-uses.ts';
import { useWorkspace } from './use-workspace.ts';

interface DeleteQuestionProps {
  readonly name: string;
  readonly deletion: Deletion;
  /** The file that the deletion itself changes, and its new bytes if it stays. */
  change(): readonly [path: string, bytes: Uint8Array | undefined];
  onClose(): void;
}

export function DeleteQuestion({ name, deletion, change, onClose }: DeleteQuestionProps): VNode {
  const workspace = useWorkspace();
  const [keptPaths, setKeptPaths] = useState<readonly string[]>([]);
  const [fault, setFault] = useState<string>();
  const { effects, uses } = deletion;
  const willDelete = (use: FileUse): boolean => use.isOnlyForIt && !keptPaths.includes(use.path);

  async function remove(): Promise<void> {
    const paths = uses.filter(willDelete).map((use) => workspace.withModCase(use.path));
    // The server backs up its own copy, so it is synced first. The files are loaded so that undo
    // works.
    await workspace.sync();
    for (const each of paths) await workspace.load(each);
    onClose();
    workspace.history.close();
    workspace.change(`Delete ${name}`, [
      change(),
      ...paths.map((each) => [each, undefined] as const),
    ]);
  }

  const row = (use: FileUse): VNode => (
    <p key={use.path + use.how}>
      <code>{use.path}</code> {use.how}.{' '}
      {use.isOnlyForIt && (
        <label>
          <input
            type="checkbox"
            aria-label={`Delete ${use.path} too`}
            checked={willDelete(use)}
            onChange={() =>
              setKeptPaths(
                willDelete(use)
                  ? [...keptPaths, use.path]
                  : keptPaths.filter((it) => it !== use.path),
              )
            }
          />{' '}
          Delete it too
        </label>
      )}
    </p>
  );
  return (
    <Modal title={`Delete ${name}?`} onClose={onClose}>
      <ShowMoreList items={effects} first={8}>
        {(effect) => <p key={effect}>{effect}</p>}
      </ShowMoreList>
      <h3>{uses.length > 0 ? 'What uses it' : 'Nothing else in the mod depends on it'}</h3>
      {uses.map(row)}
      <p class="quiet">You can bring deleted files back from Backups, even after saving.</p>
      {fault && <Warning>{sentence(fault)}</Warning>}
      <div class="toolbar">
        <Button isMain onClick={() => remove().catch((error) => setFault(messageOf(error)))}>
          Delete
        </Button>
        <Button onClick={onClose}>Keep it</Button>
      </div>
    </Modal>
  );
}

export function DeleteDialog({ path, onClose }: { path: string; onClose(): void }): VNode {
  const deletion = deletionOf(useWorkspace(), path);
  return <DeleteQuestion name={path} change={() => [path, undefined]} {...{ deletion, onClose }} />;
}
