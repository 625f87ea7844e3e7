import { foldCase } from '../source.ts';
import { readInteger } from '../tdf/index.ts';
import type { SoundEvent } from './events.ts';
import type { BankData, Category, InterfaceSound, Unit, Variant, Weapon } from './records.ts';

export interface CategoryChoice {
  /** Absent when there is no category of that number, in which case nothing is heard. */
  readonly category: Category | undefined;
  readonly number: number;
  /** `name` is the usual way. A name that matches nothing is read as a number, mostly 0. */
  readonly by: 'name' | 'number' | 'unknown-name' | 'absent';
}

/** Maps each name, in lower case, to the first entry that has it. */
export function firstByName<Entry extends { readonly name: string }>(
  entries: readonly Entry[],
): Map<string, Entry> {
  const firsts = new Map<string, Entry>();
  for (const entry of entries) {
    if (!firsts.has(foldCase(entry.name))) firsts.set(foldCase(entry.name), entry);
  }
  return firsts;
}

/**
 * Looks up which sounds a unit, a weapon or the interface plays, by the game's rules. Case is
 * ignored.
 */
export class SoundBank {
  readonly data: BankData;
  readonly #units: Map<string, Unit>;
  readonly #categories: Map<string, Category>;
  readonly #numbers: Map<Category, number>;
  readonly #weapons: Map<string, Weapon>;
  readonly #interfaceSounds: Map<string, InterfaceSound>;

  constructor(data: BankData) {
    this.data = data;
    this.#units = firstByName(data.units);
    this.#categories = firstByName(data.categories);
    this.#numbers = new Map(data.categories.map((category, number) => [category, number]));
    this.#weapons = firstByName(data.weapons);
    this.#interfaceSounds = firstByName(data.interfaceSounds);
  }

  unit(name: string): Unit | undefined {
    return this.#units.get(foldCase(name));
  }

  category(name: string): Category | undefined {
    return this.#categories.get(foldCase(name));
  }

  weapon(name: string): Weapon | undefined {
    return this.#weapons.get(foldCase(name));
  }

  interfaceSound(name: string): InterfaceSound | undefined {
    return this.#interfaceSounds.get(foldCase(name));
  }

  /** The category that a unit speaks with, and why. */
  categoryOf({ soundCategory }: Unit): CategoryChoice {
    const { categories } = this.data;
    if (!soundCategory) return { category: categories[0], number: 0, by: 'absent' };
    const named = this.category(soundCategory.value);
    if (named) return { category: named, number: this.#numbers.get(named) ?? 0, by: 'name' };
    const number = readInteger(soundCategory.value);
    const by = /^\d+$/.test(soundCategory.value) ? 'number' : 'unknown-name';
    return { category: categories[number], number, by };
  }

  /** Exactly the keys that play for a unit, each with its value, all in lower case. */
  soundsOf(unit: Unit): Record<string, string> {
    const variants = Object.values(this.categoryOf(unit).category?.events ?? {}).flat();
    return Object.fromEntries(variants.map(({ key, stem }) => [key, stem]));
  }
}

/** Picks one of an event's lines, each as likely as any other. `random` returns from 0 up to 1. */
export function pickVariant(
  category: Category | undefined,
  event: SoundEvent,
  random: () => number = Math.random,
): Variant | undefined {
  const variants = category?.events[event];
  return variants?.[Math.floor(random() * variants.length)];
}

/** When `soundstart` is heard in one firing, in seconds from its start. */
export function firingSeconds(
  { soundTrigger, burst, burstRateSeconds }: Weapon,
  mostShots = 64,
): number[] {
  const shots = soundTrigger ? Math.max(1, Math.min(mostShots, burst)) : 1;
  return Array.from({ length: shots }, (_, shot) => shot * Math.max(0, burstRateSeconds));
}
