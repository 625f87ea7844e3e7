import type { VNode } from 'preact';
import type { Problem, TrackKind } from '../../../game/track/index.ts';
import { sentence } from '../parts/format.ts';
import type { CheckProgress } from './check.ts';
import { SPEED_BANDS } from './sketch.tsx';

export function CheckSummary(props: {
  progress: CheckProgress | undefined;
  kind: TrackKind;
  problems: readonly Problem[];
  onShow(problem: Problem): void;
}): VNode {
  const { result, fault, share } = props.progress ?? {};
  const laps = result?.lapSeconds.toSorted((first, second) => first - second) ?? [];
  return (
    <section class="check-summary" data-testid="verdict">
      {share !== undefined && !result && !fault && <progress aria-label="Checking" value={share} />}
      {fault && <p class="error">The check failed: {fault}</p>}
      {result && (
        <>
          <b class={result.ok ? 'passed' : 'error'}>
            {result.ok ? 'Ready to race.' : 'Not ready yet.'}
          </b>
          {laps.length > 0 &&
            ` Bots ${props.kind === 'stage' ? 'drive' : 'lap'} it in ${laps[0].toFixed(0)} to ${laps[laps.length - 1].toFixed(0)} s.`}
          <p class="legend">
            {SPEED_BANDS.map(({ mph, colour }) => (
              <span key={mph} style={{ borderColor: colour }}>
                {mph === Infinity ? 'faster' : `< ${mph} MPH`}
              </span>
            ))}
            × rescue
          </p>
        </>
      )}
      {props.problems.map((problem, index) => (
        <button
          key={index}
          type="button"
          class={problem.severity}
          onClick={() => props.onShow(problem)}
        >
          {index + 1}. {props.kind !== 'arena' && `At ${Math.round(problem.atMetres)} m: `}
          {sentence(problem.message)}
        </button>
      ))}
    </section>
  );
}
