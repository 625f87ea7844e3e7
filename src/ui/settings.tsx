import type { VNode } from 'preact';
import { ON_OR_OFF } from './menu/options.ts';
import { Picker, type PickerProps } from './menu/picker.tsx';
import type { RaceModel, Settings } from './model.ts';

const VOLUME_OPTIONS = Array.from(
  { length: 11 },
  (_, step) => [step / 10, step === 0 ? 'Off' : `${step * 10}%`] as const,
);
const MOTION_OPTIONS = [
  [false, 'Full'],
  [true, 'Reduced'],
] as const;

export function SettingsPickers({
  settings,
  actions,
}: Pick<RaceModel, 'settings' | 'actions'>): VNode {
  const pick = <Key extends keyof Settings>(
    label: string,
    key: Key,
    options: PickerProps<Settings[Key]>['options'],
  ): VNode => (
    <Picker
      label={label}
      value={settings[key]}
      options={options}
      // Going round from silence to full volume would be a shock.
      stopsAtEnds={typeof settings[key] === 'number'}
      onPick={(value) => actions.changeSettings({ [key]: value })}
    />
  );
  return (
    <div class="settings">
      {pick('Music', 'music', VOLUME_OPTIONS)}
      {pick('Effects', 'effects', VOLUME_OPTIONS)}
      {pick('Voices', 'voices', VOLUME_OPTIONS)}
      {pick('Captions', 'captions', ON_OR_OFF)}
      {pick('Motion', 'reducedMotion', MOTION_OPTIONS)}
    </div>
  );
}
