import { counted } from '../../../kit/ta/index.ts';
import './install.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type {
  InstallChoices,
  InstalledMods,
  InstallOutcome,
  InstallPlan,
  InstallSetting,
} from '../../../game/content/index.ts';
import { Button, Checkbox } from '../parts/controls.tsx';
import { baseName, quotedForShell, sentence } from '../parts/format.ts';
import { EmptyState, Warning } from '../parts/notice.tsx';
import { useAction } from '../parts/use-action.ts';
import { type Address, linkTo } from '../shell/address.ts';
import { useStudio } from '../shell/project.ts';
import { postJson, useLoaded } from '../shell/requests.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { saveFirst } from '../workspace/save-first.ts';
import { useWorkspaceIfAny } from '../workspace/use-workspace.ts';
import { choicesIn, ReplaceChoices, setFlag } from './choices.tsx';
import { Comparison } from './comparison.tsx';
import { Installed } from './installed.tsx';
import { Outcome } from './outcome.tsx';

interface TabProps {
  readonly setting: InstallSetting;
  readonly query: Address['query'];
}

interface Done {
  readonly verb: 'Installed' | 'Uninstalled';
  readonly outcome: InstallOutcome;
}

/** A new object whenever the game may have changed, as by a command while the window was left. */
function useGameVersion(onReturn: () => void): object {
  const { project } = useStudio();
  const [returns, setReturns] = useState(0);
  useEffect(() => {
    const listener = (): void => {
      setReturns((count) => count + 1);
      onReturn();
    };
    addEventListener('focus', listener);
    return () => removeEventListener('focus', listener);
  }, []);
  return useMemo(() => ({}), [project, returns]);
}

function describeStanding(isInstalled: boolean, { files }: InstallOutcome): string {
  if (!isInstalled) return 'This mod is not installed.';
  return files.length > 0
    ? 'This mod is installed, but not as it is shown here.'
    : 'This mod is installed as it is now.';
}

interface PlanProps {
  readonly id: string;
  readonly choices: InstallChoices;
  readonly gameVersion: object;
  readonly installed: InstalledMods;
  /** The notes that the page already shows. */
  readonly toldNotes: readonly string[];
  onInstalled(outcome: InstallOutcome): void;
}

function ModPlan(props: PlanProps): VNode {
  const { id, choices, gameVersion, installed, toldNotes, onInstalled } = props;
  const [workspace, { reload }] = [useWorkspaceIfAny(), useStudio()];
  const { isBusy, fault, run } = useAction();
  const body = { id, ...choices };
  const { value, error } = useLoaded(
    useMemo(
      () => ({}),
      [gameVersion, workspace?.version, JSON.stringify({ ...body, force: false })],
    ),
    async () => {
      await workspace?.sync();
      return postJson<InstallPlan>('/api/game/plan-install', body);
    },
  );
  const plan = useLastGood(value);
  const install = (): Promise<void> =>
    run(async () => {
      try {
        if (workspace) await saveFirst(workspace);
        onInstalled(await postJson<InstallOutcome>('/api/game/install', body));
      } finally {
        reload();
      }
    });
  const replacing = plan && <ReplaceChoices choices={choices} replaceable={plan.replaceable} />;
  if (workspace?.paths.length === 0) {
    return (
      <p>
        The mod is empty. Drop a recording on an event in <a href={linkTo('sounds')}>Sounds</a>.
      </p>
    );
  }
  if (error) {
    return (
      <section aria-label="This mod">
        <Warning>The mod cannot be installed yet. {sentence(error)}</Warning>
        {replacing}
      </section>
    );
  }
  if (!plan) return <p class="quiet">Working out the plan…</p>;

  const { groups, outcome, lack } = plan;
  const unsaved = workspace?.server.unsaved.length ?? 0;
  const isInstalled = installed.mods.some(({ name }) => name === outcome.mods[0]);
  const notes = outcome.notes.filter((note) => !toldNotes.includes(note));
  const verb = `${unsaved > 0 ? 'Save and install' : 'Install'}${isInstalled ? ' again' : ''}`;
  return (
    <section aria-label="This mod" aria-busy={!value}>
      <div class="card install-plan">
        <div class="toolbar">
          <b class="gap">
            {value ? describeStanding(isInstalled, outcome) : 'Working out the plan…'}
          </b>
          <Button
            isMain={!isInstalled || outcome.files.length > 0}
            aria-busy={isBusy}
            disabled={lack !== null && !choices.force}
            onClick={install}
          >
            {verb}
          </Button>
        </div>
        {unsaved > 0 && (
          <p class="quiet">
            What is shown here includes the unsaved changes to {counted(unsaved, 'file')}.
          </p>
        )}
        {fault && <Warning>{sentence(fault)}</Warning>}
        {lack !== null && (
          <>
            <Warning>{sentence(lack)}.</Warning>
            <Checkbox isOn={choices.force} onChange={setFlag('force')}>
              Install it even though something is missing
            </Checkbox>
          </>
        )}
        {replacing}
        <Outcome outcome={{ ...outcome, notes }} isDone={false} />
      </div>
      <h2>What this mod changes</h2>
      <Comparison groups={groups} />
    </section>
  );
}

/** It takes the focus, since the button that was pressed may be gone, or far down the page. */
function DoneNotice({ done }: { done: Done }): VNode {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => card.current?.focus(), [done]);
  return (
    <div ref={card} class="card install-plan done" role="status" tabIndex={-1}>
      <b>
        {done.verb} {done.outcome.mods.join(', ')}.
      </b>
      <Outcome outcome={done.outcome} isDone />
    </div>
  );
}

function GameView({ setting: { id, game, mod }, query }: TabProps): VNode {
  const [done, setDone] = useState<Done>();
  const gameVersion = useGameVersion(() => setDone(undefined));
  const { value, error } = useLoaded(gameVersion, () =>
    postJson<InstalledMods>('/api/game/installed', { id }),
  );
  const installed = useLastGood(value);
  return (
    <article class="page install">
      <header class="heading">
        <h1>{mod ? `Install ${baseName(mod)}` : 'Mods in this game'}</h1>
        <p>
          The game is in <code>{game}</code>
        </p>
      </header>
      {done && <DoneNotice done={done} />}
      {error && <Warning>The game cannot be read. {sentence(error)}</Warning>}
      {!installed && !error && <p class="quiet">Reading the game…</p>}
      {installed && !error && (
        <>
          {mod && (
            <ModPlan
              {...{ id, gameVersion, installed }}
              choices={choicesIn(query)}
              toldNotes={done?.outcome.notes ?? []}
              onInstalled={(outcome) => setDone({ verb: 'Installed', outcome })}
            />
          )}
          <Installed
            {...{ id, installed }}
            isOpen={!mod}
            onUninstalled={(outcome) => setDone({ verb: 'Uninstalled', outcome })}
          />
        </>
      )}
      {!mod && (
        <p class="quiet install-hint">
          To install a mod, run{' '}
          <code>whirlkart studio MOD --base {quotedForShell(game ?? '')}</code>
        </p>
      )}
    </article>
  );
}

export function InstallTab(props: TabProps): VNode {
  const { game, mod } = props.setting;
  if (game !== null) return <GameView {...props} />;
  return (
    <article class="page">
      <EmptyState title="Which game is this mod for?">
        Start the studio again with the folder that holds TotalA.exe in place of GAME:
        <br />
        <code>whirlkart studio {quotedForShell(mod ?? '')} --base GAME</code>
        <br />
        Or run <code>whirlkart ctx here</code> in that folder first, and it is remembered.
      </EmptyState>
    </article>
  );
}
