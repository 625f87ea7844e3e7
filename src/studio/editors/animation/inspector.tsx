import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ANY_STATE, type Generated, type Template } from '../../../kit/anim/index.ts';
import { Form, type Hints } from '../form/form.tsx';
import { schemaAt } from '../form/schema.ts';
import { Button, Row, Select } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { useDeleteKey } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';
import type { Chosen } from './graph.tsx';
import {
  isNameTaken,
  type LayerFile,
  removeState,
  replaceState,
  type StateFile,
  sourcesOf,
  type TransitionFile,
} from './graph-edits.ts';
import { bind, filesWith, type OpenModel } from './models.ts';

const [AUTOMATIC, NOTHING] = ['', '\0'];

interface InspectorProps {
  /** The template as the file has it, without defaults. */
  readonly template: Template;
  readonly layerIndex: number;
  readonly chosen: Chosen | undefined;
  choose(chosen: Chosen | undefined): void;
  edit(label: string, change: (draft: Template) => unknown): void;
}

function hintsFor(
  { slots = {}, parameters = {}, masks = {}, bones = {} }: Template,
  layer: LayerFile,
): Hints {
  const states = layer.states.map(({ name }) => name);
  const [slotNames, parameterNames, boneNames] = [slots, parameters, bones].map((table) =>
    Object.keys(table),
  );
  return {
    hidden: ['states', 'transitions'],
    choices: {
      ...{
        clip: slotNames,
        fallback: slotNames,
        parameter: parameterNames,
        weight: parameterNames,
        speed: parameterNames,
      },
      ...{
        mask: Object.keys(masks),
        include: boneNames,
        exclude: boneNames,
        to: states,
        from: [...states, ANY_STATE],
      },
    },
    initialValues: {
      when: { parameter: parameterNames[0] },
      blend: { parameter: parameterNames[0], points: [{ at: 0 }, { at: 1, clip: slotNames[0] }] },
    },
  };
}

function describe({ to, when = [], afterPasses }: TransitionFile): string {
  const conditions = when.map(({ parameter, is }) =>
    is === false ? `not ${parameter}` : parameter,
  );
  return `→ ${to}: ${[...conditions, ...(afterPasses ? ['at its end'] : [])].join(', ') || 'at once'}`;
}

export function GraphInspector({
  template,
  layerIndex,
  chosen,
  choose,
  edit,
}: InspectorProps): VNode {
  const layer = template.layers[layerIndex];
  const hints = hintsFor(template, layer);
  const editLayer = (label: string, change: (draft: LayerFile) => unknown): void =>
    edit(label, (draft) => change(draft.layers[layerIndex]));
  const isState = chosen?.kind === 'state';
  const remove =
    chosen && !(isState && layer.states.length === 1)
      ? (): void => {
          editLayer(`Delete a ${chosen.kind}`, (draft) =>
            isState ? removeState(draft, chosen.index) : draft.transitions?.splice(chosen.index, 1),
          );
          choose(undefined);
        }
      : undefined;
  useDeleteKey(remove);
  const [clash, setClash] = useState<{ name: string; at: Chosen }>();
  if (!chosen) {
    const table = (name: 'masks' | 'parameters' | 'slots', title: string): VNode => (
      <details>
        <summary>{title}</summary>
        <Form
          name={name}
          schema={schemaAt('template', name)}
          value={template[name]}
          hints={hints}
          onChange={(value, key) =>
            edit(`Change ${key}`, (draft) => Object.assign(draft, { [name]: value }))
          }
        />
      </details>
    );
    return (
      <>
        <h2>
          Layer
          {template.layers.length > 1 && (
            <Button
              onClick={() => edit('Delete a layer', ({ layers }) => layers.splice(layerIndex, 1))}
            >
              Delete
            </Button>
          )}
        </h2>
        <Form
          key={layerIndex}
          schema={schemaAt('template', 'layers', '[]')}
          value={layer}
          hints={hints}
          onChange={(value, key) =>
            edit(`Change ${key}`, ({ layers }) => layers.splice(layerIndex, 1, value as LayerFile))
          }
        />
        {table('masks', 'Masks')}
        {table('parameters', 'Parameters')}
        {table('slots', 'Slots for clips')}
      </>
    );
  }
  const list = isState ? 'states' : 'transitions';
  const write = (value: unknown, key: string): void => {
    const { name } = value as StateFile;
    setClash(isState && isNameTaken(layer, chosen.index, name) ? { name, at: chosen } : undefined);
    editLayer(`Change ${key}`, (draft) =>
      isState
        ? replaceState(draft, chosen.index, value as StateFile)
        : draft.transitions?.splice(chosen.index, 1, value as TransitionFile),
    );
  };
  const leads = (transition: TransitionFile): boolean =>
    isState &&
    sourcesOf(transition).some(
      (name) => name === ANY_STATE || name === layer.states[chosen.index].name,
    );
  return (
    <>
      <h2>
        {isState ? 'State' : 'Transition'}
        <span class="toolbar">
          {remove && <Button onClick={remove}>Delete</Button>}
          <Button onClick={() => choose(undefined)}>Done</Button>
        </span>
      </h2>
      {clash?.at === chosen && (
        <Warning>Another state is called {clash.name}, so this one keeps its name.</Warning>
      )}
      <Form
        key={JSON.stringify([layerIndex, chosen])}
        schema={schemaAt('template', 'layers', '[]', list, '[]')}
        value={layer[list]?.[chosen.index]}
        hints={hints}
        onChange={write}
      />
      {layer.transitions?.map(
        (transition, index) =>
          leads(transition) && (
            <Button key={index} onClick={() => choose({ kind: 'transition', index })}>
              {describe(transition)}
            </Button>
          ),
      )}
    </>
  );
}

/** Which of the model's clips and nodes fill the template's slots and bones. */
export function Mapping({
  model,
  template,
  generated,
}: {
  model: OpenModel;
  template: Template;
  generated: Generated;
}): VNode {
  const workspace = useWorkspace();
  const { overrides } = model.controller;
  const rows = (
    table: 'clips' | 'bones',
    wanted: object,
    found: Readonly<Record<string, string>>,
    names: readonly string[],
  ): VNode[] =>
    Object.keys(wanted).map((name) => {
      const pick = (picked: string): void => {
        const { [name]: _, ...others } = overrides[table];
        const chosen =
          picked === AUTOMATIC ? others : { ...others, [name]: picked === NOTHING ? null : picked };
        const { controller } = bind(model, template, { ...overrides, [table]: chosen });
        workspace.change(`Map ${name}`, filesWith(workspace, model, { controller }));
      };
      const isChosen = Object.hasOwn(overrides[table], name);
      const automatic = isChosen ? 'Automatic' : `${found[name] ?? 'Not found'} (automatic)`;
      return (
        <Row key={name} label={name}>
          <Select
            label={`Map ${name}`}
            value={isChosen ? (overrides[table][name] ?? NOTHING) : AUTOMATIC}
            options={[[AUTOMATIC, automatic], [NOTHING, 'Nothing'], ...new Set(names)]}
            onPick={pick}
          />
        </Row>
      );
    });
  const { clips, nodes } = model.description;
  return (
    <div class="mapping">
      {generated.findings
        .filter(({ severity }) => severity === 'error')
        .map(({ message }) => (
          <p key={message} class="error">
            {sentence(message)}
          </p>
        ))}
      <div class="form">
        {rows(
          'clips',
          template.slots,
          generated.clips,
          clips.map(({ name }) => name),
        )}
      </div>
      <div class="form">
        {rows(
          'bones',
          template.bones,
          generated.controller.bones,
          nodes.map(({ name }) => name).filter(Boolean),
        )}
      </div>
    </div>
  );
}
