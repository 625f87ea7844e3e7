import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { clamp } from '../../math/index.ts';
import type { JsonSchema } from '../../mods/index.ts';

/** A wider range is no use as a slider. */
const MOST_SLIDER_SPAN = 720;

interface InputProps<Value> {
  readonly label: string;
  readonly value: Value | undefined;
  /** What holds while there is no value. */
  readonly usual?: Value | undefined;
  /** Undefined for an empty box. */
  onChange(value: Value | undefined): void;
}

/** What is typed stays on show until the box is left, though only part of it may be a value yet. */
export function TextInput({
  label,
  value,
  usual,
  suggestions,
  onChange,
}: InputProps<string> & { suggestions?: readonly string[] | undefined }): VNode {
  const [typed, setTyped] = useState<{ text: string; over: string | undefined }>();
  const list = useId();
  const isCurrent = typed && [typed.over, typed.text.trim() || undefined].includes(value);
  return (
    <>
      <input
        type="text"
        aria-label={label}
        list={suggestions && list}
        value={isCurrent ? typed.text : (value ?? '')}
        placeholder={usual}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget: { value: text } }) => {
          setTyped({ text, over: text.trim() ? undefined : value });
          onChange(text.trim() || undefined);
        }}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function NumberInput(
  props: InputProps<number> & { schema: JsonSchema; hasSlider?: boolean },
): VNode {
  const { label, value, usual, schema, hasSlider, onChange } = props;
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const [typed, setTyped] = useState<{ text: string; gave: number | undefined }>();
  const span = maximum - minimum;
  const isWhole = schema.type === 'integer';
  const type = (text: string): void => {
    // A decimal comma is as good as a point.
    const number = text.trim() === '' ? undefined : Number(text.replace(',', '.'));
    const isNumber = number !== undefined && Number.isFinite(number);
    const gave = isNumber ? clamp(isWhole ? Math.round(number) : number, minimum, maximum) : value;
    setTyped({ text, gave });
    if (isNumber) onChange(gave);
  };
  return (
    <>
      {hasSlider && span <= MOST_SLIDER_SPAN && (
        <input
          type="range"
          tabIndex={-1}
          aria-hidden="true"
          min={minimum}
          max={maximum}
          step={isWhole ? 1 : 'any'}
          value={value ?? usual ?? clamp(0, minimum, maximum)}
          onInput={({ currentTarget }) =>
            onChange(Number(currentTarget.valueAsNumber.toFixed(span > 100 ? 0 : 2)))
          }
        />
      )}
      <input
        type="text"
        class="number"
        inputMode="decimal"
        aria-label={label}
        value={typed && typed.gave === value ? typed.text : (value ?? '')}
        placeholder={usual?.toString()}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => {
          if (typed?.text.trim() === '') onChange(undefined);
          setTyped(undefined);
        }}
      />
    </>
  );
}
