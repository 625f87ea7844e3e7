// A track's leaderboards on the Records page: the current one, and any past ones.
import './records.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { HANDLING_VERSION } from '../../../game/race/index.ts';
import type { Leaderboard, PastBoard } from '../../../game/replay/index.ts';
import { Picker } from '../menu/picker.tsx';
import type { MenuModel } from '../model.ts';
import { t } from '../words.ts';
import { boardRowsOf } from './board-rows.ts';
import { BoardTable } from './board-table.tsx';
import { fetchLeaderboard } from './requests.ts';

const PLACES_SHOWN = 20;

type Answer = Leaderboard | 'asking' | 'unreachable';

/** Asks for a past board by its id, or else for the current one. The function asks again. */
function useLeaderboard(
  { track, speedClass, mirror }: MenuModel['choice'],
  playerKey: string | undefined,
  boardId: string | undefined,
): [Answer, () => void] {
  const [latest, setLatest] = useState<{ boardId: string | undefined; answer: Answer }>();
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    let isWanted = true;
    void fetchLeaderboard(track, { speedClass, mirror }, playerKey, boardId)
      .catch(() => 'unreachable' as const)
      .then((answer) => isWanted && setLatest({ boardId, answer }));
    return () => {
      isWanted = false;
    };
  }, [track, speedClass, mirror, playerKey, boardId, changes]);
  const answer = latest && latest.boardId === boardId ? latest.answer : 'asking';
  return [answer, () => setChanges((count) => count + 1)];
}

/** Give it a `key` for the track, class and mirror, so that another choice starts at its current board. */
export function TrackBoards({ choice, profile, actions }: MenuModel): VNode {
  const [picked, setPicked] = useState<PastBoard>();
  const [answer, askAgain] = useLeaderboard(choice, profile.key, picked?.id);
  const rows = useMemo(
    () => (typeof answer === 'string' ? [] : boardRowsOf(answer, PLACES_SHOWN)),
    [answer],
  );
  // The list is remembered, so that the picker keeps the focus while the next board is on its way.
  const [past, setPast] = useState<readonly PastBoard[]>([]);
  useEffect(() => {
    if (typeof answer !== 'string') setPast(answer.past);
  }, [answer]);
  return (
    <>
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
      {picked && (
        <small class="past-board-note" data-testid="past-board-note">
          {t(`records:past.changed.${picked.changed}`, { date: new Date(picked.date) })}
          {picked.changed === 'track' &&
            picked.rules < HANDLING_VERSION &&
            ` ${t('records:past.handling')}`}
        </small>
      )}
      <div class="host-board" data-testid="host-board">
        {rows.length > 0 ? (
          <BoardTable
            rows={rows}
            actions={actions}
            onRace={actions.raceGhost}
            onChange={askAgain}
          />
        ) : (
          <p role="status">{t(`menu:board.${typeof answer === 'string' ? answer : 'empty'}`)}</p>
        )}
      </div>
    </>
  );
}
