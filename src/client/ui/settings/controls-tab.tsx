import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  type ControlSettings,
  DRIVING_ACTIONS,
  type DrivingAction,
  isReserved,
  rebind,
  USUAL_BUTTONS,
  USUAL_KEYS,
} from '../../input/index.ts';
import { Button } from '../dialog.tsx';
import { Binding } from '../key-help.tsx';
import { onOrOff, worded } from '../menu/options.ts';
import { Picker, type PickerProps } from '../menu/picker.tsx';
import type { ScreenModel } from '../model.ts';
import { t } from '../words.ts';
import { AssistSetting } from './setting.tsx';

/**
 * The wait for a new key ends after this long, so that someone with no keyboard or gamepad is not
 * stuck.
 */
const WAIT_MILLISECONDS = 6000;
const DEAD_ZONES = [0, 5, 10, 15, 20, 25, 30, 40, 50].map(
  (percent) => [percent / 100, `${percent}%`] as const,
);

function Bindings({ controls, profile, actions }: ScreenModel): VNode {
  const [waiting, setWaiting] = useState<DrivingAction>();
  const { keys, buttons } = profile.controls;
  useEffect(() => {
    if (!waiting) return undefined;
    const timer = setTimeout(() => setWaiting(undefined), WAIT_MILLISECONDS);
    controls.onCapture = (control, pad): void => {
      setWaiting(undefined);
      if (pad?.needsLayout) controls.padsToSetUp.add(pad);
      else if (typeof control === 'number' && !isReserved(USUAL_BUTTONS, control))
        actions.changeControls({ buttons: rebind(USUAL_BUTTONS, buttons, waiting, control) });
      // A key that the browser cannot name has no code.
      if (typeof control === 'string' && control && !isReserved(USUAL_KEYS, control))
        actions.changeControls({ keys: rebind(USUAL_KEYS, keys, waiting, control) });
    };
    return () => {
      clearTimeout(timer);
      controls.onCapture = undefined;
    };
  }, [waiting, keys, buttons, controls, actions]);
  const { device } = controls.solo;
  const shown = device.kind === 'gamepad' ? device : controls.keyboard;
  return (
    <div class="bindings" aria-live="polite">
      {DRIVING_ACTIONS.map((action) => (
        <Button key={action} aria-pressed={action === waiting} onClick={() => setWaiting(action)}>
          <span>{t(`menu:action.${action}`)}</span>
          {action === waiting ? (
            t('menu:pressOne')
          ) : (
            <Binding device={shown} action={action} most={2} />
          )}
        </Button>
      ))}
    </div>
  );
}

export function ControlsTab(model: ScreenModel): VNode {
  const { profile, controls, actions } = model;
  const pick = <Key extends keyof ControlSettings>(
    name: Key,
    options: PickerProps<ControlSettings[Key]>['options'],
  ): VNode => (
    <Picker
      name={name}
      label={t(`menu:setting.${name}`)}
      value={profile.controls[name]}
      options={options}
      onPick={(value) => actions.changeControls({ [name]: value })}
    />
  );
  return (
    <>
      <Bindings {...model} />
      <div class="settings">
        <AssistSetting {...model} />
        {pick('autoAccelerate', worded('menu:value', ['touch', 'always', 'never']))}
        {pick('stickSide', worded('menu:value', ['left', 'right']))}
        {pick('deadZone', DEAD_ZONES)}
        {pick('rumble', onOrOff())}
        <Button onClick={() => actions.changeControls({ keys: {}, buttons: {} })}>
          {t('menu:usualKeys')}
        </Button>
        {controls.pads.map(
          (pad, slot) =>
            pad.needsLayout && (
              <Button key={slot} onClick={() => controls.padsToSetUp.add(pad)}>
                {t('devices:pad.setUp', { number: slot + 1 })}
              </Button>
            ),
        )}
      </div>
    </>
  );
}
