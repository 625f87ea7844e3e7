// The leaderboard beside a finished time trial, and the form that sends the run to it.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { copyText } from '../copy-text.ts';
import { formatClass } from '../format.ts';
import type { Actions } from '../model.ts';
import { t } from '../words.ts';
import { boardRowsOf } from './board-rows.ts';
import { BoardTable } from './board-table.tsx';
import type { TrialModel } from './model.ts';
import { NameForm } from './name-form.tsx';
import { sentence } from './sentence.ts';

const PLACES_SHOWN = 8;
/** Fewer of the best are shown when the player's own neighbours need the room. */
const PLACES_ABOVE_GAP = 3;

export function Board({ trial, actions }: { trial: TrialModel; actions: Actions }): VNode {
  const { board, entry, unranked, fault } = trial;
  const [shared, setShared] = useState<{ link: string; isCopied: boolean }>();
  const copyLink = async (id: string): Promise<void> => {
    const link = new URL(`./?ghost=${id}`, location.href).href;
    setShared({ link, isCopied: await copyText(link) });
  };
  const rows = useMemo(() => {
    const isFarDown = board?.nearby?.some(({ rank }) => rank > PLACES_SHOWN);
    return boardRowsOf(
      board ?? { records: [] },
      isFarDown ? PLACES_ABOVE_GAP : PLACES_SHOWN,
      entry,
    );
  }, [board, entry]);
  return (
    <section class="board" data-testid="board">
      <small>{[t('records:board'), formatClass(trial.division)].filter(Boolean).join(' · ')}</small>
      {unranked && <p>{sentence(unranked)}</p>}
      {!unranked && !entry && (
        <NameForm
          name={trial.name}
          label={trial.isBusy ? t('records:checking') : t('records:submit')}
          onType={trial.typeName}
          onSubmit={trial.submit}
        />
      )}
      <div role="status" data-testid="board-news">
        {fault && <p class="fault">{sentence(fault)}</p>}
        {entry && !entry.isOwn && <p>{t('records:alreadySent')}</p>}
        {shared && (
          <p>
            {shared.isCopied ? t('records:copied') : t('records:copyThis')}:{' '}
            <span class="link">{shared.link}</span>
          </p>
        )}
      </div>
      {rows.length > 0 && (
        <BoardTable
          rows={rows}
          actions={actions}
          onRace={trial.raceGhost}
          onCopy={(id) => void copyLink(id)}
          onChange={trial.followChange}
        />
      )}
      {rows.length === 0 && !fault && <p>{board ? t('records:empty') : t('menu:board.asking')}</p>}
    </section>
  );
}
