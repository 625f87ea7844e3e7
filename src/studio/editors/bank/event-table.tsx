import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  type Category,
  EVENT_RULES,
  pickVariant,
  SOUND_EVENTS,
  type SoundEvent,
  type Variant,
} from '../../../kit/ta/index.ts';
import { Icon } from '../parts/icon.tsx';
import { SoundCells } from '../parts/sound-line.tsx';
import { fileFor, useStudio } from '../shell/project.ts';

export function describeRules(event: SoundEvent): string {
  const { priority, cooldownSeconds } = EVENT_RULES[event];
  return `priority ${priority}${cooldownSeconds > 0 ? `, cooldown ${cooldownSeconds} s` : ''}`;
}

/** Up and down go from one event's button to the next, past the links between them. */
function moveBetweenEvents(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  const row = (event.currentTarget as HTMLElement).parentElement;
  const next = event.key === 'ArrowDown' ? row?.nextElementSibling : row?.previousElementSibling;
  next?.querySelector<HTMLElement>('.event')?.focus();
  event.preventDefault();
}

function Caption({ event, variant }: { event: SoundEvent; variant: Variant }): VNode {
  const builtIn = EVENT_RULES[event].caption;
  const title = builtIn && `Total Annihilation shows its own caption: ${builtIn}`;
  return (
    <span class={`caption ${variant.caption ? '' : 'quiet'}`} title={title}>
      {variant.caption ? <q>{variant.caption}</q> : builtIn}
    </span>
  );
}

export function EventTable({ category }: { category: Category }): VNode {
  const { project, player } = useStudio();
  // A record and not the variant itself, so that picking the same one again shows too.
  const [picked, setPicked] = useState<{ variant: Variant | undefined }>();
  const unset = SOUND_EVENTS.filter((event) => !category.events[event]);
  const events = SOUND_EVENTS.filter((event) => category.events[event]);
  function play(event: SoundEvent): void {
    const variant = pickVariant(category, event);
    setPicked({ variant });
    player.playAlone({ file: fileFor(project, variant), owner: variant });
  }
  return (
    <>
      <h2>
        Voice <span>Each press of an event picks one of its variants at random.</span>
      </h2>
      <div class="card events">
        {events.map((event, index) => (
          <section key={event} aria-label={event}>
            <button
              type="button"
              class={`button event ${index === 0 ? 'start-here' : ''}`}
              aria-label={`Play ${event}`}
              title={describeRules(event)}
              onClick={() => play(event)}
              onKeyDown={moveBetweenEvents}
            >
              <Icon name="play" />
              {event}
            </button>
            <ul>
              {category.events[event]?.map((variant) => (
                <li key={variant.key} class="sound-row" aria-current={variant === picked?.variant}>
                  <code>{variant.key}</code>
                  <Caption event={event} variant={variant} />
                  <SoundCells sound={variant} onPlay={() => setPicked({ variant })} />
                </li>
              ))}
            </ul>
          </section>
        ))}
        {unset.length > 0 && (
          <p class="unset">
            <b>No sound for</b> {unset.join(', ')}
          </p>
        )}
      </div>
    </>
  );
}
