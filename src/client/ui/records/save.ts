import { download } from '../../../base/files/web/index.ts';
import { finishOf, REPLAY_EXTENSION, type Replay } from '../../../game/replay/index.ts';
import { formatTime } from '../format.ts';

/** As a download, named after its track and its winning time. */
export function saveReplay(bytes: Uint8Array<ArrayBuffer>, replay: Replay): void {
  const times = replay.setup.racers.flatMap((_, kart) => finishOf(replay, kart) ?? []);
  const time = times.length > 0 ? `-${formatTime(Math.min(...times)).replace(':', 'm')}` : '';
  download(`${replay.setup.track.id}${time}${REPLAY_EXTENSION}`, bytes);
}
