import './online.css';
import type { VNode } from 'preact';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { ClassNote } from '../class-note.tsx';
import { BackButton, Button, Dialog, PrimaryButton } from '../dialog.tsx';
import { Fit } from '../fit.tsx';
import { ClassPickers } from '../menu/choice-picker.tsx';
import type { ChoiceModel } from '../model.ts';
import { TextField } from '../text-field.tsx';
import { phrase, t } from '../words.ts';
import type { JoinRoomModel } from './model.ts';

function RoomList({ form }: { form: JoinRoomModel }): VNode {
  return (
    <div class="room-list" data-testid="rooms">
      <small>{form.rooms.length > 0 ? t('online:openRooms') : t('online:noRooms')}</small>
      {form.rooms.map(({ code, hostName, members, phase, ...raced }) => (
        <Button key={code} onClick={() => form.enter({ by: 'code', code })}>
          <Fit>{hostName}</Fit>
          <small>
            {members}/{MAX_KARTS} · {phase === 'racing' ? t('online:racing') : t('online:inLobby')}
          </small>
          <ClassNote {...raced} />
        </Button>
      ))}
    </div>
  );
}

export function JoinRoom({ form, ...model }: ChoiceModel & { form: JoinRoomModel }): VNode {
  const { name, code, fault, isBusy } = form;
  const join = (): void => form.enter({ by: 'code', code });
  const make = (): void => form.enter({ by: 'making' });
  // Someone who came by a link has a code already, so Join is their primary button.
  const [JoinButton, MakeButton] = code ? [PrimaryButton, Button] : [Button, PrimaryButton];
  const close = (): void => form.close();
  return (
    <Dialog
      name="join-room"
      title={t('online:title')}
      buttons={<BackButton onClick={close} />}
      onBack={close}
    >
      <TextField
        label={t('online:name')}
        value={name}
        onType={(text) => form.type({ name: text })}
      />
      <ClassPickers {...model} />
      <div class="buttons">
        <MakeButton onClick={make}>{t('online:make')}</MakeButton>
        <Button onClick={() => form.enter({ by: 'quickMatch' })}>{t('online:quickMatch')}</Button>
      </div>
      <div class="join">
        <TextField
          label={t('online:code')}
          value={code}
          onType={(text) => form.type({ code: text })}
        />
        <JoinButton onClick={join}>{t('online:join')}</JoinButton>
      </div>
      <p class={fault ? 'fault' : ''} role="status" data-testid="join-status">
        {isBusy
          ? t('online:connecting')
          : fault
            ? phrase(fault.message, 'faults')
            : t('online:noAccount')}
      </p>
      {fault?.needsReload && (
        <Button onClick={() => location.reload()}>{t('online:reload')}</Button>
      )}
      <RoomList form={form} />
    </Dialog>
  );
}
