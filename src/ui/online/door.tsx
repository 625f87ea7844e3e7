import './online.css';
import type { VNode } from 'preact';
import { MAX_KARTS } from '../../race/index.ts';
import { Button, Dialog, PrimaryButton } from '../dialog.tsx';
import { TextField } from '../text-field.tsx';
import type { DoorModel } from './model.ts';

function RoomList({ door }: { door: DoorModel }): VNode {
  return (
    <div class="room-list" data-testid="rooms">
      <small>{door.rooms.length > 0 ? 'Open rooms' : 'No open rooms just now'}</small>
      {door.rooms.map(({ code, hostName, members, phase }) => (
        <Button key={code} onClick={() => door.enter({ by: 'code', code })}>
          <bdi>{hostName}</bdi>
          <small>
            {members}/{MAX_KARTS} · {phase === 'racing' ? 'racing' : 'in the lobby'}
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
    <Dialog name="door" title="Race online">
      <TextField label="Your name" value={name} onType={(text) => door.type({ name: text })} />
      <div class="buttons">
        <MakeButton onClick={make}>Make a room</MakeButton>
        <Button onClick={() => door.enter({ by: 'quickMatch' })}>Quick match</Button>
      </div>
      <div class="join">
        <TextField label="Room code" value={code} onType={(text) => door.type({ code: text })} />
        <JoinButton onClick={join}>Join</JoinButton>
      </div>
      <p class={fault ? 'fault' : ''} role="status" data-testid="door-status">
        {isBusy ? 'Connecting…' : (fault?.message ?? 'No account is needed.')}
      </p>
      {fault?.needsReload && <Button onClick={() => location.reload()}>Reload</Button>}
      <RoomList door={door} />
      <Button sound="PREVIOUS" onClick={() => door.close()}>
        Back
      </Button>
    </Dialog>
  );
}
