// Finds the unit, category and event that a person has typed.
import { InputError } from '../../../base/text/index.ts';
import { eventOfKey, excerpt, nearestNames, unitsOf } from '../audit/index.ts';
import {
  firstByName,
  SOUND_EVENTS,
  type SoundBank,
  type SoundEvent,
  type Unit,
} from '../bank/index.ts';
import { foldPath } from '../mount/index.ts';
import { foldCase } from '../source.ts';
import type { Voices } from './voices.ts';

/** Who is to say a line. A category that is not there yet is made. */
export type Speaker = { readonly unit: Unit } | { readonly category: string };

const MOST_TITLES = 6;

/** By its `UnitName`, or else by the name of its file. */
export function unitNamed(bank: SoundBank, typed: string): Unit | undefined {
  const ending = `/${foldPath(typed).replace(/^.*\/|\.fbi$/g, '')}.fbi`;
  return (
    bank.unit(typed) ?? unitsOf(bank).find(({ place }) => foldPath(place.file).endsWith(ending))
  );
}

function speakerNamed({ bank, game }: Voices, typed: string): Speaker | undefined {
  const unit = unitNamed(bank, typed);
  if (unit) return { unit };
  // A driver without an FBI speaks with the category of its name.
  const isDriver = game?.target === 'whirlkart' && game.drivers.includes(foldCase(typed));
  const category = bank.category(typed)?.name ?? (isDriver ? typed.toUpperCase() : undefined);
  return category === undefined ? undefined : { category };
}

export const hasSpeaker = (voices: Voices, typed: string): boolean =>
  speakerNamed(voices, typed) !== undefined;

/** The units whose titles hold what was typed, or else the nearest of the `known` names. */
function suggestions(bank: SoundBank, typed: string, known: readonly { name: string }[]): string[] {
  const titled = unitsOf(bank).filter(({ title }) => foldCase(title).includes(foldCase(typed)));
  return titled.length > 0
    ? titled.slice(0, MOST_TITLES).map(({ name, title }) => `${name} (${excerpt(title)})`)
    : nearestNames(
        typed,
        [...firstByName(known).values()].map(({ name }) => name),
      );
}

export function findUnit(bank: SoundBank, typed: string): Unit {
  const unit = unitNamed(bank, typed);
  if (unit) return unit;
  if (bank.data.units.length === 0) {
    throw new InputError('there are no units here; add the game with --base, or give --units-dir');
  }
  const names = suggestions(bank, typed, bank.data.units).join(' or ');
  throw new InputError(`there is no unit ${excerpt(typed)}; did you mean ${names}?`);
}

export function noSuchSpeaker(bank: SoundBank, typed: string): InputError {
  const names = suggestions(bank, typed, [...bank.data.units, ...bank.data.categories]);
  const remedy =
    names.length > 0 ? `did you mean ${names.join(' or ')}?` : "give the game's folder with --base";
  return new InputError(`there is no unit or category ${excerpt(typed)}; ${remedy}`);
}

/** A unit, or else a category. */
export function findSpeaker(voices: Voices, typed: string): Speaker {
  const speaker = speakerNamed(voices, typed);
  if (speaker) return speaker;
  throw noSuchSpeaker(voices.bank, typed);
}

export function findEvent(typed: string): SoundEvent {
  const event = eventOfKey(typed);
  if (event) return event;
  const nearest = nearestNames(typed, SOUND_EVENTS).join(' or ');
  throw new InputError(`there is no event ${excerpt(typed)}; did you mean ${nearest}?`);
}
