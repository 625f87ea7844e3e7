import type { VNode } from 'preact';
import { counted, type Weapon } from '../../../kit/ta/index.ts';
import { Icon } from '../parts/icon.tsx';
import { UnitLinks } from '../parts/links.tsx';
import { EmptyState } from '../parts/notice.tsx';
import { SearchableList } from '../parts/searchable-list.tsx';
import { type Address, linkTo } from '../shell/address.ts';
import { useStudio } from '../shell/project.ts';
import { carriersOf, weaponEntries } from './entries.ts';
import { WeaponCard } from './weapon-card.tsx';

function WeaponView({ weapon }: { weapon: Weapon }): VNode {
  const carriers = carriersOf(useStudio().project, weapon);
  return (
    <>
      <header class="heading">
        <h1>{weapon.title || weapon.name}</h1>
        <p>
          <code>{weapon.name}</code> {weapon.id !== undefined && `ID ${weapon.id}`}
        </p>
        <a class="button" href={linkTo('sandbox', carriers[0]?.name, { weapon: weapon.name })}>
          <Icon name="target" />
          Try in the sandbox
        </a>
      </header>
      <WeaponCard weapon={weapon} />
      <h2>Named by {carriers.length > 0 ? counted(carriers.length, 'unit') : 'no unit'}</h2>
      <UnitLinks units={carriers} />
    </>
  );
}

export function WeaponsTab(address: Address): VNode {
  const { project } = useStudio();
  const entries = weaponEntries(project);
  if (entries.length === 0) {
    return (
      <EmptyState title="No weapons here">
        Weapons are the sections of <code>.tdf</code> files in <code>weapons/</code>. If this mod
        renames that folder, name it with <code>--weapons-dir</code>.
      </EmptyState>
    );
  }
  return (
    <SearchableList noun="weapon" entries={entries} address={address}>
      {(name) => {
        const weapon = project.bank.weapon(name ?? '');
        if (weapon) return <WeaponView weapon={weapon} />;
        return <EmptyState title={name ? `There is no weapon ${name}` : 'No weapon matches'} />;
      }}
    </SearchableList>
  );
}
