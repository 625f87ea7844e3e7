import type { ComponentChildren, VNode } from 'preact';
import type { SoundBank, Unit, Weapon } from '../../../kit/ta/index.ts';
import { weaponEntries } from '../bank/entries.ts';
import { describeBurst } from '../bank/firing.ts';
import { changeQuery } from '../shell/address.ts';
import { useStudio } from '../shell/project.ts';

function carriedBy(bank: SoundBank, unit: Unit | undefined): Weapon[] {
  const { weapon1, weapon2, weapon3 } = unit?.weapons ?? {};
  const names = [weapon1, weapon2, weapon3].flatMap((slot) => slot?.value || []);
  return [...new Set(names.flatMap((name) => bank.weapon(name) ?? []))];
}

/** The one that is named, or else the unit's first. An unarmed unit borrows one that is heard. */
export function chooseWeapon(
  bank: SoundBank,
  unit: Unit | undefined,
  name: string | undefined,
): Weapon | undefined {
  return (
    (name ? bank.weapon(name) : undefined) ??
    carriedBy(bank, unit)[0] ??
    bank.weapon(bank.data.weapons.find(({ sounds }) => sounds.soundstart)?.name ?? '')
  );
}

/** Any weapon of the bank, the unit's own first. `children` stand beside it. */
export function WeaponPicker(props: {
  unit: Unit | undefined;
  weapon: Weapon | undefined;
  children: ComponentChildren;
}): VNode {
  const { unit, weapon } = props;
  const { project } = useStudio();
  const own = carriedBy(project.bank, unit).map(({ name }) => name);
  const others = weaponEntries(project).flatMap(({ name }) => (own.includes(name) ? [] : [name]));
  const isBorrowed = unit && weapon && !own.includes(weapon.name);
  const optionsOf = (label: string, names: string[]): VNode | false =>
    names.length > 0 && (
      <optgroup label={label}>
        {names.map((name) => (
          <option value={name}>{name}</option>
        ))}
      </optgroup>
    );
  return (
    <div class="toolbar">
      <select
        class="button"
        aria-label="Weapon"
        value={weapon?.name ?? ''}
        onChange={(event) => changeQuery({ weapon: event.currentTarget.value })}
      >
        {!weapon && <option value="">No weapon</option>}
        {optionsOf('Its own', own)}
        {optionsOf('Others', others)}
      </select>
      {props.children}
      <span class="quiet">
        {isBorrowed && 'Not its own weapon. '}
        {weapon && describeBurst(weapon)}
      </span>
    </div>
  );
}
