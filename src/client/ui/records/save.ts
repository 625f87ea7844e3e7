import { download } from '../../../base/files/web/index.ts';
import { REPLAY_EXTENSION, type Replay } from '../../../game/replay/index.ts';
import { formatTime } from '../format.ts';

/** Downloads a replay, named after its track and its winning time. */
export function saveReplay(bytes: Uint8Array<ArrayBuffer>, replay: Replay): void {
  const times = replay.plan.racers.flatMap((_, kart) => replay.finishSeconds[kart] ?? []);
  const time = times.length > 0 ? `-${formatTime(Math.min(...times)).replace(':', 'm')}` : '';
  download(`${replay.plan.track.id}${time}${REPLAY_EXTENSION}`, bytes);
}
