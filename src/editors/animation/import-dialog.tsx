import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ModelImportAnswer, ModelImportRequest } from '../../mods/index.ts';
import { Form } from '../form/form.tsx';
import { Button, Modal, Row, Select } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { useSettled } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import { linkTo, openAddress } from '../shell/address.ts';
import { postJson, useLoaded } from '../shell/requests.ts';
import { fromBase64, readDropped, toBase64 } from '../workspace/bytes.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';

type Choices = Omit<ModelImportRequest, 'files'>;

const MOST_BYTES = 100_000_000;
const NUMBER = { type: 'number' } as const;
const CHOICES = {
  type: 'object',
  properties: {
    as: { type: 'string', enum: ['driver', 'kart'] },
    id: { type: 'string' },
    facing: { type: 'string', enum: ['+z', '-z', '+x', '-x', '+y', '-y'] },
    scale: NUMBER,
    seat: { type: 'array', items: NUMBER, minItems: 3, maxItems: 3 },
  },
} satisfies Parameters<typeof Form>[0]['schema'];

/** A list to pick from for each slot or bone that was not found, or that has been picked for. */
function Gaps({
  answer,
  choices,
  onChange,
}: {
  answer: ModelImportAnswer;
  choices: Choices;
  onChange(next: Choices): void;
}): VNode {
  const pickers = (
    table: 'clips' | 'bones',
    key: 'slot' | 'bone',
    names: readonly string[],
  ): VNode[] => {
    const missing = answer.findings.flatMap(
      (finding) => (finding.severity === 'error' && finding[key]) || [],
    );
    const bound =
      table === 'clips' && answer.kind === 'driver'
        ? Object.keys(answer.clips).filter((slot) => names.includes(answer.clips[slot]))
        : [];
    return [...new Set([...missing, ...Object.keys(choices[table] ?? {}), ...bound])]
      .sort()
      .map((name) => (
        <Row key={name} label={name}>
          <Select
            label={`${key} ${name}`}
            value={
              choices[table]?.[name] ?? (table === 'clips' ? answer.clips[name] : undefined) ?? ''
            }
            options={[['', `Pick a ${key === 'slot' ? 'clip' : 'node'}…`], ...names]}
            onPick={(picked) =>
              picked && onChange({ ...choices, [table]: { ...choices[table], [name]: picked } })
            }
          />
        </Row>
      ));
  };
  return (
    <div class="form">
      {pickers('clips', 'slot', answer.clipNames)}
      {pickers('bones', 'bone', answer.nodeNames)}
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
  const [choices, setChoices] = useState<Choices>({});
  const asked = useSettled(choices, 400);
  const { value, error } = useLoaded(asked, async () => {
    const read = async (file: File): Promise<ModelImportRequest['files'][number]> => ({
      path: file.name,
      data: toBase64(await readDropped(file, MOST_BYTES)),
    });
    await workspace.keep();
    const answer = await postJson<ModelImportAnswer>('/api/mod/import', {
      ...asked,
      files: await Promise.all(files.map(read)),
    });
    // What is replaced has to be at hand, for an undo.
    for (const { path } of answer.files) await workspace.load(workspace.spell(path));
    return answer;
  });
  const answer = useLastGood(value);
  const isBusy = asked !== choices || !(value ?? error);
  const replaced = value?.files.find(
    ({ path }) => /\.glb$/i.test(path) && workspace.read(workspace.spell(path)),
  );
  const add = ({ id, files: made }: ModelImportAnswer): void => {
    openAddress(linkTo('animation', id));
    workspace.change(
      `Import ${id}`,
      made.map(({ path, data }) => [workspace.spell(path), fromBase64(data)]),
    );
    onClose();
  };
  return (
    <Modal
      title={`Import ${(files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0]).name}`}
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
          {answer?.findings
            .filter(({ severity }) => severity === 'error')
            .map(({ message }) => (
              <p key={message} class="error">
                {sentence(message)}
              </p>
            ))}
          {answer?.notes.map(({ kind, topic, message }) => (
            <p key={topic + message} class={kind === 'warning' ? 'warning' : ''}>
              <small>{kind}</small> <b>{topic}:</b> {message}
            </p>
          ))}
        </div>
        <div class="form">
          <Form schema={CHOICES} value={choices} onChange={(next) => setChoices(next as Choices)} />
          {answer && <Gaps {...{ answer, choices }} onChange={setChoices} />}
        </div>
      </div>
    </Modal>
  );
}
