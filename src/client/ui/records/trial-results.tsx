import './records.css';
import type { ComponentChildren, VNode } from 'preact';
import { Button } from '../dialog.tsx';
import { Fit } from '../fit.tsx';
import { formatTime } from '../format.ts';
import type { Actions } from '../model.ts';
import { t, withDecimalMark } from '../words.ts';
import { Board } from './board.tsx';
import { LinkButton } from './board-table.tsx';
import type { RunSummary, TrialModel } from './model.ts';
import { RunMarks } from './run-marks.tsx';

function Comparison(props: RunSummary & { own: number }): VNode {
  const gap = props.own - props.seconds;
  return (
    <p class="comparison">
      <Fit>{props.name}</Fit> {formatTime(props.seconds)}
      <b class={gap < 0 ? 'gained' : 'lost'}>
        {gap < 0 ? '−' : '+'}
        {withDecimalMark(Math.abs(gap).toFixed(2))}
      </b>
      <RunMarks marks={props.marks} />
    </p>
  );
}

/** The run beside the board. `children` is the table of laps. */
export function TrialResults(props: {
  trial: TrialModel;
  actions: Actions;
  children: ComponentChildren;
}): VNode {
  const { trial } = props;
  const { seconds, bestSeconds, rival } = trial;
  const isBest = seconds < (bestSeconds ?? Infinity);
  return (
    <div class="trial">
      <section data-testid="run">
        <small class={isBest ? 'best' : ''}>
          {isBest ? t('records:newBest') : t('records:yourRun')}
        </small>
        <RunMarks marks={trial.marks} />
        {props.children}
        {bestSeconds !== undefined && (
          <Comparison
            name={isBest ? t('records:oldBest') : t('records:yourBest')}
            seconds={bestSeconds}
            marks={[]}
            own={seconds}
          />
        )}
        {rival && <Comparison {...rival} own={seconds} />}
        {!trial.isKept && <p>{t('records:notKept')}</p>}
        <div class="offers">
          <LinkButton href={trial.watchLink} label={t('records:watch')} />
          <Button onClick={() => trial.save()}>{t('records:saveReplay')}</Button>
          {rival && <Button onClick={() => trial.raceOwnBest()}>{t('records:raceBest')}</Button>}
        </div>
      </section>
      <Board trial={trial} actions={props.actions} />
    </div>
  );
}
