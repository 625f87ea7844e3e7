import type { VNode } from 'preact';
import type { Mode, ModeOptions, OptionContext } from '../../../game/race/index.ts';
import { phrase, t } from '../words.ts';
import { counted } from './options.ts';
import { Picker } from './picker.tsx';

interface OptionPickerProps {
  readonly mode: Mode;
  readonly values: ModeOptions;
  /** This is left out when the track is not known yet, and the usual values are then not shown. */
  readonly context?: OptionContext | undefined;
  /** The options that the track leaves no choice in, which get no row. */
  readonly fixed?: ModeOptions | undefined;
  readonly isLocked?: boolean;
  onChange(values: ModeOptions): void;
}

function usualText(value: number | undefined): string {
  return value === undefined ? t('menu:noLimit') : t('menu:usualValue', { value });
}

/** One row for each of a mode's own options, such as the number of laps. */
export function OptionPickers({
  mode,
  values,
  context,
  fixed = {},
  isLocked,
  onChange,
}: OptionPickerProps): VNode {
  const open = Object.entries(mode.options).filter(([name]) => !(name in fixed));
  const rows = open.map(([name, { label, least, mostOffered, usual }]) => {
    const { [name]: value, ...others } = values;
    return (
      <Picker
        key={name}
        name={name}
        label={phrase(label)}
        value={value}
        options={[
          [undefined, context ? usualText(usual(context)) : t('menu:usual')],
          // An address may have set more than the menu offers.
          ...counted(least, Math.max(mostOffered, value ?? 0)),
        ]}
        isLocked={isLocked}
        onPick={(picked) => onChange(picked === undefined ? others : { ...others, [name]: picked })}
      />
    );
  });
  return <>{rows}</>;
}
