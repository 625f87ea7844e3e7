import type { VNode } from 'preact';
import type { RaceModel } from '../model.ts';
import { racerName, t } from '../words.ts';
import { drivesNext } from './lobby.tsx';
import type { RoomModel } from './model.ts';

type Model = RaceModel & { readonly room: RoomModel };

function noticeOf({ room, confirmed, isSpectator, player, isRaceOver, isOver }: Model): string {
  if (room.isReconnecting) return t('online:news.botDrives');
  if (room.figures?.isWaiting) return t('online:news.connection');
  if (confirmed.tick === 0) return t('online:news.others');
  if (isSpectator) return t(drivesNext(room) ? 'online:news.watching' : 'online:news.queued');
  const hasFinished = confirmed.karts[player.index].progress.finished;
  return hasFinished && !isRaceOver && !isOver ? t('online:news.toFinish') : '';
}

/** Shows the racers' names in order of place, and any notice about the connection or the race. */
export function OnlineRaceOverlay(model: Model): VNode {
  const { race, racers, player } = model;
  const notice = noticeOf(model);
  const karts = race.karts.toSorted(
    (first, second) => first.progress.place - second.progress.place,
  );
  return (
    <div class="hud">
      <ol class="running-order" data-testid="running-order">
        {karts.map(({ index }) => (
          <li key={index} class={index === player.index ? 'you' : ''}>
            <i class="swatch" style={{ background: racers[index].kart.colour }} />
            <bdi>{racerName(racers[index])}</bdi>
          </li>
        ))}
      </ol>
      {notice && (
        <p class="race-notice" role="status" data-testid="race-notice">
          {notice}
        </p>
      )}
    </div>
  );
}
