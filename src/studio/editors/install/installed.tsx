// The mods that are installed in the game, and taking them out.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { InstalledMods, InstallOutcome } from '../../../game/content/index.ts';
import { groupDifferences } from '../../../kit/ta/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { ShowMoreList, Warning } from '../parts/notice.tsx';
import { useAction } from '../parts/use-action.ts';
import { useStudio } from '../shell/project.ts';
import { postJson, useLoaded } from '../shell/requests.ts';
import { Comparison } from './comparison.tsx';
import { Outcome } from './outcome.tsx';

/** The mod to uninstall. A null name stands for every mod. */
interface UninstallTarget {
  readonly id: string;
  readonly name: string | null;
}

interface UninstallProps {
  readonly target: UninstallTarget;
  onDone(outcome: InstallOutcome): void;
  onClose(): void;
}

function UninstallDialog({ target, onDone, onClose }: UninstallProps): VNode {
  const { reload } = useStudio();
  const { isBusy, fault, run } = useAction();
  const { value: plan, error } = useLoaded(target, (body) =>
    postJson<InstallOutcome>('/api/game/plan-uninstall', body),
  );
  const uninstall = (): Promise<void> =>
    run(async () => {
      onDone(await postJson<InstallOutcome>('/api/game/uninstall', target).finally(reload));
      onClose();
    });
  const refusal = fault ?? error;
  return (
    <Modal title={`Uninstall ${target.name ?? 'every mod'}`} look="uninstall" onClose={onClose}>
      {refusal && <Warning>{sentence(refusal)}</Warning>}
      {!plan && !error && <p class="quiet">Working out the plan…</p>}
      {plan && (
        <>
          <div class="install-outcome">
            <ShowMoreList items={groupDifferences(plan.differences)} first={5}>
              {({ heading, rows }) => (
                <p>
                  <b>{heading}</b> {rows.map(([event, change]) => `${event}: ${change}`).join('; ')}
                </p>
              )}
            </ShowMoreList>
            {plan.differences.length === 0 && <p>Nothing that a player hears changes.</p>}
            <Outcome outcome={plan} isDone={false} />
          </div>
          <div class="toolbar">
            <Button isMain aria-busy={isBusy} onClick={uninstall}>
              Take it out
            </Button>
          </div>
        </>
      )}
    </Modal>
  );
}

interface InstalledProps {
  readonly id: string;
  readonly installed: InstalledMods;
  /** Whether the comparison is shown without being asked for. */
  readonly isOpen: boolean;
  onUninstalled(outcome: InstallOutcome): void;
}

export function Installed({ id, installed, isOpen, onUninstalled }: InstalledProps): VNode {
  const { mods, groups } = installed;
  const [target, setTarget] = useState<UninstallTarget>();
  return (
    <section aria-label="Installed mods">
      <h2>Installed mods {mods.length > 1 && <span>A later one wins a conflict.</span>}</h2>
      {mods.length === 0 && <p class="quiet">No mod is installed.</p>}
      {mods.map(({ name, source }) => (
        <div key={name} class="card installed-mod">
          <span>
            <b>{name}</b> <code class="quiet">{source}</code>
          </span>
          <Button aria-label={`Uninstall ${name}`} onClick={() => setTarget({ id, name })}>
            Uninstall…
          </Button>
        </div>
      ))}
      {mods.length > 1 && (
        <Button onClick={() => setTarget({ id, name: null })}>Uninstall all…</Button>
      )}
      {mods.length > 0 && (
        <details open={isOpen}>
          <summary>What the installed mods change</summary>
          <Comparison groups={groups} />
        </details>
      )}
      {target && (
        <UninstallDialog
          target={target}
          onDone={onUninstalled}
          onClose={() => setTarget(undefined)}
        />
      )}
    </section>
  );
}
