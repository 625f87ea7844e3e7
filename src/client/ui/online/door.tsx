import './online.css';
import type { VNode } from 'preact';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { Button, Dialog, PrimaryButton } from '../dialog.tsx';
import { TextField } from '../text-field.tsx';
import { phrase, t } from '../words.ts';
import type { DoorModel } from './model.ts';

function RoomList({ door }: { door: DoorModel }): VNode {
  return (
    <div class="room-list" data-testid="rooms">
      <small>{door.rooms.length > 0 ? t('online:openRooms') : t('online:noRooms')}</small>
      {door.rooms.map(({ code, hostName, members, phase }) => (
        <Button key={code} onClick={() => door.enter({ by: 'code', code })}>
          <bdi>{hostName}</bdi>
          <small>
            {members}/{MAX_KARTS} · {phase === 'racing' ? t('online:racing') : t('online:inLobby')}
          </small>
        </Button>
      ))}
    </div>
  );
}

export function Door({ door }: { door: DoorModel }): VNode {
  const { name, code, fault, isBusy } = door;
  const join = (): void => door.enter({ by: 'code', code });
  const make = (): void => door.enter({ by: 'making' });
  // Someone who came by a link has one thing to do.
  const [JoinButton, MakeButton] = code ? [PrimaryButton, Button] : [Button, PrimaryButton];
  return (
    <Dialog name="door" title={t('online:title')} onBack={() => door.close()}>
      <TextField
        label={t('online:name')}
        value={name}
        onType={(text) => door.type({ name: text })}
      />
      <div class="buttons">
        <MakeButton onClick={make}>{t('online:make')}</MakeButton>
        <Button onClick={() => door.enter({ by: 'quickMatch' })}>{t('online:quickMatch')}</Button>
      </div>
      <div class="join">
        <TextField
          label={t('online:code')}
          value={code}
          onType={(text) => door.type({ code: text })}
        />
        <JoinButton onClick={join}>{t('online:join')}</JoinButton>
      </div>
      <p class={fault ? 'fault' : ''} role="status" data-testid="door-status">
        {isBusy
          ? t('online:connecting')
          : fault
            ? phrase(fault.message, 'faults')
            : t('online:noAccount')}
      </p>
      {fault?.needsReload && (
        <Button onClick={() => location.reload()}>{t('online:reload')}</Button>
      )}
      <RoomList door={door} />
      <Button sound="PREVIOUS" onClick={() => door.close()}>
        {t('menu:back')}
      </Button>
    </Dialog>
  );
}
