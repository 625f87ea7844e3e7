// Works out which game a mod is for, where nobody has said.
import { InputError } from '../../../base/text/index.ts';
import { excerpt, guessTarget } from '../audit/index.ts';
import type { LoadedBank, SoundBank } from '../bank/index.ts';
import type { MountOptions } from '../mount/index.ts';
import { type FileSource, foldCase } from '../source.ts';
import { unitsWith } from './category.ts';
import { hasSpeaker, noSuchSpeaker, unitNamed } from './speaker.ts';
import { openVoices, type Voices, type WhirlkartGame } from './voices.ts';

export interface VoiceSources {
  readonly mod: FileSource;
  readonly options: MountOptions;
  readonly whirlkart: WhirlkartGame;
  /** The game that the user works with as a rule, if there is one. */
  loadUsualGame(): LoadedBank | undefined;
}

/** A mod of a few units names the game's categories, and those are no slips to be replaced. */
export function hasOwnCategories(bank: SoundBank): boolean {
  const choices = bank.data.units.map((unit) => bank.categoryOf(unit).by);
  const count = (wanted: string): number => choices.filter((by) => by === wanted).length;
  return count('name') > 0 && count('name') >= count('unknown-name');
}

function isWholeFor(voices: Voices, typed: string): boolean {
  const { bank } = voices;
  const unit = unitNamed(bank, typed);
  if (unit) return bank.categoryOf(unit).by === 'name' || hasOwnCategories(bank);
  return unitsWith(voices, bank.category(typed)).length > 0 && hasOwnCategories(bank);
}

/** The first that knows the name: the mod by itself, the usual game, or Whirlkart. */
export function chooseVoices(sources: VoiceSources, typed: string): Voices {
  const { mod, options, whirlkart } = sources;
  const alone = openVoices(mod, undefined, options);
  const ours = openVoices(mod, whirlkart, options);
  const isOurs = guessTarget({ ...alone.own, loadBuiltIn: () => whirlkart.loaded.bank }) !== 'ta';
  if (isWholeFor(alone, typed)) return isOurs ? ours : alone;

  const loaded = sources.loadUsualGame();
  const usual = loaded && openVoices(mod, { target: 'ta', loaded }, options);
  const isDriver = whirlkart.drivers.includes(foldCase(typed));
  if (usual && hasSpeaker(usual, typed) && !(isDriver && !unitNamed(usual.bank, typed)))
    return usual;
  if (isDriver || (isOurs && hasSpeaker(ours, typed))) return ours;
  // Every whole category has a line for being selected. A part of one needs the game's numbers.
  if (alone.bank.category(typed)?.events.select) return alone;
  if (hasSpeaker(alone, typed)) {
    const message = `the mod holds only part of the voice of ${excerpt(typed)}; give the game's folder with --base`;
    throw new InputError(message, { file: mod.name });
  }
  if (usual) throw noSuchSpeaker(usual.bank, typed);
  const remedy = "For a unit of TA, give the game's folder with --base";
  if (hasOwnCategories(alone.bank) && !isOurs)
    throw new InputError(`${noSuchSpeaker(alone.bank, typed).message} ${remedy}`);
  throw new InputError(
    `${excerpt(typed)} is none of Whirlkart's drivers (${whirlkart.drivers.join(', ')}). ${remedy}`,
  );
}
