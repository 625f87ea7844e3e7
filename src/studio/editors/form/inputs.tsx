import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { clamp } from '../../../base/math/index.ts';
import type { JsonSchema } from '../../../game/content/index.ts';
import { useTyping } from './use-typing.ts';

/** A wider range is no use as a slider. */
const MOST_SLIDER_SPAN = 720;

interface InputProps<Value> {
  readonly label: string;
  readonly value: Value | undefined;
  /** The default, which is shown while there is no value. */
  readonly usual?: Value | undefined;
  /** Is called with undefined when the box is emptied. */
  onChange(value: Value | undefined): void;
}

export function TextInput({
  label,
  value,
  usual,
  suggestions,
  onChange,
}: InputProps<string> & { suggestions?: readonly string[] | undefined }): VNode {
  const typing = useTyping(value, onChange);
  const list = useId();
  return (
    <>
      <input
        type="text"
        aria-label={label}
        list={suggestions && list}
        value={typing.text ?? value ?? ''}
        placeholder={usual}
        onBlur={typing.leave}
        onInput={({ currentTarget: { value: text } }) => {
          typing.show(text);
          typing.give(text.trim() || undefined);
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

/** A decimal comma is as good as a point, except where it may mark thousands, as in 1,200. */
function numberIn(text: string): number | undefined {
  if (/^\s*-?[1-9]\d{0,2},\d{3}\s*$/.test(text)) return undefined;
  const number = Number(text.replace(',', '.'));
  return text.trim() !== '' && Number.isFinite(number) ? number : undefined;
}

function describeRange({ type, minimum, maximum }: JsonSchema): string {
  const [from, to] = [
    minimum === undefined ? '' : ` from ${minimum}`,
    maximum === undefined ? '' : ` up to ${maximum}`,
  ];
  return `Give a ${type === 'integer' ? 'whole ' : ''}number${from}${to}, with no unit and no mark for thousands`;
}

export function NumberInput(
  props: InputProps<number> & { schema: JsonSchema; hasSlider?: boolean },
): VNode {
  const { label, value, usual, schema, hasSlider, onChange } = props;
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const typing = useTyping(value, onChange);
  const span = maximum - minimum;
  const isWhole = schema.type === 'integer';
  const fitted = (number: number): number =>
    clamp(isWhole ? Math.round(number) : number, minimum, maximum);
  const type = (text: string): void => {
    const number = numberIn(text);
    typing.show(text);
    if (text.trim() === '') typing.give(undefined);
    else typing.give(number === undefined ? typing.firstValue : fitted(number));
  };
  const typed = numberIn(typing.text ?? '');
  const isRefused =
    Boolean(typing.text?.trim()) && (typed === undefined || fitted(typed) !== typed);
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
        value={typing.text ?? value ?? ''}
        aria-invalid={isRefused}
        title={isRefused ? describeRange(schema) : undefined}
        placeholder={usual?.toString()}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={typing.leave}
      />
    </>
  );
}
