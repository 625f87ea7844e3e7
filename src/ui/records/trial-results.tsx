import './records.css';
import type { ComponentChildren, VNode } from 'preact';
import { Button } from '../dialog.tsx';
import { formatTime } from '../format.ts';
import { Board, WatchLink } from './board.tsx';
import type { TrialModel } from './model.ts';

function Comparison(props: { name: string; seconds: number; own: number }): VNode {
  const gap = props.own - props.seconds;
  return (
    <p class="comparison">
      <bdi>{props.name}</bdi> {formatTime(props.seconds)}
      <b class={gap < 0 ? 'gained' : 'lost'}>
        {gap < 0 ? '−' : '+'}
        {Math.abs(gap).toFixed(2)}
      </b>
    </p>
  );
}

/** The run beside the board. `children` is the table of laps. */
export function TrialResults(props: { trial: TrialModel; children: ComponentChildren }): VNode {
  const { trial } = props;
  const { seconds, bestSeconds, rival } = trial;
  const isBest = seconds < (bestSeconds ?? Infinity);
  return (
    <div class="trial">
      <section data-testid="run">
        <small class={isBest ? 'best' : ''}>{isBest ? 'A new personal best' : 'Your run'}</small>
        {props.children}
        {bestSeconds !== undefined && (
          <Comparison
            name={isBest ? 'Old best' : 'Your best'}
            seconds={bestSeconds}
            own={seconds}
          />
        )}
        {rival && <Comparison {...rival} own={seconds} />}
        {!trial.isKept && (
          <p>This browser would not store your ghost, so it lasts until you leave.</p>
        )}
        <div class="offers">
          <WatchLink href={trial.watchLink} />
          <Button onClick={() => trial.save()}>Save replay</Button>
          {rival && <Button onClick={() => trial.raceOwnBest()}>Race your best</Button>}
        </div>
      </section>
      <Board trial={trial} />
    </div>
  );
}
