// Forms that are made from a format's own schema, so every key can be edited, within its range.
import './form.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { JsonSchema } from '../../../game/content/index.ts';
import { Button, Row, Select } from '../parts/controls.tsx';
import { NumberInput, TextInput } from './inputs.tsx';
import {
  fits,
  fixedLength,
  formsOf,
  initialValueOf,
  isColour,
  itemOf,
  labelOf,
  propertiesOf,
  tagOf,
  withKey,
} from './schema.ts';

type Options = readonly (string | readonly [string, string])[];

/** Adjustments to a form. Each applies to a key of that name at any depth. */
export interface Hints {
  readonly hidden?: readonly string[];
  /** Keys that are hidden until they have a value, or until "More" is pressed. */
  readonly folded?: readonly string[];
  /** The values that a key is limited to. */
  readonly choices?: Readonly<Record<string, Options>>;
  /** Values to suggest for a key. */
  readonly suggestions?: Readonly<Record<string, readonly string[]>>;
  /** The value of a new entry in a list, or of a union's variant, by its tag. */
  readonly initialValues?: Readonly<Record<string, unknown>>;
}

export interface FormProps {
  readonly schema: JsonSchema;
  readonly value: unknown;
  readonly hints?: Hints;
  /** `key` is the innermost one that changed. */
  onChange(value: unknown, key: string): void;
}

interface FieldProps extends FormProps {
  readonly name: string;
  readonly label: string;
  readonly isOptional: boolean;
}

const ofType = <Value,>(value: unknown, type: string): Value | undefined =>
  (typeof value === type ? value : undefined) as Value | undefined;

function initialValueFor(schema: JsonSchema, name: string, hints: Hints | undefined): unknown {
  const [choice] = [hints?.choices?.[name]?.[0]].flat();
  return (
    hints?.initialValues?.[name] ??
    (schema.type === 'string' ? choice : undefined) ??
    initialValueOf(schema)
  );
}

function Scalar({ schema, value, name, label, hints, isOptional, onChange }: FieldProps): VNode {
  // Emptying a box that must have a value leaves the one that it had.
  const set = (next: unknown): void => onChange(isOptional ? next : (next ?? value), name);
  const usual = schema.default;
  if (schema.type === 'boolean') {
    const checked = Boolean(value ?? usual);
    return (
      <input type="checkbox" aria-label={label} checked={checked} onChange={() => set(!checked)} />
    );
  }
  if (schema.type !== 'string')
    return (
      <NumberInput
        {...{ schema, label }}
        hasSlider
        value={ofType(value, 'number')}
        usual={ofType(usual, 'number')}
        onChange={set}
      />
    );
  const text = ofType<string>(value, 'string');
  const options = hints?.choices?.[name] ?? schema.enum?.map(String);
  if (options) {
    const none: Options = isOptional && usual === undefined ? [['', '–']] : [];
    return (
      <Select
        label={label}
        value={String(text ?? usual ?? '')}
        options={[...none, ...options]}
        onPick={(picked) => set(picked || undefined)}
      />
    );
  }
  if (isColour(schema))
    return (
      <input
        type="color"
        aria-label={label}
        value={String(text ?? usual ?? '#ffffff')}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
    );
  return (
    <TextInput
      label={label}
      value={text}
      usual={ofType(usual, 'string')}
      suggestions={hints?.suggestions?.[name]}
      onChange={set}
    />
  );
}

function List(props: FieldProps): VNode {
  const { schema, name, label, hints, isOptional, onChange } = props;
  const item = itemOf(schema);
  const length = fixedLength(schema);
  const given = props.value ?? schema.default ?? Array(length ?? 0).fill(undefined);
  const entries = Array.isArray(given) ? given : [given];
  const set = (next: unknown[], key = name): void =>
    onChange(next.length === 0 && isOptional ? undefined : next, key);
  if (length) {
    const part = (entry: unknown, index: number): VNode => (
      <NumberInput
        key={index}
        schema={item}
        label={`${label} ${'xyzw'[index]}`}
        value={ofType(entry, 'number')}
        usual={0}
        onChange={(number) => {
          const parts = entries.with(index, number).map((each) => each ?? 0);
          // The list is removed only with its last number, so that emptying one box leaves the
          // others.
          const isGone = number === undefined && isOptional && !parts.some(Boolean);
          set(isGone && schema.default === undefined ? [] : parts);
        }}
      />
    );
    return <>{entries.map(part)}</>;
  }
  const isNested = item.type === 'object' || formsOf(item) !== undefined;
  const add = (): void => set([...entries, initialValueFor(item, name, hints)]);
  return (
    <div class={isNested ? 'entries-nested' : 'entries-plain'}>
      {entries.map((entry, index) => (
        <div key={index}>
          <Field
            {...props}
            schema={item}
            value={entry}
            isOptional={false}
            label={`${label} ${index + 1}`}
            onChange={(next, key) => set(entries.with(index, next), key)}
          />
          <button
            type="button"
            class="remove"
            aria-label={`Remove ${label} ${index + 1}`}
            onClick={() => set(entries.toSpliced(index, 1))}
          >
            ×
          </button>
        </div>
      ))}
      {entries.length < (schema.maxItems ?? Infinity) && (
        <Button aria-label={`Add to ${label}`} onClick={add}>
          +
        </Button>
      )}
    </div>
  );
}

const FORM_NAMES: Readonly<Record<string, string>> = {
  string: 'name',
  array: 'list',
  boolean: 'flag',
};

function Union({ forms, ...props }: FieldProps & { forms: JsonSchema[] }): VNode {
  const { value, schema, name, label, hints, isOptional, onChange } = props;
  const shown = value ?? schema.default;
  const names = forms.map(
    (form) => tagOf(form)?.[1] ?? FORM_NAMES[String(form.type)] ?? String(form.type),
  );
  const index = forms.findIndex((form) => fits(form, shown));
  const tag = tagOf(forms[0])?.[0];
  const pick = (picked: string): void => {
    const form = forms[names.indexOf(picked)];
    onChange(form && initialValueFor(form, tag ? picked : name, hints), name);
  };
  const none: Options = isOptional && schema.default === undefined ? [['', '–']] : [];
  return (
    <>
      {!(tag && hints?.hidden?.includes(tag)) && (
        <Select
          label={`${label}: ${tag ?? 'kind'}`}
          value={names[index] ?? ''}
          options={[...none, ...names]}
          onPick={pick}
        />
      )}
      {index >= 0 && <Field {...props} isOptional={false} schema={forms[index]} value={shown} />}
    </>
  );
}

/** Edits an object whose keys the user chooses. */
function Table({ entry, ...props }: FieldProps & { entry: JsonSchema }): VNode {
  const { value, name, label, onChange } = props;
  const [newName, setNewName] = useState<string>();
  const add = (): void => {
    if (newName) onChange(withKey(value, newName, initialValueOf(entry)), name);
    setNewName(undefined);
  };
  return (
    <div class="entries-nested">
      {Object.entries(Object(value)).map(([key, part]) => (
        <div key={key}>
          <b>{key}</b>
          <Field
            {...props}
            schema={entry}
            value={part}
            label={key}
            isOptional={false}
            onChange={(next, inner) => onChange(withKey(value, key, next), inner)}
          />
          <button
            type="button"
            class="remove"
            aria-label={`Remove ${key}`}
            onClick={() => onChange(withKey(value, key, undefined), name)}
          >
            ×
          </button>
        </div>
      ))}
      <p class="toolbar">
        <TextInput
          label={`New name in ${label}`}
          usual="New name"
          value={newName}
          onChange={setNewName}
        />
        <Button
          aria-label={`Add to ${label}`}
          disabled={!newName || Object.hasOwn(Object(value), newName)}
          onClick={add}
        >
          +
        </Button>
      </p>
    </div>
  );
}

function Group(props: FieldProps): VNode {
  const { schema, value, name, label, hints, isOptional, onChange } = props;
  const [showsAll, setShowsAll] = useState(false);
  // A row that has been shown stays, or emptying its box would take it from under the cursor.
  const [given] = useState(() => new Set<string>());
  for (const key of Object.keys(Object(value))) given.add(key);
  const canBeAbsent = isOptional && (schema.required?.length ?? 0) > 0;
  const toggle = (): void =>
    onChange(value === undefined ? initialValueFor(schema, name, hints) : undefined, name);
  const row = ([key, part]: [string, JsonSchema]): VNode => {
    const field = (
      <Field
        {...{ hints, schema: part, name: key, label: labelOf(key), value: Object(value)[key] }}
        isOptional={!schema.required?.includes(key)}
        onChange={(next, inner) => onChange(withKey(value, key, next), inner)}
      />
    );
    const inner = part.type === 'array' ? itemOf(part) : part;
    const isWide = (formsOf(inner)?.[0] ?? inner).type === 'object';
    return isWide ? (
      <fieldset key={key}>
        <legend>{labelOf(key)}</legend>
        {field}
      </fieldset>
    ) : (
      <Row key={key} label={labelOf(key)}>
        {field}
      </Row>
    );
  };
  const shown = Object.entries(propertiesOf(schema)).filter(
    ([key, part]) => part.const === undefined && key !== '$schema' && !hints?.hidden?.includes(key),
  );
  const unfolded = shown.filter(
    ([key]) => showsAll || !hints?.folded?.includes(key) || given.has(key),
  );
  return (
    <div class="form">
      {canBeAbsent && (
        <Button aria-label={`${value === undefined ? 'Add' : 'Remove'} ${label}`} onClick={toggle}>
          {value === undefined ? '+' : 'Remove'}
        </Button>
      )}
      {!(canBeAbsent && value === undefined) && unfolded.map(row)}
      {unfolded.length < shown.length && <Button onClick={() => setShowsAll(true)}>More…</Button>}
    </div>
  );
}

function Field(props: FieldProps): VNode {
  const { schema } = props;
  const [forms, entry] = [formsOf(schema), schema.additionalProperties];
  if (forms) return <Union {...props} forms={forms} />;
  if (schema.type === 'array') return <List {...props} />;
  if (schema.type !== 'object') return <Scalar {...props} />;
  return typeof entry === 'object' ? <Table {...props} entry={entry} /> : <Group {...props} />;
}

export function Form({ name = 'value', ...props }: FormProps & { name?: string }): VNode {
  return <Field {...props} name={name} label={labelOf(name)} isOptional={false} />;
}
