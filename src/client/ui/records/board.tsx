import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RecordEntry } from '../../../game/replay/index.ts';
import { copyText } from '../copy-text.ts';
import { Button } from '../dialog.tsx';
import { formatTime } from '../format.ts';
import { TextField } from '../text-field.tsx';
import { t } from '../words.ts';
import type { TrialModel } from './model.ts';
import { sentence } from './sentence.ts';

const PLACES_SHOWN = 8;

/** A link in a new tab, which looks and sounds like a button. */
export function WatchLink({ href }: { href: string }): VNode {
  return (
    <a class="button" data-sound="SMALLBUTTON" href={href} target="_blank" rel="noopener">
      {t('records:watch')}
    </a>
  );
}

function Row(props: { trial: TrialModel; entry: RecordEntry; onCopy(): void }): VNode {
  const { id, rank, name, seconds, date } = props.entry;
  return (
    <tr class={id === props.trial.entry?.id ? 'player' : ''}>
      <td>{rank}</td>
      <th scope="row" title={new Date(date).toLocaleString()}>
        <bdi>{name}</bdi>
      </th>
      <td>{formatTime(seconds)}</td>
      <td class="offers">
        <Button onClick={() => props.trial.raceGhost(id)}>{t('menu:board.race')}</Button>
        <WatchLink href={`replay/?id=${id}`} />
        <Button onClick={props.onCopy}>{t('online:copy')}</Button>
      </td>
    </tr>
  );
}

function NameForm({ trial }: { trial: TrialModel }): VNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        trial.submit();
      }}
      // Here Enter submits, where in the rest of the panel it races again.
      onKeyDown={(event) => event.key === 'Enter' && event.stopPropagation()}
    >
      <TextField
        label={t('records:name')}
        value={trial.name}
        onType={(name) => trial.typeName(name)}
      />
      <button type="submit" class="button" data-sound="BIGBUTTON">
        {trial.isBusy ? t('records:checking') : t('records:submit')}
      </button>
    </form>
  );
}

export function Board({ trial }: { trial: TrialModel }): VNode {
  const { board, entry, unranked, fault } = trial;
  const [shared, setShared] = useState<{ link: string; isCopied: boolean }>();
  const copyLink = async (id: string): Promise<void> => {
    const link = new URL(`./?ghost=${id}`, location.href).href;
    setShared({ link, isCopied: await copyText(link) });
  };
  const top = board?.slice(0, PLACES_SHOWN) ?? [];
  const rows = entry && !top.some(({ id }) => id === entry.id) ? [...top, entry] : top;
  return (
    <section class="board" data-testid="board">
      <small>{t('records:board')}</small>
      {rows.length > 0 && (
        <table>
          <tbody>
            {rows.map((row) => (
              <Row key={row.id} trial={trial} entry={row} onCopy={() => void copyLink(row.id)} />
            ))}
          </tbody>
        </table>
      )}
      {rows.length === 0 && !fault && <p>{board ? t('records:empty') : t('menu:board.asking')}</p>}
      {unranked ? <p>{sentence(unranked)}</p> : !entry && <NameForm trial={trial} />}
      <div role="status" data-testid="board-news">
        {fault && <p class="fault">{sentence(fault)}</p>}
        {shared && (
          <p>
            {shared.isCopied ? t('records:copied') : t('records:copyThis')}:{' '}
            <span class="link">{shared.link}</span>
          </p>
        )}
      </div>
    </section>
  );
}
