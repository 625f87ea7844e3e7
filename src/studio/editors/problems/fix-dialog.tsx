import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ShownRepairs } from '../../../game/content/index.ts';
import { counted, type RepairNote } from '../../../kit/ta/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { ShowMoreList, Warning } from '../parts/notice.tsx';
import { useAction } from '../parts/use-action.ts';
import { useStudio } from '../shell/project.ts';
import { postJson } from '../shell/requests.ts';
import { BackupsDialog } from '../workspace/backups-dialog.tsx';
import { saveFirst } from '../workspace/save-first.ts';
import { TakeOverNote } from '../workspace/sync-notices.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';

function Notes({ title, notes }: { title: string; notes: readonly RepairNote[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ShowMoreList items={notes} first={50}>
        {({ file, line, message }) => (
          <p>
            <code class="quiet">{line === null ? file : `${file}:${line}`}</code> {message}
          </p>
        )}
      </ShowMoreList>
    </>
  );
}

function RepairList({ repairs, files, left, remarks }: ShownRepairs): VNode {
  const title = `${counted(repairs.length, 'repair')} in ${counted(files.length, 'file')}`;
  return (
    <div class="repairs">
      <Notes title={title} notes={repairs} />
      {repairs.length === 0 && <p>There is nothing to repair that has one right answer.</p>}
      <Notes title="Left as it is" notes={left} />
      {remarks.map((remark) => (
        <Warning>{remark}</Warning>
      ))}
    </div>
  );
}

/** Shows the repairs of `sounds check --fix`, and then makes them. */
export function FixDialog({ onClose }: { onClose(): void }): VNode {
  const [workspace, { reload }] = [useWorkspace(), useStudio()];
  const { server } = workspace;
  const { isBusy, fault, run } = useAction();
  const [plan, setPlan] = useState<ShownRepairs>();
  const [stage, setStage] = useState<'asking' | 'repaired' | 'backups'>('asking');
  const isSaved = server.unsaved.length === 0;
  const list = (): Promise<void> =>
    run(async () => {
      await saveFirst(workspace);
      setPlan(await postJson<ShownRepairs>('/api/mod/plan-repairs', null).finally(reload));
    });
  const repair = ({ tag }: ShownRepairs): Promise<void> =>
    run(async () => {
      try {
        await server.command(() => postJson('/api/mod/repair', tag));
        setStage('repaired');
      } catch (error) {
        setPlan(undefined);
        throw error;
      } finally {
        reload();
      }
    });
  useEffect(() => void (isSaved && list()), []);

  if (stage === 'backups') return <BackupsDialog onClose={onClose} />;
  const isRepaired = stage === 'repaired';
  return (
    <Modal title="Fix" onClose={onClose}>
      {fault && <Warning>{sentence(fault)}</Warning>}
      {plan && <RepairList {...plan} />}
      <p role="status">
        {isRepaired && 'Repaired. The originals are under Backups.'}
        {!plan && isBusy && 'Looking for repairs…'}
        {!plan &&
          !isBusy &&
          !isSaved &&
          'Repairs are made to saved files, and you have changes to save.'}
      </p>
      <TakeOverNote />
      <div class="toolbar">
        {!plan && (fault || !isSaved) && (
          <Button isMain aria-busy={isBusy} onClick={list}>
            {isSaved ? 'List the repairs again' : 'Save and list the repairs'}
          </Button>
        )}
        {isRepaired && <span class="gap" />}
        {isRepaired && <Button onClick={() => setStage('backups')}>Show backups</Button>}
        {plan && plan.files.length > 0 && !isRepaired && (
          <Button
            isMain
            aria-busy={isBusy}
            disabled={!server.isEditor}
            onClick={() => repair(plan)}
          >
            Repair, keeping the originals
          </Button>
        )}
      </div>
    </Modal>
  );
}
