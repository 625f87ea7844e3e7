import type { VNode } from 'preact';
import { groupBy } from '../../../base/math/index.ts';
import type { TimedSound } from '../bank/firing.ts';
import { linkToFile } from '../parts/links.tsx';
import { fileFor, useStudio } from '../shell/project.ts';

/** One thing that was done in the sandbox. */
export interface SandboxAction {
  readonly id: number;
  readonly title: string;
  readonly timedSounds: readonly TimedSound[];
  /** Why nothing was played. */
  readonly refusal?: string;
}

function PlayedSound({
  timedSound: { key, sound },
  times,
}: {
  timedSound: TimedSound;
  times: number;
}): VNode {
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
export function Log({ actions }: { actions: readonly SandboxAction[] }): VNode {
  return (
    <div class="card log" role="log" aria-label="What was heard">
      {actions.length === 0 && (
        <p class="quiet">Nothing yet. Click the land or the water to fire.</p>
      )}
      {actions.map(({ id, title, timedSounds, refusal }) => (
        <p key={id}>
          <b>{title}</b>
          {refusal && <span class="quiet">{refusal}</span>}
          {[...groupBy(timedSounds, ({ key }) => key).values()].map((same) => (
            <PlayedSound timedSound={same[0]} times={same.length} />
          ))}
        </p>
      ))}
    </div>
  );
}
