// Gets a speaker's category into the mod's table, as a copy of the game's or as one of its own.
import { InputError } from '../../../base/text/index.ts';
import { excerpt, unitsOf } from '../audit/index.ts';
import { isStray, runsOn } from '../audit/syntax.ts';
import { type Category, KEPT_CHARACTERS, SOUND_EVENTS, type Unit } from '../bank/index.ts';
import { baseNameOf, foldCase } from '../source.ts';
import { linesIn, withLines } from '../table/index.ts';
import {
  appendTdfSections,
  encodeTdf,
  findSection,
  parseTdf,
  setTdfValue,
  type TdfDocument,
} from '../tdf/index.ts';
import { sectionText, type Voices } from './voices.ts';

const PLAIN_NAME = new RegExp(`^[A-Za-z_][\\w-]{0,${KEPT_CHARACTERS.categoryName - 1}}$`);

/** Adds a section called `name` with the text of the category that plays as `from`, if any does. */
export function withCopy(voices: Voices, name: string, from: string | undefined): TdfDocument {
  const { table } = voices;
  if (findSection(table, name)) return table;
  const played = voices.play(table);
  const section = from === undefined ? undefined : findSection(played, from);
  // TA's lines stay when a mod is merged in, and a copy of them would undo another player's patch.
  const isMerged = voices.game?.target === 'ta' && isGames(voices, name);
  if (!section || isMerged) return appendTdfSections(table, [`[${name}]\n{\n}`]);
  const sound = section.fields.filter((field) => !isStray(field.key) && !runsOn(field));
  // A slip in the game's own text would become the mod's, and keep it from being installed.
  const body =
    sound.length === section.fields.length && section.isClosed
      ? sectionText(played, section).replace(/^\[[^\]]*\]/, '')
      : `\n{\n${sound.map(({ key, value }) => `\t${key}=${value};\n`).join('')}}`;
  const copy = parseTdf(`[${name}]${body}`);
  // Installing closes the gaps of a new category, which would give its dead keys a voice.
  const events = foldCase(name) === foldCase(section.name) ? [] : SOUND_EVENTS;
  const { source } = events.reduce(
    (edited, event) => withLines(edited, name, event, linesIn(copy.sections[0], event)),
    copy,
  );
  return appendTdfSections(table, [source.text]);
}

export function unitsWith({ bank }: Voices, category: Category | undefined): Unit[] {
  return category
    ? unitsOf(bank).filter((unit) => bank.categoryOf(unit).category === category)
    : [];
}

const isGames = ({ gameTable }: Voices, name: string): boolean =>
  gameTable !== undefined && findSection(gameTable.table, name) !== undefined;

/** The game's categories never count, since any unit that is installed later may name them. */
export function hasOwnCategory(voices: Voices, unit: Unit): boolean {
  const { category, by, number } = voices.bank.categoryOf(unit);
  if (!category || by !== 'name' || unitsWith(voices, category).length > 1) return false;
  if (voices.game) return voices.game.target === 'whirlkart' || !isGames(voices, category.name);
  return number > 0 || voices.bank.data.categories.length === 1;
}

/** A copy that no unit has is what a command left that was killed before it wrote the FBI. */
function isSpareCopy(voices: Voices, spare: Category, of: Category | undefined): boolean {
  const holdsAll = SOUND_EVENTS.every((event) =>
    (of?.events[event] ?? []).every(({ stem }, at) => spare.events[event]?.[at]?.stem === stem),
  );
  return holdsAll && !isGames(voices, spare.name) && unitsWith(voices, spare).length === 0;
}

/** A name that no other unit would come to speak with. */
export function nameOwnCategory(voices: Voices, unit: Unit, wanted: string | undefined): string {
  const { bank } = voices;
  const named = new Set(
    bank.data.units
      .filter((other) => other !== unit)
      .map(({ soundCategory }) => foldCase(soundCategory?.value ?? '')),
  );
  const isFree = (name: string): boolean => {
    const holder = bank.category(name);
    if (named.has(foldCase(name))) return false;
    return !holder || isSpareCopy(voices, holder, bank.categoryOf(unit).category);
  };
  if (wanted === undefined) {
    const stem = `${unit.name.toUpperCase().replace(/\W/g, '_').replace(/^\d/, '_$&')}_VOICE`;
    let name = stem;
    for (let number = 2; !isFree(name); number++) name = `${stem}${number}`;
    return name;
  }
  if (!PLAIN_NAME.test(wanted)) {
    const rule = `start with a letter, and use up to ${KEPT_CHARACTERS.categoryName} letters, digits, _ and -`;
    throw new InputError(`"${excerpt(wanted)}" cannot name a category; ${rule}`);
  }
  if (isFree(wanted)) return wanted;
  throw new InputError(`the name [${wanted}] is in use already; choose another`);
}

/** The unit's FBI with only its `SoundCategory` changed, and its path in the mod. */
export function fbiNaming(
  { own, game, mod }: Voices,
  unit: Unit,
  category: string,
): { path: string; bytes: Uint8Array } {
  const isOwn = own.bank.data.units.includes(unit);
  const file = (isOwn ? own : game?.loaded)?.files.find(unit.place.file);
  const path = `${own.folders.units}/${baseNameOf(unit.place.file)}`;
  if (!file || (!isOwn && own.files.find(path))) {
    const message = `this file is not the FBI of ${excerpt(unit.name)}, but has its name; repair or remove it`;
    throw new InputError(message, { file: `${mod.name}/${path}` });
  }
  const fbi = parseTdf(file.read(), `${file.layer.name}/${file.path}`);
  return { path, bytes: encodeTdf(setTdfValue(fbi, 'UNITINFO', 'SoundCategory', category)) };
}
