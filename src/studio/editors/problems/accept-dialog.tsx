import type { VNode } from 'preact';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Warning } from '../parts/notice.tsx';
import { useAction } from '../parts/use-action.ts';
import { useStudio } from '../shell/project.ts';
import { postJson } from '../shell/requests.ts';
import { TakeOverNote } from '../workspace/sync-notices.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';

/** As `sounds check --accept`, with `--only` if there is a code. */
export function AcceptDialog(props: { code: string | undefined; onClose(): void }): VNode {
  const { code, onClose } = props;
  const [{ server }, { reload }] = [useWorkspace(), useStudio()];
  const { isBusy, fault, run } = useAction();
  const accept = (): Promise<void> =>
    run(async () => {
      await server.command(() => postJson('/api/mod/accept', code ? [code] : null));
      reload();
      onClose();
    });
  return (
    <Modal title="Accept known findings" onClose={onClose}>
      <p>
        {code ? `Every finding of the kind ${code}` : 'Every error and warning'} that the mod has
        now is written to <code>.sounds-accepted.json</code> in its folder. From then on, only new
        ones fail a check, and Fix leaves these alone. To take one back, remove its line from that
        file.
      </p>
      {fault && <Warning>{sentence(fault)}</Warning>}
      <TakeOverNote />
      <div class="toolbar">
        <Button isMain aria-busy={isBusy} disabled={!server.isEditor} onClick={accept}>
          Accept
        </Button>
      </div>
    </Modal>
  );
}
