import './online.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { racerOf, specOf } from '../../../game/content/index.ts';
import { EMOTES } from '../../../game/net/index.ts';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { Captions } from '../captions.tsx';
import { ClassNote } from '../class-note.tsx';
import { Button, PrimaryButton } from '../dialog.tsx';
import { PartPickers, VotePicker } from '../menu/card-pickers.tsx';
import { VoicePicker } from '../menu/garage.tsx';
import { KartFigures } from '../menu/kart-figures.tsx';
import type { ChoiceModel } from '../model.ts';
import { Panel, Scroll } from '../panel.tsx';
import { AssistSetting } from '../settings/setting.tsx';
import { TextField } from '../text-field.tsx';
import { t } from '../words.ts';
import { Invitation } from './invitation.tsx';
import { LastResults } from './last-results.tsx';
import { KickedMembers, Members } from './members.tsx';
import type { RoomModel } from './model.ts';
import { RoomAccess, RoomSettingsPickers } from './room-settings.tsx';

export const drivesNext = ({ lobby, memberId }: RoomModel): boolean =>
  lobby.members.some((member) => member.id === memberId && member.drivesNext);

/** With more members than karts, this also says whether the player drives next. */
export function roomStatusOf(room: RoomModel): string {
  const { members, isClosing } = room.lobby;
  if (members.length <= MAX_KARTS || isClosing) return newsOf(room);
  return `${newsOf(room)} ${t(drivesNext(room) ? 'online:news.youDrive' : 'online:news.youWatch')}`;
}

function newsOf({ lobby, isReconnecting, startsInSeconds }: RoomModel): string {
  if (isReconnecting) return t('online:news.reconnecting');
  if (lobby.isClosing) return t('online:news.closing');
  if (lobby.phase === 'racing') return t('online:news.stillOn');
  if (startsInSeconds !== undefined) return t('online:news.startsIn', { seconds: startsInSeconds });
  return t('online:news.whenReady');
}

export function Lobby({ room, ...model }: ChoiceModel & { room: RoomModel }): VNode {
  const { lobby, memberId, send } = room;
  const { content, choice, actions } = model;
  const { isReady = false, vote = null } = lobby.members.find(({ id }) => id === memberId) ?? {};
  const [typedName, setTypedName] = useState(room.name);
  const rename = (text: string): void => {
    setTypedName(text);
    room.rename(text);
  };
  return (
    <Panel name="lobby" look="page" label={t('online:lobby')}>
      <div class="lobby-columns">
        <Scroll>
          <Invitation {...room} />
          <ClassNote {...lobby.settings} />
          <Members room={room} content={content} actions={actions} />
          <KickedMembers {...room} />
          <div class="emotes">
            {EMOTES.map((emote) => (
              <Button key={emote} onClick={() => send({ type: 'emote', emote })}>
                {t(`online:emote.${emote}`)}
              </Button>
            ))}
          </div>
          <LastResults {...room} />
        </Scroll>
        <Scroll>
          <TextField standsAlone label={t('online:name')} value={typedName} onType={rename} />
          <div class="picked">
            <PartPickers model={model} chosen={choice} onPick={actions.choose} />
            {lobby.settings.series === 'single' && (
              <VotePicker
                model={model}
                mode={lobby.settings.mode}
                vote={vote}
                mirror={lobby.settings.mirror}
                onPick={(track) => send({ type: 'vote', track })}
              />
            )}
          </div>
          <KartFigures spec={specOf(racerOf(content, choice.kart, choice.driver))} />
          <VoicePicker {...model} />
          <AssistSetting {...model} />
          <Captions {...model} />
          <small>{lobby.host === memberId ? t('online:youHost') : t('online:hostSettings')}</small>
          <RoomSettingsPickers room={room} content={content} />
          <RoomAccess {...room} />
        </Scroll>
      </div>
      <div class="panel lobby-start">
        <p role="status" data-testid="lobby-status">
          {roomStatusOf(room)}
        </p>
        <div class="buttons">
          <PrimaryButton onClick={() => send({ type: 'ready', isReady: !isReady })}>
            {isReady ? t('online:notReady') : t('online:ready')}
          </PrimaryButton>
          {lobby.host === memberId && (
            <Button onClick={() => send({ type: 'start' })}>{t('online:start')}</Button>
          )}
          <Button sound="PREVIOUS" onClick={() => room.leave()}>
            {t('online:leave')}
          </Button>
        </div>
      </div>
    </Panel>
  );
}
