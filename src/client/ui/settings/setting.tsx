import type { VNode } from 'preact';
import type { Profile } from '../../profile/index.ts';
import { onOrOff } from '../menu/options.ts';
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

export function AssistPicker(props: {
  isOn: boolean;
  /** Whose it is, where several players' are listed together. */
  player?: string | undefined;
  onPick(isOn: boolean): void;
}): VNode {
  const { isOn, player, onPick } = props;
  const label = [player, t('menu:setting.assist')].filter(Boolean).join(' · ');
  return <Picker name="assist" label={label} value={isOn} options={onOrOff()} onPick={onPick} />;
}

export function AssistSetting(model: ScreenModel): VNode {
  return <Setting model={model} name="assist" options={onOrOff()} />;
}
