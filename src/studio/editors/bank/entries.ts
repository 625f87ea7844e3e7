import {
  counted,
  firstByName,
  type SoundReference,
  type Unit,
  type Weapon,
} from '../../../kit/ta/index.ts';
import { byName } from '../parts/format.ts';
import type { Entry } from '../parts/searchable-list.tsx';
import { fileFor, type Project, perProject } from '../shell/project.ts';

function flawIn(project: Project, sounds: readonly SoundReference[]): string | undefined {
  const missing = sounds.filter((sound) => sound.stem && !fileFor(project, sound)).length;
  return missing > 0 ? `${counted(missing, 'sound')} missing` : undefined;
}

const sorted = (entries: Entry[]): Entry[] => entries.sort((a, b) => byName(a.name, b.name));

export const unitEntries = perProject((project): Entry[] => {
  const { bank } = project;
  const flaws = new Map(
    bank.data.categories.map((category) => [
      category,
      flawIn(project, Object.values(category.events).flat()),
    ]),
  );
  return sorted(
    [...firstByName(bank.data.units).values()].map((unit) => {
      const { category, by } = bank.categoryOf(unit);
      const isLost = !category || by === 'absent' || by === 'unknown-name';
      return {
        name: unit.name,
        title: unit.title,
        detail: category?.name ?? '',
        keywords: `${unit.description} ${unit.soundCategory?.value ?? ''}`,
        flaw: isLost ? 'Its category is not found' : flaws.get(category),
      };
    }),
  );
});

export const weaponEntries = perProject((project): Entry[] =>
  sorted(
    [...firstByName(project.bank.data.weapons).values()].map((weapon) => {
      const sounds = Object.values(weapon.sounds);
      return {
        name: weapon.name,
        title: weapon.title,
        detail: weapon.burst > 1 ? `burst of ${weapon.burst}` : '',
        keywords: sounds.map(({ stem }) => stem).join(' '),
        flaw: flawIn(project, sounds),
      };
    }),
  ),
);

export function carriersOf({ bank }: Project, weapon: Weapon): Unit[] {
  return bank.data.units.filter((unit) =>
    Object.values(unit.weapons).some(({ value }) => bank.weapon(value) === weapon),
  );
}
