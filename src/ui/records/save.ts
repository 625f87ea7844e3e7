import { finishOf, REPLAY_EXTENSION, type Replay } from '../../replay/index.ts';
import { formatTime } from '../format.ts';

/** Long enough for any browser to have begun the download. */
const KEEP_MILLISECONDS = 60_000;

/** As a download, named after its track and its winning time. */
export function saveReplay(bytes: Uint8Array<ArrayBuffer>, replay: Replay): void {
  const times = replay.setup.racers.flatMap((_, kart) => finishOf(replay, kart) ?? []);
  const time = times.length > 0 ? `-${formatTime(Math.min(...times)).replace(':', 'm')}` : '';
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  const download = `${replay.setup.track.id}${time}${REPLAY_EXTENSION}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
