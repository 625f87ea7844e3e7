import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ClassNote } from './class-note.tsx';
import { Button, Dialog, PrimaryButton } from './dialog.tsx';
import { KeyHelp } from './key-help.tsx';
import type { RaceModel } from './model.ts';
import { AssistPicker } from './settings/setting.tsx';
import { SettingsPage } from './settings/settings-page.tsx';
import { t } from './words.ts';

/** The assist can be switched in the middle of a race, for a child who turns out to need it. */
function AssistPickers({ seats, actions }: RaceModel): VNode {
  return (
    <>
      {seats.map(({ hasAssist }, seat) => (
        <AssistPicker
          key={seat}
          player={seats.length > 1 ? t('split:player', { number: seat + 1 }) : undefined}
          isOn={hasAssist}
          onPick={(isOn) => actions.setAssist(seat, isOn)}
        />
      ))}
    </>
  );
}

export function Pause(model: RaceModel): VNode {
  const { actions, controls, room } = model;
  const [showsSettings, setShowsSettings] = useState(false);
  if (showsSettings) {
    return (
      <div class="backdrop">
        <SettingsPage {...model} onBack={() => setShowsSettings(false)} />
      </div>
    );
  }
  const resume = (): void => actions.resume();
  const buttons = (
    <>
      <PrimaryButton onClick={resume}>{t('menu:pause.resume')}</PrimaryButton>
      {actions.restart && <Button onClick={actions.restart}>{t('menu:pause.restart')}</Button>}
      <Button sound="OPTIONS" onClick={() => setShowsSettings(true)}>
        {t('menu:page.settings')}
      </Button>
      <Button sound="PREVIOUS" onClick={() => (room ? room.leave() : actions.quit())}>
        {t(room ? 'menu:pause.leave' : model.school ? 'school:skip' : 'menu:pause.quit')}
      </Button>
    </>
  );
  return (
    <Dialog
      name="pause"
      title={t(room ? 'menu:pause.online' : 'menu:pause.title')}
      buttons={buttons}
      onBack={resume}
    >
      <ClassNote {...model.classChoice} />
      {!model.school && !model.isSpectator && <AssistPickers {...model} />}
      <KeyHelp device={controls.solo.device} />
    </Dialog>
  );
}
