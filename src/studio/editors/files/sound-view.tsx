import type { VNode } from 'preact';
import { counted, type MountedFile, type SoundUse } from '../../../kit/ta/index.ts';
import { formatCount, formatSeconds } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { PlaceLink } from '../parts/links.tsx';
import { ShowMoreList, Warning } from '../parts/notice.tsx';
import { useVoice, Waveform } from '../parts/waveform.tsx';
import { linkTo } from '../shell/address.ts';
import type { Clip } from '../shell/clip.ts';
import { useStudio } from '../shell/project.ts';
import { useLoaded } from '../shell/requests.ts';
import { usesOfFile } from './uses.ts';

const MOST_DRAWN_CHANNELS = 2;

function describeClip({ buffer, info, seconds }: Clip): string {
  const count = info?.channelCount ?? buffer.numberOfChannels;
  const channels = ['mono', 'stereo'][count - 1] ?? `${count} channels`;
  const format = info && [`${formatCount(info.sampleRate)} Hz`, info.encoding];
  return [formatSeconds(seconds), channels, ...(format ?? [])].join(' · ');
}

function Deck({ file, clip }: { file: MountedFile; clip: Clip }): VNode {
  const { player } = useStudio();
  const voice = useVoice(file);
  const channelCount = Math.min(MOST_DRAWN_CHANNELS, clip.buffer.numberOfChannels);
  function playFromPointer(event: MouseEvent): void {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    player.playAlone({ file, fromShare: Math.max(0, (event.clientX - left) / width) });
  }
  return (
    <div class="card deck">
      <button type="button" tabIndex={-1} title="Play from here" onClick={playFromPointer}>
        {Array.from({ length: channelCount }, (_, channel) => (
          <Waveform samples={clip.buffer.getChannelData(channel)} columns={220} voice={voice} />
        ))}
      </button>
      <p class="toolbar">
        <button
          type="button"
          class="button"
          onClick={() => (voice ? player.stop() : player.playAlone({ file }))}
        >
          <Icon name={voice ? 'stop' : 'play'} />
          {voice ? 'Stop' : 'Play'}
        </button>
        <span class="quiet">{describeClip(clip)}</span>
      </p>
    </div>
  );
}

function Use({ use: { kind, name, key, place, units } }: { use: SoundUse }): VNode {
  return (
    <li>
      <small>{kind}</small>
      <code>
        [{name}] {key}
      </code>
      <div class="pills">
        <ShowMoreList items={units} first={3}>
          {(unit) => <a href={linkTo('units', unit)}>{unit}</a>}
        </ShowMoreList>
      </div>
      <PlaceLink place={place} isShort />
    </li>
  );
}

export function SoundView({ file }: { file: MountedFile }): VNode {
  const { project, player } = useStudio();
  const { value: clip, error } = useLoaded(file, (file) => player.clips.load(file));
  const uses = project.files.find(file.path) === file ? usesOfFile(project, file) : [];
  return (
    <>
      {error && <Warning>It cannot be played: {error}</Warning>}
      {clip && <Deck file={file} clip={clip} />}
      {uses.length > 0 && (
        <>
          <h2>Played by {counted(uses.length, 'key')}</h2>
          <ul class="card layers uses">
            <ShowMoreList items={uses} first={20}>
              {(use) => <Use use={use} />}
            </ShowMoreList>
          </ul>
        </>
      )}
    </>
  );
}
