import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../kit/ta/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { openAddress } from '../shell/address.ts';
import { messageOf, Unreachable } from '../shell/requests.ts';
import { BackupsDialog } from './backups-dialog.tsx';
import { type Packed, PackedDialog, pack } from './pack.tsx';
import { useWorkspace } from './use-workspace.ts';
import type { Workspace } from './workspace.ts';

/** Goes to where the edit was made, so that the maker sees what changes. */
async function move(workspace: Workspace, way: 'undo' | 'redo'): Promise<void> {
  const step = await workspace.move(way);
  if (step) openAddress(step.link);
}

/** Keys and page events that hold for every editor. */
function useEditingEvents(workspace: Workspace, save: () => void): void {
  const latest = useRef(save);
  latest.current = save;
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const isTyping = (event.target as Element).matches('input, textarea');
      if (!isTyping && !event.repeat) workspace.history.close();
      if (!(event.ctrlKey || event.metaKey) || !['s', 'y', 'z'].includes(key)) return;
      // A dialog's boxes edit no file, so they keep the browser's own undo.
      if (key !== 's' && (event.target as Element).matches('dialog input[type=text]')) return;
      event.preventDefault();
      if (!workspace.server.isEditor) return;
      if (key === 's') latest.current();
      else void move(workspace, key === 'y' || event.shiftKey ? 'redo' : 'undo');
    };
    const onLeaving = (event: Event): void => {
      if (!workspace.isSafeToClose) event.preventDefault();
      workspace.server.outbox.storeAtOnce();
      workspace.sync().catch(() => undefined);
    };
    addEventListener('keydown', onKey, options);
    addEventListener('beforeunload', onLeaving, options);
    for (const type of ['pointerdown', 'focusin', 'drop'])
      addEventListener(type, () => workspace.history.close(), options);
    // The browser would open a file that misses its target, in place of the studio.
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
        listening,
      );
    // In the meantime another program may have changed a file, or the editing page have closed.
    const onReturn = (): Promise<void> => workspace.server.askToEdit(false).catch(() => undefined);
    addEventListener('focus', onReturn, listening);
    return () => listening.abort();
  }, [workspace]);
}

function statusOf({ server: { unsaved }, isSynced }: Workspace): string {
  if (unsaved.length > 0) return `${counted(unsaved.length, 'file')} to save`;
  return isSynced ? 'Saved' : 'Working…';
}

/** Beside a tab that only browses, it shows only while there is something to save. */
export function SaveBar(props: { isBesideEditor: boolean; onSaved(): void }): VNode | null {
  const { isBesideEditor, onSaved } = props;
  const workspace = useWorkspace();
  const [conflicts, setConflicts] = useState<readonly string[]>([]);
  const [packed, setPacked] = useState<Packed>();
  const [fault, setFault] = useState<string>();
  const [showsBackups, setShowsBackups] = useState(false);
  const attempt = (work: () => Promise<unknown>): void => {
    setFault(undefined);
    // The notice under the bar tells of an outage, and goes when that ends.
    work().catch((error) => error instanceof Unreachable || setFault(messageOf(error)));
  };
  const save = async (overwritten?: readonly string[]): Promise<boolean> => {
    const found = await workspace.save(overwritten);
    setConflicts(found);
    if (found.length === 0) onSaved();
    return found.length === 0;
  };
  useEditingEvents(workspace, () => attempt(save));
  const { server, history } = workspace;
  const { unsaved } = server;
  if (!server.isEditor || !(isBesideEditor || unsaved.length > 0)) return null;
  const dropMine = async (): Promise<void> => {
    await server.command((link) => link.discard(conflicts));
    await save();
  };
  const [last, next] = [history.done.at(-1), history.undone.at(-1)];
  return (
    <div class="toolbar">
      <span
        class={fault ? 'error' : 'quiet'}
        role="status"
        title={unsaved.join('\n')}
        data-testid="saved"
        data-kept={workspace.isSynced}
      >
        {fault ? sentence(fault) : statusOf(workspace)}
      </span>
      <Button
        disabled={!last}
        title={`${last?.label ?? ''} (Ctrl+Z)`}
        onClick={() => move(workspace, 'undo')}
      >
        Undo
      </Button>
      <Button
        disabled={!next}
        title={`${next?.label ?? ''} (Ctrl+Y)`}
        onClick={() => move(workspace, 'redo')}
      >
        Redo
      </Button>
      <Button title="Restore what was deleted or saved over" onClick={() => setShowsBackups(true)}>
        Backups
      </Button>
      <Button isMain={unsaved.length > 0} title="Ctrl+S" onClick={() => attempt(save)}>
        Save
      </Button>
      <Button
        title="Saves, and makes one .ufo of the mod"
        onClick={() => attempt(async () => (await save()) && setPacked(await pack(workspace)))}
      >
        Pack
      </Button>
      {showsBackups && <BackupsDialog onClose={() => setShowsBackups(false)} />}
      {packed && <PackedDialog {...packed} onClose={() => setPacked(undefined)} />}
      {conflicts.length > 0 && (
        <Modal title="Changed on disk" onClose={() => setConflicts([])}>
          <p>Nothing was saved, since another program has changed what you were editing:</p>
          <pre>{conflicts.join('\n')}</pre>
          <p class="quiet">Whichever version you give up is kept under Backups.</p>
          <div class="toolbar">
            <Button onClick={() => attempt(() => save(conflicts))}>Write mine over it</Button>
            <Button onClick={() => attempt(dropMine)}>Drop my changes to it</Button>
          </div>
        </Modal>
      )}
    </div>
  );
}
