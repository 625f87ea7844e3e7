import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { RaceModel } from '../model.ts';

export interface PickerProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, text: string])[];
  onPick(value: Value): void;
}

const STEP_OF_KEY: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  KeyD: 1,
  ArrowLeft: -1,
  KeyA: -1,
};

/** One row of the menu: left and right, by key or by pointer, step through its options. */
export function Picker<Value>({ label, value, options, onPick }: PickerProps<Value>): VNode {
  const index = Math.max(
    0,
    options.findIndex(([candidate]) => candidate === value),
  );
  const shown = useRef<HTMLDivElement>(null);
  const step = (by: number): void => {
    // After a click on an arrow, the keys carry on from this row.
    shown.current?.focus();
    onPick(options[(index + by + options.length) % options.length][0]);
  };
  return (
    <div class="picker" data-testid={`pick-${label.toLowerCase()}`}>
      <small>{label}</small>
      <button type="button" tabIndex={-1} aria-label={`Previous ${label}`} onClick={() => step(-1)}>
        ‹
      </button>
      <div
        ref={shown}
        role="spinbutton"
        tabIndex={0}
        aria-label={label}
        aria-valuenow={index}
        aria-valuetext={options[index][1]}
        onKeyDown={({ code }) => code in STEP_OF_KEY && step(STEP_OF_KEY[code])}
      >
        {options[index][1]}
      </div>
      <button type="button" tabIndex={-1} aria-label={`Next ${label}`} onClick={() => step(1)}>
        ›
      </button>
    </div>
  );
}

const MOTION_OPTIONS = [
  [false, 'Full'],
  [true, 'Reduced'],
] as const;

export function MotionPicker({
  reducedMotion,
  actions,
}: Pick<RaceModel, 'reducedMotion' | 'actions'>): VNode {
  return (
    <Picker
      label="Motion"
      value={reducedMotion}
      options={MOTION_OPTIONS}
      onPick={(isReduced) => actions.setReducedMotion(isReduced)}
    />
  );
}
