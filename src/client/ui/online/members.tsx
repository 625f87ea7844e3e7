import type { VNode } from 'preact';
import { type Content, racerOf } from '../../../game/content/index.ts';
import type { Member } from '../../../game/net/index.ts';
import { formatTime } from '../format.ts';
import { nameOf, phrase, racerName, t } from '../words.ts';
import type { RoomModel } from './model.ts';

function statusOf({ isConnected, isReady }: Member): string {
  if (!isConnected) return 'away';
  return isReady ? 'ready' : 'waiting';
}

export function Members({ room, content }: { room: RoomModel; content: Content }): VNode {
  const { lobby, memberId, emotes } = room;
  return (
    <ul class="members" data-testid="members">
      {lobby.members.map((member) => {
        const { id, name, vote } = member;
        const { kart, driver } = racerOf(content, member.kart, member.driver);
        const track =
          lobby.settings.series === 'cup'
            ? undefined
            : content.tracks.find((each) => each.id === vote);
        const emote = emotes.get(id);
        return (
          <li key={id} class={id === memberId ? 'you' : ''}>
            <i class="swatch" style={{ background: kart.colour }} />
            <div>
              <bdi>{name}</bdi>
              {id === lobby.host && <small> {t('online:host')}</small>}
              <small class="detail">
                {[nameOf('driver', driver), nameOf('kart', kart), track && nameOf('track', track)]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </div>
            {emote && <q>{t(`online:emote.${emote}`)}</q>}
            <small class={`status ${statusOf(member)}`}>
              {t(`online:status.${statusOf(member)}`)}
            </small>
            {memberId === lobby.host && id !== memberId && (
              <button
                type="button"
                class="kick"
                aria-label={t('online:remove', { name })}
                onClick={() => room.send({ type: 'kick', member: id })}
              >
                ×
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function LastResults({ lobby: { results, cup }, memberId }: RoomModel): VNode | null {
  if (results.length === 0) return null;
  return (
    <div class="last-results" data-testid="last-results">
      <small>
        {cup ? t('online:cupSoFar', { ...cup, cup: phrase(cup.name) }) : t('online:lastRace')}
      </small>
      <ol>
        {results.map(({ name, member, seconds, score, points }, index) => (
          <li key={index} class={member === memberId ? 'you' : ''}>
            <bdi>{member ? name : racerName({ name })}</bdi>
            <span>{points ?? score ?? (seconds === null ? '–' : formatTime(seconds))}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
