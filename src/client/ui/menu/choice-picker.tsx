import type { VNode } from 'preact';
import type { RaceChoice } from '../../profile/index.ts';
import type { ChoiceModel } from '../model.ts';
import { t } from '../words.ts';
import { Picker, type PickerProps } from './picker.tsx';

export function ChoicePicker<Key extends keyof RaceChoice>(props: {
  model: ChoiceModel;
  name: Key;
  options: PickerProps<RaceChoice[Key]>['options'];
}): VNode {
  const { model, name, options } = props;
  return (
    <Picker
      name={name}
      label={t(`menu:choice.${name}`)}
      value={model.choice[name]}
      options={options}
      onPick={(value) => model.actions.choose({ [name]: value })}
    />
  );
}
