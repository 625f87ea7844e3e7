import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type SoundReference, soundPath } from '../../../kit/ta/index.ts';
import { fileFor, useStudio } from '../shell/project.ts';
import { type ServedFile, useLoaded } from '../shell/requests.ts';
import { formatSeconds, sentence } from './format.ts';
import { Icon } from './icon.tsx';
import { PlaceLink } from './links.tsx';
import { useVoice, Waveform } from './waveform.tsx';

/** A longer sound, such as music, is not fetched for its waveform until it is played. */
const PREVIEW_BYTES = 500_000;
/** A row must stay in sight this long before its sound is fetched, so scrolling fetches nothing. */
const LINGER_MILLISECONDS = 60;

const isLong = ({ path, size }: ServedFile): boolean =>
  Number.isNaN(size) ? path.includes('music') : size > PREVIEW_BYTES;

/** Becomes true once the element has stayed in sight for a moment. */
function useWasSeen(element: { current: Element | null }): boolean {
  const [wasSeen, setWasSeen] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const observer = new IntersectionObserver((changes) => {
      clearTimeout(timer);
      if (!changes.at(-1)?.isIntersecting) return;
      timer = window.setTimeout(() => setWasSeen(true), LINGER_MILLISECONDS);
    });
    if (element.current) observer.observe(element.current);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, []);
  return wasSeen;
}

/** A small waveform that plays its file when pressed, and stops it when pressed again. */
export function ClipButton(props: {
  file: ServedFile;
  owner?: object;
  tabIndex?: number;
  onPlay?: (() => void) | undefined;
}): VNode {
  const { file, owner } = props;
  const { player } = useStudio();
  const button = useRef<HTMLButtonElement>(null);
  const voice = useVoice(file, owner);
  const [wasPressed, setWasPressed] = useState(false);
  const isWanted = (useWasSeen(button) && !isLong(file)) || wasPressed;
  const loaded = useLoaded(isWanted ? file : undefined, (file) => player.clips.load(file));
  const clip = loaded.value ?? voice?.clip;
  const fault = loaded.error ?? clip?.faultInGame;
  function toggle(): void {
    setWasPressed(true);
    if (voice) player.stop();
    else {
      player.playAlone({ file, owner });
      props.onPlay?.();
    }
  }
  return (
    <button
      ref={button}
      type="button"
      class={`clip ${fault ? 'faulty' : ''}`}
      aria-label={`Play ${file.path}`}
      aria-pressed={voice !== undefined}
      title={fault && sentence(fault)}
      tabIndex={props.tabIndex}
      onClick={toggle}
    >
      <Icon name={voice ? 'stop' : fault ? 'warning' : 'play'} />
      {loaded.error ? (
        <span>unreadable</span>
      ) : (
        <Waveform samples={clip?.buffer.getChannelData(0)} columns={36} voice={voice} />
      )}
      <time>{clip && formatSeconds(clip.seconds)}</time>
    </button>
  );
}

/** Three cells of a row: the line that names a sound, a button that plays it, and its file. */
export function SoundCells(props: { sound: SoundReference; onPlay?: () => void }): VNode {
  const { sound } = props;
  const file = fileFor(useStudio().project, sound);
  return (
    <>
      {file ? (
        <ClipButton key={file.path} file={file} owner={sound} onPlay={props.onPlay} />
      ) : (
        <span class={`no-clip ${sound.stem ? 'missing' : ''}`}>
          <Icon name={sound.stem ? 'warning' : 'mute'} />
          {sound.stem ? 'missing' : 'silent'}
        </span>
      )}
      <PlaceLink place={sound.place} isShort />
      {file ? (
        <PlaceLink place={{ file: file.path, layer: file.layer.name }} isShort />
      ) : (
        <span class="place quiet">{sound.stem ? soundPath(sound.stem) : 'empty value'}</span>
      )}
    </>
  );
}
