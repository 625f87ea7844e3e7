import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { download } from '../../files/web/index.ts';
import type { Problem } from '../../ta/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { counted, formatBytes, sentence } from '../parts/format.ts';
import { fetchJson, messageOf, post } from '../shell/requests.ts';
import { useWorkspace } from './use-workspace.ts';
import type { Workspace } from './workspace.ts';

interface Packed {
  readonly name: string;
  readonly bytes: number;
  readonly problems: readonly Problem[];
}

/** As a download, since an archive inside the mod's folder would be mounted with it. */
async function pack(workspace: Workspace): Promise<Packed> {
  const blob = await (await post('/api/mod/pack', null)).blob();
  const name = `${workspace.name}.ufo`;
  download(name, blob);
  return { name, bytes: blob.size, problems: await fetchJson('/api/mod/problems') };
}

function PackedNews({ name, bytes, problems, onClose }: Packed & { onClose(): void }): VNode {
  return (
    <Modal title={`Packed ${name}`} onClose={onClose}>
      <p>It is in your downloads, and takes {formatBytes(bytes)}. To race it with friends:</p>
      <pre>whirlkart --lan --mod {/\s/.test(name) ? `"${name}"` : name}</pre>
      {problems.length > 0 && <h3>The game will warn of {counted(problems.length, 'problem')}</h3>}
      {problems.slice(0, 20).map(({ file, line, message }) => (
        <p class="warning">
          {file}
          {line ? `:${line}` : ''}: {message}
        </p>
      ))}
    </Modal>
  );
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
      event.preventDefault();
      if (key === 's') latest.current();
      else workspace.move(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    };
    const onLeaving = (event: Event): void => {
      if (!workspace.isKept) event.preventDefault();
      workspace.keep().catch(() => undefined);
    };
    addEventListener('keydown', onKey, options);
    addEventListener('beforeunload', onLeaving, options);
    for (const type of ['pointerdown', 'focusin', 'drop'])
      addEventListener(type, () => workspace.history.close(), options);
    // Another program may have changed a file in the meantime.
    addEventListener('focus', () => workspace.refresh().catch(() => undefined), listening);
    return () => listening.abort();
  }, [workspace]);
}

export function SaveBar({ isShown, onSaved }: { isShown: boolean; onSaved(): void }): VNode | null {
  const workspace = useWorkspace();
  const [conflicts, setConflicts] = useState<readonly string[]>([]);
  const [packed, setPacked] = useState<Packed>();
  const [fault, setFault] = useState<string>();
  const attempt = (work: () => Promise<unknown>): void => {
    setFault(undefined);
    work().catch((error) => setFault(messageOf(error)));
  };
  const save = async (overwritten?: readonly string[]): Promise<boolean> => {
    const found = await workspace.save(overwritten);
    setConflicts(found);
    if (found.length === 0) onSaved();
    return found.length === 0;
  };
  useEditingEvents(workspace, () => attempt(save));
  if (!isShown) return null;
  const { unsaved, history } = workspace;
  const [last, next] = [history.done.at(-1), history.undone.at(-1)];
  const trouble = fault ?? workspace.fault;
  return (
    <div class="toolbar">
      <span
        class={trouble ? 'error' : 'quiet'}
        role="status"
        title={unsaved.join('\n')}
        data-testid="saved"
        data-kept={workspace.isKept}
      >
        {trouble
          ? sentence(trouble)
          : unsaved.length > 0
            ? `${counted(unsaved.length, 'file')} to save`
            : 'Saved'}
      </span>
      <Button
        disabled={!last}
        title={`${last?.label ?? ''} (Ctrl+Z)`}
        onClick={() => workspace.move('undo')}
      >
        Undo
      </Button>
      <Button
        disabled={!next}
        title={`${next?.label ?? ''} (Ctrl+Y)`}
        onClick={() => workspace.move('redo')}
      >
        Redo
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
      {packed && <PackedNews {...packed} onClose={() => setPacked(undefined)} />}
      {conflicts.length > 0 && (
        <Modal title="Changed on disk" onClose={() => setConflicts([])}>
          <p>Nothing was saved, since another program has changed what you were editing:</p>
          <pre>{conflicts.join('\n')}</pre>
          <div class="toolbar">
            <Button onClick={() => attempt(() => save(conflicts))}>Write mine over it</Button>
            <Button onClick={() => attempt(() => workspace.discard(conflicts).then(() => save()))}>
              Drop my changes to it
            </Button>
          </div>
        </Modal>
      )}
    </div>
  );
}
