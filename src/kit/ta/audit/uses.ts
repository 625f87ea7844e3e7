import { groupBy } from '../../../base/math/index.ts';
import {
  type Category,
  firstByName,
  SOUND_EVENTS,
  type SoundBank,
  type SoundEvent,
  type SoundReference,
  type Unit,
  WEAPON_SOUND_KEYS,
} from '../bank/index.ts';
import type { Place } from '../problem.ts';

/** One key that plays a file. */
export interface SoundUse {
  readonly kind: 'category' | 'weapon' | 'interface';
  /** The name of the category, the weapon or the section of allsound.tdf. */
  readonly name: string;
  /** In lower case, such as `select2`, `soundhit` or `sound`. */
  readonly key: string;
  /** Only a category's key has one. */
  readonly event?: SoundEvent;
  readonly value: string;
  readonly place: Place;
  /** The names of the units that speak with the category, or that have the weapon. */
  readonly units: readonly string[];
}

/** One unit for each `UnitName`. */
export const unitsOf = (bank: SoundBank): Unit[] => [...firstByName(bank.data.units).values()];

export function unitsByCategory(bank: SoundBank): Map<Category | undefined, Unit[]> {
  return groupBy(unitsOf(bank), (unit) => bank.categoryOf(unit).category);
}

/** Every key that plays a file, by the file's stem. Silent variants are left out. */
export function usesOf(bank: SoundBank): Map<string, SoundUse[]> {
  const uses: (readonly [stem: string, use: SoundUse])[] = [];
  const add = (sound: SoundReference | undefined, use: Omit<SoundUse, 'value' | 'place'>): void => {
    if (sound?.stem) uses.push([sound.stem, { ...use, value: sound.value, place: sound.place }]);
  };

  const speakers = unitsByCategory(bank);
  for (const category of bank.data.categories) {
    const units = (speakers.get(category) ?? []).map(({ name }) => name);
    for (const event of SOUND_EVENTS) {
      for (const variant of category.events[event] ?? []) {
        add(variant, { kind: 'category', name: category.name, key: variant.key, event, units });
      }
    }
  }

  const armed = unitsOf(bank).flatMap(({ name, weapons }) =>
    Object.values(weapons).map(({ value }) => ({ name, weapon: bank.weapon(value) })),
  );
  const bearers = groupBy(armed, ({ weapon }) => weapon);
  for (const weapon of firstByName(bank.data.weapons).values()) {
    const units = [...new Set(bearers.get(weapon)?.map(({ name }) => name))];
    for (const key of WEAPON_SOUND_KEYS) {
      add(weapon.sounds[key], { kind: 'weapon', name: weapon.name, key, units });
    }
  }

  for (const { name, sound } of firstByName(bank.data.interfaceSounds).values()) {
    add(sound, { kind: 'interface', name, key: 'sound', units: [] });
  }
  const byStem = groupBy(uses, ([stem]) => stem);
  return new Map([...byStem].map(([stem, pairs]) => [stem, pairs.map(([, use]) => use)]));
}
