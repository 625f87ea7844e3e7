// The player's best runs, in the browser's storage. There is one for each track, course, mode, set
// of options and version of the rules, so a run replaces only one that it can be compared with.
// Storage may be forbidden or full, and a run is then kept until the page closes.

import crc32 from 'crc-32';
import { z } from 'zod';
import { type Format, NewerVersionError, parseAs } from '../../../base/text/index.ts';
import type { RacePlan } from '../../../game/content/index.ts';
import { findMode, timeTrial } from '../../../game/modes/index.ts';
import { HANDLING_VERSION } from '../../../game/race/index.ts';
import { courseOf, decodeReplay, type Replay } from '../../../game/replay/index.ts';

/** For each track, this much is kept of ghosts on courses other than the one last driven. */
export const EARLIER_GHOST_LIMITS = { count: 8, characters: 400_000 };

const schema = z.object({
  version: z.literal(1),
  /** The replay file, in base64. */
  replay: z.string(),
  storedAtMilliseconds: z.number().default(0),
});

export const GHOST: Format<z.output<typeof schema>> = {
  name: 'whirlkart-ghost',
  version: 1,
  schema,
};

/** What a run was driven on. Without a mode, it is a time trial. */
type Challenge = Pick<RacePlan, 'track' | 'options'> & Partial<Pick<RacePlan, 'mode'>>;
type Versions = Pick<Replay, 'handling' | 'modeVersion'>;

// A key is `whirlkart.ghost.TRACK.COURSE.MODE.OPTIONS.HANDLING.MODE_VERSION`.
const trackPrefix = ({ track }: Challenge): string => `whirlkart.ghost.${track.id}.`;

function coursePrefix(challenge: Challenge): string {
  const checksum = crc32.str(courseOf(challenge.track)) >>> 0;
  return `${trackPrefix(challenge)}${checksum.toString(16).padStart(8, '0')}.`;
}

function challengePrefix(challenge: Challenge): string {
  const { mode = timeTrial.id, options } = challenge;
  const pairs = Object.entries(options).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  return `${coursePrefix(challenge)}${mode}.${pairs.sort().join()}.`;
}

const keyOf = ({ plan, handling, modeVersion }: Replay): string =>
  `${challengePrefix(plan)}${handling}.${modeVersion}`;

/** The first release kept time trials under this key. It is still read, but never written. */
const releasedKeyOf = (challenge: Challenge): string =>
  `${trackPrefix(challenge)}${challenge.options.laps}`;

function storedKeys(): string[] {
  try {
    return Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? '');
  } catch {
    return [];
  }
}

interface StoredGhost {
  /** There is none if the entry is missing, damaged or from a newer release. */
  readonly replay?: Replay;
  readonly storedAtMilliseconds: number;
  readonly isNewer?: boolean;
}

function readStored(key: string): StoredGhost {
  try {
    const stored = parseAs(Object(JSON.parse(localStorage.getItem(key) ?? '')), GHOST, 'a ghost');
    const bytes = Uint8Array.from(atob(stored.replay), (char) => char.charCodeAt(0));
    return { ...stored, replay: decodeReplay(bytes) };
  } catch (error) {
    return { storedAtMilliseconds: 0, isNewer: error instanceof NewerVersionError };
  }
}

/** Each edit of a track makes a new course, so without this a maker would fill the storage. */
function removeOldestGhosts(driven: Challenge): void {
  const [onTrack, onCourse] = [trackPrefix(driven), coursePrefix(driven)];
  const isReleased = (key: string): boolean => /^\d+$/.test(key.slice(onTrack.length));
  const earlier = storedKeys()
    .filter((key) => key.startsWith(onTrack) && !key.startsWith(onCourse) && !isReleased(key))
    .map((key) => ({ key, ...readStored(key) }))
    .filter(({ isNewer }) => !isNewer)
    .sort((first, second) => second.storedAtMilliseconds - first.storedAtMilliseconds);
  let characters = 0;
  for (const [index, { key }] of earlier.entries()) {
    characters += localStorage.getItem(key)?.length ?? 0;
    if (index >= EARLIER_GHOST_LIMITS.count || characters > EARLIER_GHOST_LIMITS.characters)
      localStorage.removeItem(key);
  }
}

const newerRulesFirst = (first: Versions, second: Versions): number =>
  second.handling - first.handling || second.modeVersion - first.modeVersion;

const fasterFirst = (first: Replay, second: Replay): number =>
  Number(first.finishSeconds[0]) - Number(second.finishSeconds[0]);

export class BestRuns {
  readonly #unstored = new Map<string, Replay>();

  /** Finds the run to beat. One on another course, or under other rules, does not count. */
  find(challenge: Challenge): Replay | undefined {
    const { version } = findMode(challenge.mode ?? timeTrial.id);
    return this.#runsOn(challenge).find(
      ({ handling, modeVersion }) => handling === HANDLING_VERSION && modeVersion === version,
    );
  }

  /**
   * Finds the run to show as a ghost. Until there is a run to beat, it is the best under the latest
   * other rules, which plays from its poses.
   */
  findGhost(challenge: Challenge): Replay | undefined {
    return this.find(challenge) ?? this.#runsOn(challenge)[0];
  }

  /** Says whether the run will outlast the page. What a newer release has stored is left alone. */
  keep(replay: Replay, bytes: Uint8Array): boolean {
    const key = keyOf(replay);
    this.#unstored.set(key, replay);
    if (readStored(key).isNewer) return false;
    try {
      const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
      const ghost = { version: GHOST.version, replay: text, storedAtMilliseconds: Date.now() };
      localStorage.setItem(key, JSON.stringify(ghost));
      removeOldestGhosts(replay.plan);
      return this.#unstored.delete(key);
    } catch {
      return false;
    }
  }

  /** Another tab may have stored a better run than one that this tab could not store, so both count. */
  #runsOn(challenge: Challenge): Replay[] {
    const [prefix, course] = [challengePrefix(challenge), courseOf(challenge.track)];
    const keys = storedKeys().filter((key) => key.startsWith(prefix));
    if ((challenge.mode ?? timeTrial.id) === timeTrial.id) keys.push(releasedKeyOf(challenge));
    return [
      ...keys.flatMap((key) => readStored(key).replay ?? []),
      ...[...this.#unstored].flatMap(([key, run]) => (key.startsWith(prefix) ? run : [])),
    ]
      .filter(({ plan }) => courseOf(plan.track) === course)
      .sort((first, second) => newerRulesFirst(first, second) || fasterFirst(first, second));
  }
}
