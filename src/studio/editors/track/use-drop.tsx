// Models that are dropped on the track editor, which may be levels or props.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Warning } from '../parts/notice.tsx';
import { useAction } from '../parts/use-action.ts';
import { type BakedModel, bakeModels } from '../workspace/meshes.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { isLike, LevelImport } from './level/level-import.ts';
import type { LevelState } from './level/use-level.ts';

type Changing = Pick<LevelState, 'importer'> & Partial<Pick<LevelState, 'pending'>>;

export interface ModelDrop {
  /** Imports maps and lap timers' logs. */
  asCircuits(files: readonly File[]): void;
  /** Makes a new track of each model. */
  asLevels(files: readonly File[]): void;
  /** Makes the model the open track's level. */
  asChange(files: readonly File[], level: Changing): void;
  /** Asks what the model is, unless it is plainly the open track's level. */
  asAnything(files: readonly File[], offer: Offer): void;
  readonly dialog: VNode | undefined;
}

interface Offer {
  readonly level: LevelState | undefined;
  onProps(models: readonly BakedModel[]): void;
}

function changeLevel({ importer, pending }: Changing, model: BakedModel): void {
  void importer.run('Import the level again', model, pending);
}

export function useModelDrop(asCircuits: ModelDrop['asCircuits']): ModelDrop {
  const workspace = useWorkspace();
  const { isBusy, fault, run } = useAction();
  /** The title of the dialog that shows the work, unless it has been closed. */
  const [step, setStep] = useState<string>();
  const [asked, ask] = useState<Offer & { models: readonly BakedModel[] }>();
  const start = (work: () => Promise<unknown>): void => {
    setStep('Reading the model…');
    ask(undefined);
    void run(work);
  };
  const addLevels = async (models: readonly BakedModel[]): Promise<void> => {
    setStep((shown) => shown && 'Looking for a course…');
    for (const model of models) await LevelImport.add(workspace, model);
  };
  const answer = (choice: () => void) => (): void => {
    ask(undefined);
    choice();
  };
  const level = asked?.level;
  const question = asked && (
    <Modal key="question" title={`What is ${asked.models[0].name}?`} onClose={() => ask(undefined)}>
      <div class="toolbar">
        <Button onClick={() => start(() => addLevels(asked.models))}>
          A level, for a new track
        </Button>
        <Button onClick={answer(() => asked.onProps(asked.models))}>A prop, for this track</Button>
        {level && (
          <Button onClick={answer(() => changeLevel(level, asked.models[0]))}>
            This track’s level, changed
          </Button>
        )}
      </div>
    </Modal>
  );
  const progress = step && (isBusy || fault !== undefined) && (
    <Modal
      key="progress"
      title={fault ? 'It cannot be imported' : step}
      onClose={() => setStep(undefined)}
    >
      {fault ? <Warning>{sentence(fault)}</Warning> : <progress aria-label="Reading" />}
    </Modal>
  );
  return {
    asCircuits,
    dialog: question || progress || undefined,
    asLevels: (files) => start(async () => addLevels(await bakeModels(files))),
    asChange: (files, state) => start(async () => changeLevel(state, (await bakeModels(files))[0])),
    asAnything: (files, offer) =>
      start(async () => {
        const models = await bakeModels(files);
        if (offer.level && models.length === 1 && isLike(offer.level.mesh, models[0].mesh))
          changeLevel(offer.level, models[0]);
        else ask({ ...offer, models });
      }),
  };
}
