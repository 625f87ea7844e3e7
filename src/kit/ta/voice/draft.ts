import { soundPath, stemOf } from '../bank/index.ts';
import type { Take } from '../recording/index.ts';
import { decodeSound } from '../sound/index.ts';
import { baseNameOf, haveSameBytes } from '../source.ts';
import type { TdfDocument } from '../tdf/index.ts';
import { isMadeFrom, soundOf } from './level.ts';
import type { EventLines } from './lines.ts';
import { firstFreeStem, isNumbered, namedStems } from './names.ts';
import type { Voices } from './voices.ts';

export interface PlacedLine {
  readonly recording: string;
  readonly key: string;
  readonly stem: string;
}

/** The mod's table and its new sounds, as the takes are added one by one. */
export class TableDraft {
  table: TdfDocument;
  /** The new files, by their stems. */
  readonly sounds = new Map<string, Uint8Array>();
  readonly #voices: Voices;
  readonly #lines: EventLines;
  readonly #named: ReadonlySet<string>;

  constructor(voices: Voices, table: TdfDocument, lines: EventLines) {
    this.#voices = voices;
    this.table = table;
    this.#lines = lines;
    this.#named = namedStems(voices);
  }

  /** A line is known by its file's name and by its wave's shape, which no change of level alters. */
  findLine(take: Take, wanted: string, caption: string): PlacedLine | undefined {
    const lines = this.#lines.playing(this.table);
    const at = lines.findIndex(({ sound }) => {
      const stem = stemOf(sound);
      if (!isNumbered(stem, wanted) && stem !== stemOf(baseNameOf(take.name))) return false;
      const fresh = this.sounds.get(stem);
      const made = fresh ? decodeSound(fresh) : soundOf(this.#voices, stem);
      return made !== undefined && isMadeFrom(made, take);
    });
    if (at < 0) return undefined;
    const line = lines[at];
    if (caption && caption !== line.caption)
      this.table = this.#lines.rewrite(this.table, lines.with(at, { ...line, caption }));
    return { recording: take.name, key: line.key, stem: stemOf(line.sound) };
  }

  addLine(take: Take, wanted: string, caption: string, wav: Uint8Array): PlacedLine {
    const stem = firstFreeStem(wanted, (it) => this.#isFree(it, wav));
    this.table = this.#lines.add(this.table, { sound: stem, caption });
    this.sounds.set(stem, wav);
    const lines = this.#lines.playing(this.table);
    return { recording: take.name, key: lines[lines.length - 1].key, stem };
  }

  /** A file with these very bytes that no key names was left by a command that was killed. */
  #isFree(stem: string, wav: Uint8Array): boolean {
    const { own, game } = this.#voices;
    const path = soundPath(stem);
    if (this.#named.has(stem) || this.sounds.has(stem) || game?.loaded.files.find(path))
      return false;
    return own.files
      .copies(path)
      .every(
        (file) =>
          file.layer.kind === 'folder' && file.size === wav.length && haveSameBytes(file, wav),
      );
  }
}
