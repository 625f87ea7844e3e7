// What a player hears differently, with each line to listen to.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ComparedGroup, ComparedLine } from '../../../game/content/index.ts';
import { soundPath } from '../../../kit/ta/index.ts';
import { Icon } from '../parts/icon.tsx';
import { ShowMoreList } from '../parts/notice.tsx';
import { ClipButton } from '../parts/sound-line.tsx';

function LineView({ sound, caption, isChanged, recording }: ComparedLine): VNode {
  const file = useMemo(
    () =>
      recording && {
        path: soundPath(sound),
        size: recording.size,
        address: `/api/game/recording/${recording.tag}`,
      },
    [sound, recording?.tag],
  );
  return (
    <li class={isChanged ? 'changed' : 'quiet'}>
      {file ? (
        <ClipButton file={file} />
      ) : (
        <span class={`no-clip ${sound ? 'missing' : ''}`}>
          <Icon name={sound ? 'warning' : 'mute'} />
          {sound ? 'missing' : 'silent'}
        </span>
      )}
      <span>
        <code>{sound}</code> {caption && `“${caption}”`}
      </span>
    </li>
  );
}

function Side({ title, lines }: { title: string; lines: readonly ComparedLine[] }): VNode {
  return (
    <div>
      <small>{title}</small>
      <ul aria-label={title}>
        <ShowMoreList items={lines} first={12}>
          {(line) => <LineView {...line} />}
        </ShowMoreList>
      </ul>
      {lines.length === 0 && <p class="quiet">Nothing plays.</p>}
    </div>
  );
}

export function Comparison({ groups }: { groups: readonly ComparedGroup[] }): VNode {
  if (groups.length === 0) return <p class="quiet">A player would hear no difference.</p>;
  return (
    <ShowMoreList items={groups} first={10}>
      {({ heading, units, events }) => (
        <section key={heading} class="card compared">
          <h3 title={units.join(', ').toUpperCase()}>{heading}</h3>
          <ShowMoreList items={events} first={8}>
            {({ event, change, before, after }) => (
              <div key={event} class="compared-event">
                <p>
                  <b>{event}</b> <span class="quiet">{change}</span>
                </p>
                <Side title="Before" lines={before} />
                <Side title="After" lines={after} />
              </div>
            )}
          </ShowMoreList>
        </section>
      )}
    </ShowMoreList>
  );
}
