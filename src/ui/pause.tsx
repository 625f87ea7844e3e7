import type { VNode } from 'preact';
import { Button, Dialog, PrimaryButton } from './dialog.tsx';
import { KeyHelp } from './key-help.tsx';
import type { RaceModel } from './model.ts';
import { SettingsPickers } from './settings.tsx';

export function Pause({ actions, settings, room }: RaceModel): VNode {
  return (
    <Dialog name="pause" title={room ? 'The race goes on' : 'Paused'}>
      <div class="buttons">
        <PrimaryButton onClick={() => actions.resume()}>Resume</PrimaryButton>
        {!room && <Button onClick={() => actions.restart()}>Restart</Button>}
        <Button sound="PREVIOUS" onClick={() => (room ? room.leave() : actions.quit())}>
          {room ? 'Leave the room' : 'Menu'}
        </Button>
      </div>
      <SettingsPickers settings={settings} actions={actions} />
      <KeyHelp />
    </Dialog>
  );
}
