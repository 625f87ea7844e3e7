// The rows of a leaderboard, on the results screen and on the Records page.
import './records.css';
import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RecordEntry } from '../../../game/replay/index.ts';
import { Button, IconButton } from '../dialog.tsx';
import { Fit } from '../fit.tsx';
import { formatTime } from '../format.ts';
import type { Actions } from '../model.ts';
import { t } from '../words.ts';
import type { BoardRow } from './board-rows.ts';
import type { OwnRunsChange } from './model.ts';
import { OwnRunForm } from './own-run-form.tsx';
import { ReportForm } from './report-form.tsx';
import { RunMarks } from './run-marks.tsx';

/** A link in a new tab, which looks and sounds like a button. */
export function LinkButton({ href, label }: { href: string; label: string }): VNode {
  return (
    <a class="button" data-sound="SMALLBUTTON" href={href} target="_blank" rel="noopener">
      {label}
    </a>
  );
}

interface BoardTableProps {
  readonly rows: readonly BoardRow[];
  readonly actions: Actions;
  onRace(id: string): void;
  /** Without this, no row has its button. */
  readonly onCopy?: (id: string) => void;
  onChange(change: OwnRunsChange): void;
}

const reveal = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

export function BoardTable({ rows, actions, onRace, onCopy, onChange }: BoardTableProps): VNode {
  /** The run whose form is open under its row. */
  const [openId, setOpenId] = useState<string>();
  const formFor = (entry: RecordEntry): VNode =>
    entry.isOwn ? (
      <OwnRunForm
        entry={entry}
        actions={actions}
        onChange={(change) => {
          setOpenId(undefined);
          onChange(change);
        }}
      />
    ) : (
      <ReportForm
        actions={actions}
        reports={(['name', 'run'] as const).map((about) => ({ about, run: entry.id }))}
      />
    );
  return (
    <table class="table board-table">
      <tbody>
        {rows.map(({ entry, isRanked, followsGap, tag }) => {
          const { id, rank, name, seconds, date, isOwn, isAssisted } = entry;
          return (
            <Fragment key={id}>
              <tr class={[isOwn && 'player', followsGap && 'after-gap'].filter(Boolean).join(' ')}>
                <td>{isRanked ? rank : '–'}</td>
                <th
                  scope="row"
                  title={`${name} · ${t('menu:board.date', { date: new Date(date) })}`}
                >
                  <Fit>{name}</Fit>
                  {tag && <i translate={false}> #{tag}</i>}
                  {isAssisted && <RunMarks marks={['assisted']} />}
                </th>
                <td>{formatTime(seconds)}</td>
                <td class="offers">
                  <Button onClick={() => onRace(id)}>{t('menu:board.race')}</Button>
                  <LinkButton href={`replay/?id=${id}`} label={t('records:watch')} />
                  {onCopy && (
                    <IconButton icon="link" label={t('online:copy')} onClick={() => onCopy(id)} />
                  )}
                  <IconButton
                    icon={isOwn ? 'edit' : 'report'}
                    label={isOwn ? t('records:own.open') : t('records:report.open', { name })}
                    aria-pressed={id === openId}
                    onClick={() => setOpenId(id === openId ? undefined : id)}
                  />
                </td>
              </tr>
              {id === openId && (
                <tr class="form-row" ref={reveal}>
                  <td>{formFor(entry)}</td>
                </tr>
              )}
            </Fragment>
          );
        })}
      </tbody>
    </table>
  );
}
