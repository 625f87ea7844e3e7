// Gives an event one more line in a mod's table.
import { InputError } from '../../../base/text/index.ts';
import type { SoundEvent } from '../bank/index.ts';
import { areSameLines } from '../table/changes.ts';
import { type Line, linesIn, withLines, withPlayingLines } from '../table/index.ts';
import { keysOf, playingKeysOf } from '../table/lines.ts';
import { findSection, setTdfValue, type TdfDocument } from '../tdf/index.ts';
import type { Voices } from './voices.ts';

/** One event of one category, as it plays for any version of the mod's table. */
export class EventLines {
  readonly #voices: Voices;
  readonly #category: string;
  readonly #event: SoundEvent;

  constructor(voices: Voices, category: string, event: SoundEvent) {
    this.#voices = voices;
    this.#category = category;
    this.#event = event;
  }

  playing(table: TdfDocument): (Line & { readonly key: string })[] {
    const section = findSection(this.#voices.play(table), this.#category);
    const keys = playingKeysOf(section, this.#event);
    return linesIn(section, this.#event).map((line, at) => ({ ...line, key: keys[at] }));
  }

  /** The keys that the table has and that do not play. */
  deadKeys(table: TdfDocument): string[] {
    const section = findSection(this.#voices.play(table), this.#category);
    return keysOf(section, this.#event).slice(playingKeysOf(section, this.#event).length);
  }

  /** Writes all of the event's lines. TA's own dead keys are left to the game's table. */
  rewrite(table: TdfDocument, lines: readonly Line[]): TdfDocument {
    const isMerged = this.#voices.game?.target === 'ta' && this.#voices.gameTable !== undefined;
    const edited = (isMerged ? withLines : withPlayingLines)(
      table,
      this.#category,
      this.#event,
      lines,
    );
    if (areSameLines(this.playing(edited), lines)) return edited;
    throw new InputError(`the lines of ${this.#event} would not play as written; tidy them first`, {
      file: table.file,
      line: findSection(table, this.#category)?.line,
    });
  }

  /** Adds one key where that is enough, and renumbers where it would wake or displace another. */
  add(table: TdfDocument, { sound, caption }: Line): TdfDocument {
    const before = this.playing(table);
    const key = `${this.#event}${before.length + (before[0]?.key === this.#event ? 0 : 1)}`;
    const section = findSection(table, this.#category);
    const line = { sound, caption: caption || (section?.byKey.get(`${key}text`)?.value ?? '') };
    if (!section?.byKey.has(key)) {
      let edited = setTdfValue(table, this.#category, key, sound);
      if (caption) edited = setTdfValue(edited, this.#category, `${key}text`, caption);
      if (areSameLines(this.playing(edited), [...before, line])) return edited;
    }
    return this.rewrite(table, [...before, { sound, caption }]);
  }
}
