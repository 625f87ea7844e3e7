import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { RecordEntry } from '../../../game/replay/index.ts';
import { Button, PrimaryButton } from '../dialog.tsx';
import { formatTime } from '../format.ts';
import type { MenuModel } from '../model.ts';
import { WatchLink } from '../records/board.tsx';
import { fetchBoard } from '../records/host.ts';
import { nameOf, t } from '../words.ts';
import { TrackCards } from './cards.tsx';
import { Page } from './page.tsx';
import { pageTitle } from './page-names.ts';

const PLACES_SHOWN = 20;

/** Kept between frames, since it means reading a replay. */
export function useBestSeconds({ choice, actions }: MenuModel): number | undefined {
  return useMemo(() => actions.bestSecondsOn(choice.track), [choice.track, actions]);
}

function useBoard(track: string): readonly RecordEntry[] | 'asking' | 'unreachable' {
  const [answer, setAnswer] = useState<{ track: string; board: RecordEntry[] | 'unreachable' }>();
  useEffect(() => {
    let isWanted = true;
    void fetchBoard(track)
      .catch(() => 'unreachable' as const)
      .then((board) => isWanted && setAnswer({ track, board }));
    return () => {
      isWanted = false;
    };
  }, [track]);
  return answer?.track === track ? answer.board : 'asking';
}

function HostBoard({ choice, actions }: MenuModel): VNode {
  const board = useBoard(choice.track);
  if (typeof board === 'string' || board.length === 0)
    return <p role="status">{t(`menu:board.${typeof board === 'string' ? board : 'empty'}`)}</p>;
  return (
    <table>
      <tbody>
        {board.slice(0, PLACES_SHOWN).map(({ id, rank, name, seconds }) => (
          <tr key={id}>
            <td>{rank}</td>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{formatTime(seconds)}</td>
            <td>
              <Button onClick={() => actions.raceGhost(id)}>{t('menu:board.race')}</Button>
              <WatchLink href={`replay/?id=${id}`} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Records(model: MenuModel): VNode {
  const { track, ghostNews, actions } = model;
  const bestSeconds = useBestSeconds(model);
  return (
    <Page name="records" title={t('menu:page.records')} onBack={() => actions.goTo('home')}>
      <TrackCards {...model} />
      <div class="panel rules">
        <div class="summary">
          <h2>{nameOf('track', track)}</h2>
          <small>
            {bestSeconds ? t('menu:bestTime', { time: formatTime(bestSeconds) }) : t('menu:noTime')}
          </small>
        </div>
        <div class="host-board" data-guide="board" data-testid="host-board">
          <HostBoard {...model} />
        </div>
        {ghostNews && <p role="status">{ghostNews}</p>}
        <PrimaryButton onClick={() => actions.goTo('trial')}>{pageTitle('trial')}</PrimaryButton>
      </div>
    </Page>
  );
}
