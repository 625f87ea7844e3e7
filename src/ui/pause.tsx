import type { VNode } from 'preact';
import { Button, Dialog, PrimaryButton } from './dialog.tsx';
import { KeyHelp } from './key-help.tsx';
import { MotionPicker } from './menu/picker.tsx';
import type { RaceModel } from './model.ts';

export function Pause({ actions, reducedMotion }: RaceModel): VNode {
  return (
    <Dialog name="pause" title="Paused">
      <div class="buttons">
        <PrimaryButton onClick={() => actions.resume()}>Resume</PrimaryButton>
        <Button onClick={() => actions.restart()}>Restart</Button>
        <Button onClick={() => actions.quit()}>Menu</Button>
      </div>
      <MotionPicker reducedMotion={reducedMotion} actions={actions} />
      <KeyHelp />
    </Dialog>
  );
}
