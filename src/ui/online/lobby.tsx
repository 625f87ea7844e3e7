import './online.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { EMOTES } from '../../net/index.ts';
import { Button, Panel, PrimaryButton } from '../dialog.tsx';
import { type MenuModel, RacerPickers } from '../menu/menu.tsx';
import { named } from '../menu/options.ts';
import { Picker } from '../menu/picker.tsx';
import { TextField } from '../text-field.tsx';
import { Invitation } from './invitation.tsx';
import { EMOTE_TEXTS, LastResults, Members } from './members.tsx';
import type { RoomModel } from './model.ts';
import { RoomSettingsPickers } from './room-settings.tsx';

export function newsOf({ lobby, isReconnecting, startsInSeconds }: RoomModel): string {
  if (isReconnecting) return 'Reconnecting…';
  if (lobby.isClosing) return 'The host is closing, so no more races will start.';
  if (lobby.phase === 'racing') return 'The race is still on.';
  if (startsInSeconds !== undefined) return `The next race starts in ${startsInSeconds} s.`;
  return 'The race starts when everyone is ready.';
}

export function Lobby({ room, ...model }: MenuModel & { room: RoomModel }): VNode {
  const { lobby, memberId, send } = room;
  const { content } = model;
  const {
    name = '',
    isReady = false,
    vote = null,
  } = lobby.members.find(({ id }) => id === memberId) ?? {};
  const [typedName, setTypedName] = useState(name);
  const rename = (text: string): void => {
    setTypedName(text);
    room.rename(text);
  };
  return (
    <div class="lobby-screen">
      <Panel name="lobby" label="Lobby">
        <section>
          <RacerPickers {...model} />
          {!lobby.settings.cup && (
            <Picker
              label="Vote"
              value={vote}
              options={[[null, 'Any track'], ...named(content.tracks)]}
              onPick={(track) => send({ type: 'vote', track })}
            />
          )}
          <small>{lobby.host === memberId ? 'You are the host' : 'The host’s settings'}</small>
          <RoomSettingsPickers room={room} content={content} />
          <p class="lobby-news" role="status" data-testid="lobby-status">
            {newsOf(room)}
          </p>
          <div class="buttons">
            <PrimaryButton onClick={() => send({ type: 'ready', isReady: !isReady })}>
              {isReady ? 'Not ready' : 'Ready!'}
            </PrimaryButton>
            {lobby.host === memberId && (
              <Button onClick={() => send({ type: 'start' })}>Start</Button>
            )}
            <Button sound="PREVIOUS" onClick={() => room.leave()}>
              Leave
            </Button>
          </div>
        </section>
        <section>
          <Invitation {...room} />
          <TextField label="Your name" value={typedName} onType={rename} />
          <Members room={room} content={content} />
          <div class="emotes">
            {EMOTES.map((emote) => (
              <Button key={emote} onClick={() => send({ type: 'emote', emote })}>
                {EMOTE_TEXTS[emote]}
              </Button>
            ))}
          </div>
          <LastResults {...room} />
        </section>
      </Panel>
    </div>
  );
}
