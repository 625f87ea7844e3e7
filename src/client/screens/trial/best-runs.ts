// The player's best run on each track, in the browser. Storage may be forbidden or full, and a
// run is then kept until the page closes.

import type { RacePlan } from '../../../game/content/index.ts';
import { courseOf, decodeReplay, type Replay } from '../../../game/replay/index.ts';

const VERSION = 1;

type Course = Pick<RacePlan, 'track' | 'options'>;

const keyOf = ({ track, options }: Course): string => `whirlkart.ghost.${track.id}.${options.laps}`;

function readStored(key: string): { version?: number; replay?: Replay } {
  try {
    const { version, replay } = JSON.parse(localStorage.getItem(key) ?? '{}');
    if (version !== VERSION) return { version };
    return { replay: decodeReplay(Uint8Array.from(atob(replay), (char) => char.charCodeAt(0))) };
  } catch {
    return {};
  }
}

export class BestRuns {
  readonly #unstored = new Map<string, Replay>();

  /** Nothing, if the track has changed shape since. Other rules are no matter, as poses are shown. */
  find(course: Course): Replay | undefined {
    const key = keyOf(course);
    const runs = [this.#unstored.get(key), readStored(key).replay].filter(
      (run): run is Replay => !!run && courseOf(run.plan.track) === courseOf(course.track),
    );
    // Another tab may have stored a better run than the one that this tab could not store.
    return runs.sort((a, b) => Number(a.finishSeconds[0]) - Number(b.finishSeconds[0]))[0];
  }

  /** Says whether it will outlast the page. What a newer release has stored is left alone. */
  keep(replay: Replay, bytes: Uint8Array): boolean {
    const key = keyOf(replay.plan);
    this.#unstored.set(key, replay);
    if ((readStored(key).version ?? 0) > VERSION) return false;
    try {
      const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
      localStorage.setItem(key, JSON.stringify({ version: VERSION, replay: text }));
      return this.#unstored.delete(key);
    } catch {
      return false;
    }
  }
}
