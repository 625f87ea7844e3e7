import { type RaceFrame, readDrawnRace } from '../../../game/play/index.ts';
import { PosePlayer, type Replay } from '../../../game/replay/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { formatMarks, formatTime, type RunSummary } from '../../ui/index.ts';
import type { GhostFrame, GhostLook } from '../../view/index.ts';

/** An earlier run, kept in step with a race. It has only poses, so it can touch nothing. */
export class Ghost {
  readonly #reel: PosePlayer;
  readonly #track: Track;
  readonly #look: GhostLook;
  readonly #lastTick: number;

  constructor(replay: Replay, track: Track, { name, seconds, marks }: RunSummary) {
    // The marks keep a name in a right-to-left script from taking the time with it.
    const label = `\u2068${name}\u2069  ${formatTime(seconds)}`;
    this.#reel = new PosePlayer(replay, track);
    this.#track = track;
    this.#look = { ...replay.plan.racers[0], label, note: formatMarks(marks) };
    this.#lastTick = replay.ticks;
  }

  /** It stays out of cutscenes, and is gone once it has finished. */
  at({ race, tickShare, staging }: RaceFrame): GhostFrame | undefined {
    if (staging || race.tick > this.#lastTick) return undefined;
    const reel = this.#reel;
    reel.show(race.tick - 1 + tickShare);
    const drawn = readDrawnRace({
      race: reel.race,
      poses: reel.poses,
      track: this.#track,
      tickShare,
    });
    return { look: this.#look, kart: drawn.karts[0], pose: reel.poses[0] };
  }
}
