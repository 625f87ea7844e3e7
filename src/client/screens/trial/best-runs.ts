// The player's best runs, in the browser's storage. There is one for each track, course, class,
// mirror, mode, set of options and version of the rules, so a run replaces only one that it can be
// compared with.
// Storage may be forbidden or full, and a run is then kept until the page closes.

import crc32 from 'crc-32';
import { z } from 'zod';
import { type Format, NewerVersionError, parseAs } from '../../../base/text/index.ts';
import { type RacePlan, USUAL_RULES } from '../../../game/content/index.ts';
import { findMode, timeTrial } from '../../../game/modes/index.ts';
import { HANDLING_VERSION } from '../../../game/race/index.ts';
import {
  courseOf,
  type Division,
  decodeReplay,
  ghostFits,
  isSameDivision,
  judgeRules,
  REPLAY_LIMITS,
  type Replay,
  trackAsRaced,
} from '../../../game/replay/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { type GhostsByName, tryStorage } from '../../profile/index.ts';
import type { GhostOutcome } from '../../ui/index.ts';

/** For each track, this much is kept of ghosts on courses other than the one last driven. */
export const EARLIER_GHOST_LIMITS = { count: 8, characters: 400_000 };

/**
 * The ghosts of one file may unpack to this much between them, and each to this many times its own
 * size besides. A real run unpacks to about five times its size.
 */
const IMPORT_LIMITS = { ghosts: 2000, sharedBytes: 50_000_000, growth: 20 };
/** An import leaves this much of the storage free, so that the profile can still grow. */
const RESERVE = { key: 'whirlkart.reserve', characters: 100_000 };
const PREFIX = 'whirlkart.ghost.';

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

/** What a run was driven on, with the track as it is raced. Without a mode, it is a time trial. */
export type Challenge = Pick<RacePlan, 'track' | 'options'> &
  Division &
  Partial<Pick<RacePlan, 'mode'>>;
type Versions = Pick<Replay, 'handling' | 'modeVersion'>;

// A key is `whirlkart.ghost.TRACK.COURSE.MODE.OPTIONS.HANDLING.MODE_VERSION`.
const trackPrefix = ({ track }: Challenge): string => `${PREFIX}${track.id}.`;

/** A mirrored track is turned back for this, so that it does not pass for an edit of the plain one. */
function coursePrefix(challenge: Challenge): string {
  const checksum = crc32.str(courseOf(trackAsRaced(challenge.track, challenge))) >>> 0;
  return `${trackPrefix(challenge)}${checksum.toString(16).padStart(8, '0')}.`;
}

function optionsOf({ options, speedClass, mirror }: Challenge): string {
  const pairs = Object.entries(options).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  if (speedClass !== USUAL_RULES.speedClass) pairs.push(`class=${speedClass}`);
  if (mirror) pairs.push('mirror=on');
  return pairs.sort().join();
}

const challengePrefix = (challenge: Challenge): string =>
  `${coursePrefix(challenge)}${challenge.mode ?? timeTrial.id}.${optionsOf(challenge)}.`;

const versionsOf = ({ mode = timeTrial.id }: Challenge): string =>
  `${HANDLING_VERSION}.${findMode(mode).version}`;

const keyOf = ({ plan, handling, modeVersion }: Replay): string =>
  `${challengePrefix(plan)}${handling}.${modeVersion}`;

/** The first release kept time trials under this key. Only an import writes it now. */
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

function parseGhost(text: string | null, limits = REPLAY_LIMITS): StoredGhost {
  try {
    const stored = parseAs(Object(JSON.parse(text ?? '')), GHOST, 'a ghost');
    const bytes = Uint8Array.from(atob(stored.replay), (char) => char.charCodeAt(0));
    return { ...stored, replay: decodeReplay(bytes, limits) };
  } catch (error) {
    return { storedAtMilliseconds: 0, isNewer: error instanceof NewerVersionError };
  }
}

const storedText = (key: string): string | null =>
  tryStorage(() => localStorage.getItem(key)) ?? null;
const readStored = (key: string): StoredGhost => parseGhost(storedText(key));

/** Says whether there was room. If not, what the key held before is still there. */
function write(key: string, text: string): boolean {
  return (
    tryStorage(() => {
      localStorage.setItem(key, text);
      return true;
    }) ?? false
  );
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

/** A run, and the text that stores it. */
interface Run {
  readonly replay: Replay;
  readonly text: string;
}

export class BestRuns {
  readonly #unstored = new Map<string, Run>();

  /** Finds the run to beat. One on another course, or under other rules, does not count. */
  find(challenge: Challenge): Replay | undefined {
    const key = challengePrefix(challenge) + versionsOf(challenge);
    const { replay } = this.#bestAt(key) ?? {};
    return replay && keyOf(replay) === key ? replay : undefined;
  }

  /**
   * Finds the runs under other rules, with the latest rules first. They cannot be driven again, so
   * they are listed whatever their laps, and however the track has changed.
   */
  findEarlier(challenge: Challenge): Replay[] {
    const { mode = timeTrial.id } = challenge;
    const today = `.${versionsOf(challenge)}`;
    return this.#keys()
      .filter((key) => key.startsWith(trackPrefix(challenge)) && !key.endsWith(today))
      .flatMap((key) => this.#bestAt(key)?.replay ?? [])
      .filter(
        (run) => judgeRules(run) && run.plan.mode === mode && isSameDivision(run.plan, challenge),
      )
      .sort((first, second) => newerRulesFirst(first, second) || fasterFirst(first, second));
  }

  /**
   * Finds the run to show as a ghost. Until there is a run to beat, it is the best under the latest
   * other rules that still fits the track, and plays from its poses.
   */
  findGhost(challenge: Challenge, track?: Track): Replay | undefined {
    const canBeRaced = (run: Replay): boolean =>
      optionsOf(run.plan) === optionsOf(challenge) && ghostFits(run, challenge.track, track);
    return this.find(challenge) ?? this.findEarlier(challenge).find(canBeRaced);
  }

  /** Says whether the run will outlast the page. What a newer release has stored is left alone. */
  keep(replay: Replay, bytes: Uint8Array): boolean {
    const key = keyOf(replay);
    const file = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    const ghost = { version: GHOST.version, replay: file, storedAtMilliseconds: Date.now() };
    const text = JSON.stringify(ghost);
    this.#unstored.set(key, { replay, text });
    if (readStored(key).isNewer || !write(key, text)) return false;
    removeOldestGhosts(replay.plan);
    return this.#unstored.delete(key);
  }

  /** Every ghost, with those that last only until the page closes, and those of a newer release. */
  exportAll(): GhostsByName {
    const entries = this.#keys()
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => {
        const text = (this.#unstored.has(key) && this.#bestAt(key)?.text) || storedText(key);
        const ghost: unknown = tryStorage(() => JSON.parse(text ?? ''));
        return ghost ? [[key.slice(PREFIX.length), ghost]] : [];
      });
    return Object.fromEntries(entries);
  }

  /** Adds a file's ghosts, and says what became of each. None replaces a better or a different run. */
  importAll(ghosts: GhostsByName): GhostOutcome[] {
    const entries = Object.entries(ghosts);
    const hasRoom = write(RESERVE.key, ' '.repeat(RESERVE.characters));
    const outcomes = entries.map(([name, ghost], index): GhostOutcome => {
      if (index >= IMPORT_LIMITS.ghosts) return 'unreadable';
      const text = JSON.stringify(ghost);
      const unpackedBytes =
        IMPORT_LIMITS.sharedBytes / entries.length + text.length * IMPORT_LIMITS.growth;
      const { replay } = parseGhost(text, { ...REPLAY_LIMITS, unpackedBytes });
      if (typeof replay?.finishSeconds[0] !== 'number') return 'unreadable';
      const key = this.#keyForImport(replay, name);
      const own = this.#bestAt(key);
      // An equal run that this tab could not store is tried again, since room may have been made.
      const lead = own ? fasterFirst(own.replay, replay) : 1;
      if (lead < 0 || (lead === 0 && !this.#unstored.has(key))) return 'slower';
      this.#unstored.set(key, { replay, text });
      if (!hasRoom || readStored(key).isNewer || !write(key, text)) return 'unstored';
      this.#unstored.delete(key);
      return 'added';
    });
    tryStorage(() => localStorage.removeItem(RESERVE.key));
    return outcomes;
  }

  /**
   * The key is made from the run itself, so a file cannot choose it. The first release's key says
   * nothing of the course, so a run keeps that only where it would displace no other course's.
   */
  #keyForImport(replay: Replay, name: string): string {
    const [key, releasedKey] = [keyOf(replay), releasedKeyOf(replay.plan)];
    if (PREFIX + name !== releasedKey || !judgeRules(replay)) return key;
    const own = this.#bestAt(releasedKey)?.replay;
    return !own || keyOf(own) === key ? releasedKey : key;
  }

  #keys(): string[] {
    return [...new Set([...storedKeys(), ...this.#unstored.keys()])];
  }

  /** Another tab may have stored a better run than one that this tab could not store, so both count. */
  #bestAt(key: string): Run | undefined {
    const text = storedText(key) ?? '';
    const { replay } = parseGhost(text);
    return [replay ? { replay, text } : [], this.#unstored.get(key) ?? []]
      .flat()
      .sort((first, second) => fasterFirst(first.replay, second.replay))[0];
  }
}
