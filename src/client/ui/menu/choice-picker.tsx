import type { VNode } from 'preact';
import type { RaceChoice } from '../../profile/index.ts';
import type { ChoiceModel } from '../model.ts';
import { t } from '../words.ts';
import { onOrOff, speedClasses } from './options.ts';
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

/** The class and the mirror, which every mode has. */
export function ClassPickers(model: ChoiceModel): VNode {
  return (
    <>
      <ChoicePicker model={model} name="speedClass" options={speedClasses()} />
      <ChoicePicker model={model} name="mirror" options={onOrOff()} />
    </>
  );
}
