// What a player would hear differently, with the recordings of both sides to listen to.
import { HTTPException } from 'hono/http-exception';
import { groupBy } from '../../base/math/index.ts';
import type { ComparedGroup, ComparedLine } from '../../game/content/index.ts';
import {
  type Difference,
  diffBanks,
  groupDifferences,
  type LoadedBank,
  type MountedFile,
  readSoundFile,
  soundPath,
} from '../../kit/ta/index.ts';
import { ifReadable } from './edited-mod.ts';
import { sha1 } from './mod-folder.ts';

type Lines = Difference['before'];

/** One name can mean two recordings, so a page asks for each by the hash of its bytes. */
export class Comparisons {
  readonly #recordings = new Map<string, MountedFile>();

  compare(before: LoadedBank, after: LoadedBank): ComparedGroup[] {
    const tags = new Map<MountedFile, string | undefined>();
    const recordingOf = (file: MountedFile | undefined): ComparedLine['recording'] => {
      if (!file) return null;
      if (!tags.has(file)) tags.set(file, ifReadable(() => sha1(readSoundFile(file)))[0]);
      const tag = tags.get(file);
      if (tag === undefined) return null;
      this.#recordings.set(tag, file);
      return { tag, size: file.size };
    };
    const describe = ({ files }: LoadedBank, lines: Lines, changed: Lines): ComparedLine[] =>
      lines.map((line) => ({
        sound: line.sound,
        caption: line.caption,
        isChanged: changed.includes(line),
        recording: recordingOf(line.sound ? files.find(soundPath(line.sound)) : undefined),
      }));

    const differences = diffBanks(before, after);
    const byUnit = groupBy(differences, ({ unit }) => unit);
    return groupDifferences(differences).map(({ heading, units, rows }) => ({
      heading,
      units,
      events: (byUnit.get(units[0] ?? null) ?? []).map((difference, row) => ({
        event: rows[row][0],
        change: rows[row][1],
        before: describe(before, difference.before, difference.removed),
        after: describe(after, difference.after, difference.added),
      })),
    }));
  }

  read(tag: string): Uint8Array {
    const file = this.#recordings.get(tag);
    const bytes = file && readSoundFile(file);
    if (bytes && sha1(bytes) === tag) return bytes;
    throw new HTTPException(404, {
      message: 'that recording has changed since it was compared; press Reload',
    });
  }
}
