// A track's leaderboards on the Records page: the current one, and any past ones.
import './records.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Leaderboard, PastBoard } from '../../../game/replay/index.ts';
import { Button } from '../dialog.tsx';
import { formatTime } from '../format.ts';
import { Picker } from '../menu/picker.tsx';
import { t } from '../words.ts';
import { WatchLink } from './board.tsx';
import { fetchLeaderboard } from './requests.ts';

const PLACES_SHOWN = 20;

type Answer = Leaderboard | 'asking' | 'unreachable';

/** Asks for a past board by its id, or else for the current one. */
function useLeaderboard(track: string, boardId: string | undefined): Answer {
  const [latest, setLatest] = useState<{ boardId: string | undefined; answer: Answer }>();
  useEffect(() => {
    let isWanted = true;
    void fetchLeaderboard(track, boardId)
      .catch(() => 'unreachable' as const)
      .then((answer) => isWanted && setLatest({ boardId, answer }));
    return () => {
      isWanted = false;
    };
  }, [track, boardId]);
  return latest && latest.boardId === boardId ? latest.answer : 'asking';
}

interface TimesProps {
  readonly answer: Answer;
  /** Without this, no row offers a race. */
  readonly onRace: ((id: string) => void) | undefined;
}

function Times({ answer, onRace }: TimesProps): VNode {
  if (typeof answer === 'string' || answer.records.length === 0)
    return <p role="status">{t(`menu:board.${typeof answer === 'string' ? answer : 'empty'}`)}</p>;
  return (
    <table>
      <tbody>
        {answer.records.slice(0, PLACES_SHOWN).map(({ id, rank, name, seconds }) => (
          <tr key={id}>
            <td>{rank}</td>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{formatTime(seconds)}</td>
            <td>
              {onRace && <Button onClick={() => onRace(id)}>{t('menu:board.race')}</Button>}
              <WatchLink href={`replay/?id=${id}`} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Give it the track as its `key`, so that another track starts at its current board. */
export function TrackBoards(props: { track: string; onRace(id: string): void }): VNode {
  const [picked, setPicked] = useState<PastBoard>();
  const answer = useLeaderboard(props.track, picked?.id);
  // The list is remembered, so that the picker keeps the focus while the next board is on its way.
  const [past, setPast] = useState<readonly PastBoard[]>([]);
  useEffect(() => {
    if (typeof answer !== 'string') setPast(answer.past);
  }, [answer]);
  return (
    <>
      <div class="host-board" data-guide="board" data-testid="host-board">
        <Times answer={answer} onRace={picked?.changed === 'track' ? undefined : props.onRace} />
      </div>
      {picked && (
        <small class="past-board-note" data-testid="past-board-note">
          {t(`records:past.changed.${picked.changed}`, { date: new Date(picked.date) })}
        </small>
      )}
      {past.length > 0 && (
        <Picker<string | undefined>
          name="board"
          label={t('records:past.label')}
          value={picked?.id}
          options={[
            [undefined, t('records:past.current')],
            ...past.map(
              ({ id }, index) =>
                [id, t('records:past.nth', { nth: index + 1, total: past.length })] as const,
            ),
          ]}
          onPick={(id) => setPicked(past.find((board) => board.id === id))}
        />
      )}
    </>
  );
}
