// The flags of `anim import`, as a form.
import type { VNode } from 'preact';
import type { JsonSchema, ModelChoices, ModelImportOutcome } from '../../../game/content/index.ts';
import { Form } from '../form/form.tsx';
import { Row, Select } from '../parts/controls.tsx';

const AXIS: JsonSchema = { type: 'string', enum: ['+z', '-z', '+x', '-x', '+y', '-y'] };
const FIELDS = {
  as: { type: 'string', enum: ['driver', 'kart'] },
  id: { type: 'string' },
  name: { type: 'string' },
  facing: AXIS,
  up: AXIS,
  scale: { type: 'number' },
  seat: {
    type: 'array',
    items: { type: 'number', minimum: -10, maximum: 10 },
    minItems: 3,
    maxItems: 3,
  },
  triangles: { type: 'integer', minimum: 100, maximum: 2_000_000 },
  addedWheels: { type: 'boolean', default: true },
  keep: { type: 'array', items: { type: 'string' } },
} satisfies Record<Exclude<keyof ModelChoices, 'clips' | 'bones' | 'force'>, JsonSchema>;
/** Stands for `null` in a list of names. No name holds this character. */
const NONE = '\0';

interface Props {
  readonly outcome: ModelImportOutcome | undefined;
  readonly choices: ModelChoices;
  onChange(next: ModelChoices): void;
}

/** What `--map` chooses: a clip for each slot, or a node for each bone. */
function Picks({
  table,
  outcome,
  choices,
  onChange,
}: Props & { table: 'clips' | 'bones'; outcome: ModelImportOutcome }): VNode {
  const [key, noun, places, names] =
    table === 'clips'
      ? (['slot', 'clip', outcome.slots, outcome.clipNames] as const)
      : (['bone', 'node', outcome.bones, outcome.nodeNames] as const);
  const picked = choices[table] ?? {};
  const found = (place: string): string =>
    table === 'clips' && names.includes(outcome.clips[place]) ? outcome.clips[place] : '';
  const isMissing = (place: string): boolean =>
    outcome.findings.some((finding) => finding.severity === 'error' && finding[key] === place);
  // A slot that is mapped to its own name is made, unless the model has a clip of that name.
  const canBeMade = (place: string): boolean =>
    table === 'clips' && place !== 'seated' && !names.some((name) => name.toLowerCase() === place);
  const pick = (place: string, name: string): void => {
    const { [place]: _, ...others } = picked;
    onChange({
      ...choices,
      [table]: name ? { ...others, [place]: name === NONE ? null : name } : others,
    });
  };
  const row = (place: string): VNode => (
    <Row key={place} label={place.replaceAll('_', ' ')}>
      <Select
        label={`${key} ${place}`}
        value={picked[place] === null ? NONE : (picked[place] ?? found(place))}
        options={[
          ['', isMissing(place) ? `Pick a ${noun}…` : 'Automatic'],
          [NONE, 'None'],
          ...(canBeMade(place) ? [[place, 'Made from its bones'] as const] : []),
          ...new Set(names),
        ]}
        onPick={(name) => pick(place, name)}
      />
    </Row>
  );
  const isShown = (place: string): boolean => isMissing(place) || found(place) !== '';
  const others = places.filter((place) => !isShown(place));
  return (
    <>
      {places.filter(isShown).toSorted().map(row)}
      {others.length > 0 && (
        <details>
          <summary>{table === 'clips' ? 'Other clips' : 'Nodes'}</summary>
          <div class="form">{others.map(row)}</div>
        </details>
      )}
    </>
  );
}

export function ImportChoices(props: Props): VNode {
  const { outcome, choices, onChange } = props;
  const hints = {
    hidden: [
      ...(outcome?.kind === 'driver' ? ['addedWheels'] : []),
      ...(outcome?.nodeNames.length ? [] : ['keep']),
    ],
    choices: { keep: [...new Set(outcome?.nodeNames)] },
  };
  // The nodes that were picked for a kart mean nothing to a driver.
  const change = (next: unknown, key: string): void =>
    onChange({ ...(next as ModelChoices), ...(key === 'as' && { clips: {}, bones: {} }) });
  return (
    <div class="form">
      <Form
        schema={{ type: 'object', properties: FIELDS }}
        value={choices}
        hints={hints}
        onChange={change}
      />
      {outcome && <Picks {...props} outcome={outcome} table="clips" />}
      {outcome && <Picks {...props} outcome={outcome} table="bones" />}
    </div>
  );
}
