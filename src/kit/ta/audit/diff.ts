// What a player would hear differently between two banks. Names and numbers of keys play no part.
import { groupBy } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import {
  firstByName,
  type LoadedBank,
  SOUND_EVENTS,
  type SoundReference,
  soundPath,
  WEAPON_KEYS,
  WEAPON_SOUND_KEYS,
} from '../bank/index.ts';
import { kingdomsChecksum } from '../hpi/checksum.ts';
import type { MountedFile } from '../mount/index.ts';
import { foldCase, haveSameBytes, type SourceFile } from '../source.ts';
import { excerpt, someOf } from './finding.ts';
import { readSoundFile } from './sound-files.ts';

export interface HeardLine {
  /** The stem. An empty one is silence. */
  readonly sound: string;
  readonly caption: string;
  readonly isMissing: boolean;
}

export interface Difference {
  /** The `UnitName` in lower case, or null for a sound of the interface. */
  readonly unit: string | null;
  /** An event, a weapon's key such as `weapon1 soundhit`, or a section of allsound.tdf. */
  readonly event: string;
  readonly before: readonly HeardLine[];
  readonly after: readonly HeardLine[];
  /** A sound that is in both of these has kept its name, but has another recording or caption. */
  readonly added: readonly HeardLine[];
  readonly removed: readonly HeardLine[];
}

type Reference = SoundReference & { readonly caption?: string };
type Events = Map<string, readonly Reference[]>;

function eventsOf({ bank }: LoadedBank, name: string | null): Events {
  if (name === null) {
    const sounds = [...firstByName(bank.data.interfaceSounds)];
    return new Map(sounds.map(([key, { sound }]) => [key, [sound]]));
  }
  const unit = bank.unit(name);
  if (!unit) return new Map();
  const { category } = bank.categoryOf(unit);
  const events: Events = new Map(SOUND_EVENTS.map((it) => [it, category?.events[it] ?? []]));
  for (const slot of WEAPON_KEYS) {
    const weapon = bank.weapon(unit.weapons[slot]?.value ?? '');
    for (const key of WEAPON_SOUND_KEYS) {
      const sound = weapon?.sounds[key];
      const repeats = key === 'soundstart' && weapon?.soundTrigger && weapon.burst > 1;
      if (sound) events.set(`${slot} ${key}${repeats ? ', for each shot' : ''}`, [sound]);
    }
  }
  return events;
}

/** Gives files with the same bytes the same name, whichever bank they are in. */
function recordingNamer(): (loaded: LoadedBank, stem: string) => string | undefined {
  const byChecksum = new Map<string, SourceFile[]>();
  const names = new Map<SourceFile, string | undefined>();
  const nameOf = (file: MountedFile): string | undefined => {
    try {
      const bytes = readSoundFile(file);
      const checksum = `${bytes.length} ${kingdomsChecksum(bytes)}`;
      const alike = byChecksum.get(checksum) ?? [];
      const at = alike.findIndex((other) => haveSameBytes(other, bytes));
      if (at < 0) byChecksum.set(checksum, [...alike, file]);
      return `${checksum} ${at < 0 ? alike.length : at}`;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return ({ files }, stem) => {
    const file = files.find(soundPath(stem));
    if (file && !names.has(file)) names.set(file, nameOf(file));
    return file && names.get(file);
  };
}

export function diffBanks(before: LoadedBank, after: LoadedBank): Difference[] {
  const recordingOf = recordingNamer();
  const heard = (loaded: LoadedBank, lines: readonly Reference[] = []): [string, HeardLine][] =>
    lines.map(({ stem, caption = '' }) => {
      const recording = stem && recordingOf(loaded, stem);
      const line = { sound: stem, caption, isMissing: recording === undefined };
      return [`${recording ?? `no ${stem}`}\n${caption}`, line];
    });
  const surplus = (lines: [string, HeardLine][], others: [string, HeardLine][]): HeardLine[] => {
    const twins = groupBy(others, ([identity]) => identity);
    return lines.filter(([identity]) => !twins.get(identity)?.pop()).map(([, line]) => line);
  };
  const units = [before, after].flatMap(({ bank }) =>
    bank.data.units.map((it) => foldCase(it.name)),
  );
  return [...[...new Set(units)].sort(), null].flatMap((unit) => {
    const [old, now] = [eventsOf(before, unit), eventsOf(after, unit)];
    return [...new Set([...old.keys(), ...now.keys()])].flatMap((event) => {
      const [was, is] = [heard(before, old.get(event)), heard(after, now.get(event))];
      const [added, removed] = [surplus(is, was), surplus(was, is)];
      if (added.length + removed.length === 0) return [];
      const lines = { before: was.map(([, line]) => line), after: is.map(([, line]) => line) };
      return { unit, event, ...lines, added, removed };
    });
  });
}

function describeLine({ sound, caption, isMissing }: HeardLine): string {
  const notes = [caption && `"${excerpt(caption)}"`, isMissing && '(missing)'];
  return [excerpt(sound) || 'silence', ...notes].filter(Boolean).join(' ');
}

function describeChange({ added, removed, after }: Difference): string {
  const [gained, lost] = [added.map(describeLine), removed.map(describeLine)];
  const parts = [
    ...gained.map((line) => (lost.includes(line) ? `${line} is another recording` : `+ ${line}`)),
    ...lost.filter((line) => !gained.includes(line)).map((line) => `- ${line}`),
  ];
  return parts.join(', ') + (after.length === 0 ? ', so it is silent' : '');
}

/** Units that change in the same ways are told together. */
export interface DifferenceGroup {
  /** Empty for the interface. */
  readonly units: readonly string[];
  readonly heading: string;
  readonly rows: readonly (readonly [event: string, change: string])[];
}

export function groupDifferences(
  differences: readonly Difference[],
  mostUnits = 8,
): DifferenceGroup[] {
  const perUnit = [...groupBy(differences, ({ unit }) => unit)].map(([unit, own]) => ({
    unit,
    rows: own.map((it) => [excerpt(it.event), describeChange(it)] as const),
  }));
  const alike = groupBy(perUnit, ({ unit, rows }) => JSON.stringify([unit === null, rows]));
  return [...alike.values()].map((group) => {
    const units = group.flatMap(({ unit }) => unit ?? []);
    const names = units.map((unit) => excerpt(unit).toUpperCase());
    return { units, heading: someOf(names, mostUnits) || 'The interface', rows: group[0].rows };
  });
}
