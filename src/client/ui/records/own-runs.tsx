// The runs that this browser keeps, on the Records page.
import './records.css';
import type { VNode } from 'preact';
import { Button } from '../dialog.tsx';
import { formatTime } from '../format.ts';
import { phrase, t } from '../words.ts';
import { LinkButton } from './board-table.tsx';
import type { OwnRun } from './model.ts';
import { RunMarks } from './run-marks.tsx';

export function OwnRuns({ runs }: { runs: readonly OwnRun[] }): VNode {
  return (
    <table class="table board-table" data-testid="own-runs">
      <tbody>
        {runs.map((run, index) => (
          <tr key={index}>
            <td>–</td>
            <th scope="row">
              {run.name}
              {run.laps && ` · ${t('viewer:counter', { label: phrase('Laps'), value: run.laps })}`}
              <RunMarks marks={run.marks} />
            </th>
            <td>{formatTime(run.seconds)}</td>
            <td class="offers">
              <Button onClick={() => run.race()}>{t('menu:board.race')}</Button>
              <LinkButton href={run.watchLink} label={t('records:watch')} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
