// What the page says when it is not the one that edits, or when its changes cannot reach the mod.

import { zipSync } from 'fflate';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../../../base/files/web/index.ts';
import { counted } from '../../../kit/ta/index.ts';
import { Button } from '../parts/controls.tsx';
import { quotedForShell, sentence } from '../parts/format.ts';
import { EmptyState } from '../parts/notice.tsx';
import { BackupsDialog } from './backups-dialog.tsx';
import { useWorkspace } from './use-workspace.ts';
import type { Workspace } from './workspace.ts';

/** This is shown in place of the editors while another page is editing the mod. */
export function EditedElsewhere(): VNode {
  const { server } = useWorkspace();
  return (
    <EmptyState title="Another page is editing this mod">
      One page edits at a time. Take over, and you go on from where it is, unsaved changes included.
      <br />
      <Button isMain onClick={() => server.askToEdit(true).catch(() => undefined)}>
        Take over
      </Button>
    </EmptyState>
  );
}

/** For a dialog that changes the mod, which only the editing page may do. */
export function TakeOverNote(): VNode | null {
  const { server } = useWorkspace();
  if (server.isEditor) return null;
  return (
    <p class="toolbar">
      Another page is editing this mod.
      <Button onClick={() => server.askToEdit(true).catch(() => undefined)}>Take over</Button>
    </p>
  );
}

function downloadUnsent({ name, server }: Workspace): void {
  const files = server.outbox.changes.flatMap(({ path, bytes }) => (bytes ? [[path, bytes]] : []));
  download(`${name}-changes.zip`, zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>);
}

function UnsentNotice(): VNode | null {
  const workspace = useWorkspace();
  const { outage, outbox } = workspace.server;
  if (!outage && !outbox.refusal) return null;
  const count = outbox.changes.length;
  return (
    <p class="banner" role="alert">
      <span>
        {sentence(outage ?? String(outbox.refusal))}.{' '}
        {count > 0 && `This page holds your changes to ${counted(count, 'file')}. `}
        {outage && (
          <>
            To {count > 0 ? 'send them to their mod' : 'go on with this mod'}, run{' '}
            <code>
              whirlkart studio {quotedForShell(workspace.folder)} --port {location.port || 80}
            </code>
            . If you have moved that folder, move it back first.
          </>
        )}
      </span>
      {count > 0 && <Button onClick={() => downloadUnsent(workspace)}>Download them</Button>}
      {!outage && (
        <Button onClick={() => workspace.server.dropUnsent().catch(() => undefined)}>
          Drop them
        </Button>
      )}
    </p>
  );
}

function SetAsideNotice(): VNode | null {
  const { setAside } = useWorkspace().server;
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => {
    setAside.clear();
    setIsOpen(false);
  };
  if (setAside.size === 0) return null;
  return (
    <div class="banner" role="alert">
      <span>
        {[...setAside].join(', ')} changed elsewhere, and your unsaved version is kept as a backup.
      </span>
      <Button onClick={() => setIsOpen(true)}>Show backups</Button>
      {isOpen && <BackupsDialog onClose={close} />}
    </div>
  );
}

export function SyncNotices(): VNode {
  return (
    <>
      <UnsentNotice />
      <SetAsideNotice />
    </>
  );
}
