// The inspector's page for a prop, a row, a mover, an area, a zone, a spawn or the bounds.
import type { VNode } from 'preact';
import { vector } from '../../../../base/math/index.ts';
import { contactOf, isPropName, type TrackFile } from '../../../../game/track/index.ts';
import { Form, type Hints } from '../../form/form.tsx';
import { propertiesOf, schemaAt } from '../../form/schema.ts';
import { Button } from '../../parts/controls.tsx';
import { useDeleteKey } from '../../parts/gestures.ts';
import type { Editing } from '../editing.ts';
import { positionOf, replaceContents } from '../shaping.ts';
import type { Figure } from './grips.ts';
import { type ModelShelf, modelOptions } from './models.tsx';
import {
  canBreakTrack,
  hasSpareCorner,
  nounOf,
  removeCorner,
  removeThing,
  type ThingFile,
  type ThingSelection,
  thingIn,
  titleOf,
} from './things.ts';
import { usualMotion } from './world-tools.ts';

export const PATH_TOOL = 'Add a point';

const CONTACTS = [
  ['solid', 'Solid'],
  ['none', 'Not solid'],
  ['scatters', 'Scatters when hit'],
] as const;
const EFFECTS = [
  ['push', 'Pushes karts'],
  ['hit', 'Spins karts out'],
  ['carry', 'Carries karts'],
  ['none', 'Is only seen'],
] as const;
const COPY_METRES = 4;

interface ThingFormProps extends Editing {
  readonly at: ThingSelection;
  readonly figure: Figure | undefined;
  readonly models: ModelShelf;
}

function hintsFor({ file, at, figure, models }: ThingFormProps): Hints {
  const { model, turnDegrees }: Partial<ThingFile<'movers'>> = Object(thingIn(file, at));
  const hidden = [
    ...(at.kind === 'movers' ? [] : ['kind']),
    ...(at.kind === 'movers' && !model ? ['model', 'scale'] : []),
    ...(file.kind === 'arena' ? ['fromMetres', 'toMetres'] : []),
  ];
  return {
    hidden: [...hidden, 'node', 'mirrored', 'outline', 'points'],
    choices: { model: modelOptions(models), contact: CONTACTS, effect: EFFECTS },
    initialValues: {
      path: usualMotion('path', figure?.pin.place ?? vector(), turnDegrees),
      ...{ swing: { kind: 'swing' }, spin: { kind: 'spin' }, array: [0, -1, 0] },
    },
  };
}

/** An empty field shows what applies, also where that depends on the model. */
function schemaFor({ file, built, at }: ThingFormProps): ReturnType<typeof schemaAt> {
  if (at.kind === 'bounds') return schemaAt('track', 'bounds');
  const schema = schemaAt('track', at.kind, '[]');
  const withDefault = (key: string, usual: unknown): typeof schema => ({
    ...schema,
    properties: { ...schema.properties, [key]: { ...propertiesOf(schema)[key], default: usual } },
  });
  if (at.kind === 'movers')
    return withDefault('seconds', built.track.world.movers.at(at.index)?.roundSeconds);
  if (at.kind !== 'props' && at.kind !== 'propRows') return schema;
  const { model } = thingIn(file, at) as ThingFile<'props'>;
  return withDefault('contact', contactOf({ model }));
}

/** The place of the selected corner, for those who would rather type it than drag it. */
function CornerForm({ at, figure, edit, select }: ThingFormProps): VNode | null {
  const corners = figure?.corners?.filter(({ isNew }) => !isNew) ?? [];
  if (corners.length === 0) return null;
  const order = corners.findIndex(({ index }) => index === at.corner);
  const corner = corners[order];
  const next = corners.find(({ index }) => index > (at.corner ?? -1)) ?? corners[0];
  const gap = figure?.corners?.find(({ isNew, index }) => isNew && index === (at.corner ?? 0) + 1);
  const split = (): void => {
    if (gap && edit('Add a corner', (draft) => gap.move?.(draft, gap.place), true))
      select({ ...at, corner: gap.index });
  };
  return (
    <>
      <div class="toolbar">
        <Button onClick={() => select({ ...at, corner: next.index })}>Next corner</Button>
        {corner && gap && <Button onClick={split}>Add a corner</Button>}
      </div>
      {corner && (
        <Form
          key={order}
          schema={{
            type: 'object',
            required: ['corner'],
            properties: { corner: schemaAt('track', 'spawns', '[]', 'position') },
          }}
          value={{ corner: positionOf(corner.place) }}
          onChange={(value) =>
            edit('Move a corner', (draft) => corner.move?.(draft, vector(...Object(value).corner)))
          }
        />
      )}
    </>
  );
}

export function ThingForm(props: ThingFormProps): VNode {
  const { file, at, figure, models, tool, edit, select, setTool } = props;
  const [thing, noun] = [thingIn(file, at) as object, nounOf(file, at)];
  const isCorner = hasSpareCorner(file, at);
  const remove = (): void => {
    const isGone = edit(
      `Delete the ${isCorner ? 'corner' : noun}`,
      (draft) => (isCorner ? removeCorner : removeThing)(draft, at),
      canBreakTrack(at.kind),
    );
    if (isGone) select(isCorner ? { ...at, corner: undefined } : undefined);
  };
  useDeleteKey(remove);
  const { kind } = at;
  const pin = figure?.pin;
  const copy = (): void => {
    if (kind === 'bounds' || !pin) return;
    const index = file[kind]?.length ?? 0;
    const change = (draft: TrackFile): void => {
      const moved = structuredClone(draft);
      pin.move?.(moved, { ...pin.place, x: pin.place.x + COPY_METRES });
      const { node: _, ...twin } = Object(thingIn(moved, at));
      draft[kind]?.push(twin);
    };
    if (edit(`Copy the ${noun}`, change, canBreakTrack(kind))) select({ kind, index });
  };
  const change = (value: unknown, key: string): void => {
    const { model = '', name, ...rest }: Partial<ThingFile<'movers'>> = Object(value);
    // A mesh is known by the name of what uses it, so that name must not pass to another model.
    const ownName = isPropName(model) ? undefined : models.names.get(model);
    const wasNamedByModel = name === models.names.get(Object(thing).model);
    const newName = wasNamedByModel || !name ? ownName : name;
    const changed = key === 'model' ? { ...(newName && { name: newName }), model, ...rest } : value;
    const isChoice = key === 'motion' || key === 'model';
    edit(`Change ${key}`, (draft) => replaceContents(thingIn(draft, at) ?? {}, changed), isChoice);
  };
  return (
    <>
      <h2>
        <span class="name-of-thing">{titleOf(file, at)}</span>
        <span class="toolbar">
          {pin?.move && <Button onClick={copy}>Copy</Button>}
          <Button onClick={remove}>{isCorner ? 'Delete corner' : 'Delete'}</Button>
          <Button onClick={() => select(undefined)}>Done</Button>
        </span>
      </h2>
      <Form
        key={`${kind} ${at.index}`}
        schema={schemaFor(props)}
        value={thing}
        hints={hintsFor(props)}
        onChange={change}
      />
      {Object(thing).motion?.kind === 'path' && (
        <Button
          aria-pressed={tool === PATH_TOOL}
          onClick={() => setTool(tool === PATH_TOOL ? undefined : PATH_TOOL)}
        >
          {PATH_TOOL}
        </Button>
      )}
      {kind !== 'propRows' && kind !== 'bounds' && <CornerForm {...props} />}
    </>
  );
}
