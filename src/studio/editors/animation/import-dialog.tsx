import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import {
  MODEL_FILE_NAME,
  type ModelChoices,
  type ModelImportAnswer,
  type ModelImportOutcome,
  type ModelImportQuestion,
} from '../../../game/content/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { useDebounced } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import { linkTo, openAddress } from '../shell/address.ts';
import { postJson, useLoaded } from '../shell/requests.ts';
import { fromBase64, readModelFiles } from '../workspace/bytes.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { ImportChoices } from './import-choices.tsx';

function Question({
  question: { needs, cause },
  onAnswer,
}: {
  question: ModelImportQuestion;
  onAnswer(choice: ModelChoices): void;
}): VNode {
  if (needs.includes('as'))
    return (
      <div class="import-question">
        <h3>Is this a kart or a driver?</h3>
        <p>Its shape does not make that plain.</p>
        <div class="toolbar">
          <Button onClick={() => onAnswer({ as: 'kart' })}>A kart</Button>
          <Button onClick={() => onAnswer({ as: 'driver' })}>A driver</Button>
        </div>
      </div>
    );
  return (
    <div class="import-question">
      <Warning>{sentence(cause)}</Warning>
      <div class="toolbar">
        <Button onClick={() => onAnswer({ force: true })}>Replace it</Button>
        {needs.includes('id') && <span>or give your model another id.</span>}
      </div>
    </div>
  );
}

export function ImportDialog({
  files,
  onClose,
}: {
  files: readonly File[];
  onClose(): void;
}): VNode {
  const workspace = useWorkspace();
  const [choices, setChoices] = useState<ModelChoices>({});
  const asked = useDebounced(choices, 400);
  const reading = useMemo(() => readModelFiles(files), [files]);
  const { value: answer, error } = useLoaded(asked, async () => {
    const request = { ...asked, files: await reading };
    await workspace.sync();
    const given = await postJson<ModelImportAnswer>('/api/mod/import', request);
    // The files that will be replaced are loaded first, so that the import can be undone.
    for (const { path } of 'files' in given ? given.files : [])
      await workspace.load(workspace.withModCase(path));
    return given;
  });
  const question = answer && 'needs' in answer ? answer : undefined;
  const value = answer && 'files' in answer ? answer : undefined;
  const outcome = useLastGood(value);
  const shown = question ? undefined : outcome;
  // Permission to replace one model does not extend to another.
  const choose = (next: ModelChoices): void =>
    setChoices(next.id === choices.id ? next : { ...next, force: false });
  const isBusy = asked !== choices || !(answer ?? error);
  const replaced = value?.files.find(
    ({ path }) => /\.glb$/i.test(path) && workspace.read(workspace.withModCase(path)),
  );
  const add = ({ id, files: made }: ModelImportOutcome): void => {
    openAddress(linkTo('animation', id));
    workspace.change(
      `Import ${id}`,
      made.map(({ path, data }) => [workspace.withModCase(path), fromBase64(data)]),
    );
    onClose();
  };
  return (
    <Modal
      title={`Import ${(files.find(({ name }) => MODEL_FILE_NAME.test(name)) ?? files[0]).name}`}
      look="import"
      onClose={onClose}
    >
      <div class="toolbar">
        <Button isMain disabled={isBusy || !value?.ok} onClick={() => value && add(value)}>
          {replaced ? 'Replace in my mod' : 'Add to my mod'}
        </Button>
        <span role="status">
          {isBusy
            ? 'Reading…'
            : value &&
              (value.ok
                ? `It fits as the ${value.kind} “${value.id}”.`
                : `It does not fit as a ${value.kind} yet.`)}
        </span>
      </div>
      {replaced && (
        <Warning>
          This replaces {replaced.path}, with any keys that you have changed in its clips. To keep
          both, give it another id.
        </Warning>
      )}
      {error && <Warning>{sentence(error)}</Warning>}
      <div class="import-columns">
        <div data-testid="import-report">
          {question && (
            <Question
              question={question}
              onAnswer={(choice) => setChoices({ ...choices, ...choice })}
            />
          )}
          {shown?.findings
            .filter(({ severity }) => severity === 'error')
            .map(({ message }) => (
              <p key={message} class="error">
                {sentence(message)}
              </p>
            ))}
          {shown?.notes.map(({ kind, topic, message }) => (
            <p key={topic + message} class={kind === 'warning' ? 'warning' : ''}>
              <small>{kind}</small> <b>{topic}:</b> {message}
            </p>
          ))}
        </div>
        <ImportChoices {...{ outcome, choices }} onChange={choose} />
      </div>
    </Modal>
  );
}
