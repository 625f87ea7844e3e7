import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Modal } from '../parts/controls.tsx';
import { useWorkspace } from './use-workspace.ts';

/** Opens the game itself over the page, with the mod as it stands. `race` is the game's address. */
export function DriveButton({ race }: { race: Record<string, string> | undefined }): VNode {
  const workspace = useWorkspace();
  const [address, setAddress] = useState<string>();
  // If the server cannot be reached, the bar at the top says so.
  const drive = (): Promise<void> =>
    workspace.sync().then(
      () => setAddress(`/game/?${new URLSearchParams({ bots: '3', ...race })}`),
      () => undefined,
    );
  return (
    <>
      <Button isMain disabled={!race} onClick={drive}>
        Drive
      </Button>
      {address && (
        <Modal
          title="Arrows drive, and Space drifts"
          look="drive"
          onClose={() => setAddress(undefined)}
        >
          <iframe
            title="The game"
            src={address}
            onLoad={({ currentTarget }) => currentTarget.contentWindow?.focus()}
          />
        </Modal>
      )}
    </>
  );
}
