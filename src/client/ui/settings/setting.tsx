import type { VNode } from 'preact';
import type { Profile } from '../../profile/index.ts';
import { Picker, type PickerProps } from '../menu/picker.tsx';
import type { ScreenModel } from '../model.ts';
import { t } from '../words.ts';

type Stored = Profile['settings'];

export function Setting<Key extends keyof Stored>(props: {
  model: ScreenModel;
  name: Key;
  options: PickerProps<Stored[Key]>['options'];
}): VNode {
  const { model, name, options } = props;
  const value = (model.settings as Stored)[name];
  return (
    <Picker
      name={name}
      label={t(`menu:setting.${name}`)}
      value={value}
      options={options}
      // Going round from silence to full volume would be a shock.
      stopsAtEnds={typeof value === 'number'}
      onPick={(picked) => model.actions.changeSettings({ [name]: picked })}
    />
  );
}
