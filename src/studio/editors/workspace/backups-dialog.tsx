import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backup, BackupReason } from '../../../game/content/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { ShowMoreList, Warning } from '../parts/notice.tsx';
import { messageOf } from '../shell/requests.ts';
import { useWorkspace } from './use-workspace.ts';

const REASONS: Readonly<Record<BackupReason, string>> = {
  deleted: 'Deleted',
  overwritten: 'Another program’s version, which you saved over',
  dropped: 'Changes that you dropped',
  'set-aside': 'Your change to a file that had changed elsewhere',
  replaced: 'Replaced by a backup',
  repaired: 'As it was before a repair',
  earlier: 'As it was before a save',
};

export function BackupsDialog({ onClose }: { onClose(): void }): VNode {
  const { server } = useWorkspace();
  const [fault, setFault] = useState<string>();
  const [confirmingId, setConfirmingId] = useState<string>();
  const showFault = (error: unknown): void => setFault(messageOf(error));
  const restore = (id: string): Promise<void> =>
    server.command((link) => link.restore(id)).then(onClose, showFault);
  const remove = (id: string): Promise<void> =>
    server.command((link) => link.removeBackup(id)).catch(showFault);
  const row = ({ id, reason, atMilliseconds, paths }: Backup): VNode => (
    <div key={id} class="backup" data-reason={reason}>
      <span>
        <code>{paths.join(', ')}</code>
        <br />
        <span class="quiet">
          {REASONS[reason]}, {new Date(atMilliseconds).toLocaleString()}
        </span>
      </span>
      <Button isMain disabled={!server.isEditor} onClick={() => restore(id)}>
        Restore
      </Button>
      <Button
        disabled={!server.isEditor}
        onClick={() => (confirmingId === id ? remove(id) : setConfirmingId(id))}
      >
        {confirmingId === id ? 'Remove for good?' : 'Remove'}
      </Button>
    </div>
  );
  const group = (title: string, isEarlier: boolean): VNode | false => {
    const backups = server.backups.filter(({ reason }) => (reason === 'earlier') === isEarlier);
    return (
      backups.length > 0 && (
        <section aria-label={title}>
          <h3>{title}</h3>
          <ShowMoreList items={backups} first={20}>
            {row}
          </ShowMoreList>
        </section>
      )
    );
  };
  return (
    <Modal title="Backups" onClose={onClose}>
      <p class="quiet">
        {server.backups.length === 0
          ? 'What you delete or save over is kept here. There is nothing yet.'
          : 'What you restore comes back unsaved. What it replaces becomes a backup in turn.'}
        {!server.isEditor && ' Take over the editing to restore anything.'}
      </p>
      {fault && <Warning>{sentence(fault)}</Warning>}
      {group('Deleted or replaced', false)}
      {group('Earlier saves', true)}
    </Modal>
  );
}
