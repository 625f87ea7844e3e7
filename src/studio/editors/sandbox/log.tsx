import type { VNode } from 'preact';
import { groupBy } from '../../../base/math/index.ts';
import type { Beat } from '../bank/firing.ts';
import { linkToFile } from '../parts/links.tsx';
import { fileFor, useStudio } from '../shell/project.ts';

/** One thing that was done in the sandbox. */
export interface Act {
  readonly id: number;
  readonly title: string;
  readonly beats: readonly Beat[];
  /** Why nothing was played. */
  readonly refusal?: string;
}

function Heard({ beat: { key, sound }, times }: { beat: Beat; times: number }): VNode {
  const { project } = useStudio();
  const file = fileFor(project, sound);
  const silence = sound?.stem ? `${sound.stem}.wav is missing` : sound ? 'empty' : 'not set';
  return (
    <span>
      <code>{key}</code>{' '}
      {file ? (
        <a href={linkToFile(project, { file: file.path, layer: file.layer.name })}>{sound?.stem}</a>
      ) : (
        <span class={sound?.stem ? 'warning' : 'quiet'}>{silence}</span>
      )}
      {times > 1 && ` × ${times}`}
    </span>
  );
}

/** Which keys each act read and what they played, the latest first. */
export function Log({ acts }: { acts: readonly Act[] }): VNode {
  return (
    <div class="card log" role="log" aria-label="What was heard">
      {acts.length === 0 && <p class="quiet">Nothing yet. Click the land or the water to fire.</p>}
      {acts.map(({ id, title, beats, refusal }) => (
        <p key={id}>
          <b>{title}</b>
          {refusal && <span class="quiet">{refusal}</span>}
          {[...groupBy(beats, ({ key }) => key).values()].map((same) => (
            <Heard beat={same[0]} times={same.length} />
          ))}
        </p>
      ))}
    </div>
  );
}
