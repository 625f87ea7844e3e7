import './bank.css';
import type { ComponentChildren, VNode } from 'preact';
import { type CategoryChoice, counted, type Unit, WEAPON_KEYS } from '../../../kit/ta/index.ts';
import { Icon } from '../parts/icon.tsx';
import { LayerName, PlaceLink, UnitLinks } from '../parts/links.tsx';
import { EmptyState, Warning } from '../parts/notice.tsx';
import { SearchableList } from '../parts/searchable-list.tsx';
import { type Address, linkTo } from '../shell/address.ts';
import { fileFor, useStudio } from '../shell/project.ts';
import { unitEntries } from './entries.ts';
import { EventTable } from './event-table.tsx';
import { SLOT_TITLES, WeaponCard } from './weapon-card.tsx';

/** The list of units, beside a view of the chosen one. */
export function UnitList(props: {
  address: Address;
  children: (unit: Unit) => ComponentChildren;
}): VNode {
  const { project } = useStudio();
  const entries = unitEntries(project);
  if (entries.length === 0) {
    return (
      <EmptyState title="No units here">
        Units are <code>.fbi</code> files in <code>units/</code>. If this mod renames that folder,
        name it with <code>--units-dir</code>. <a href={linkTo('files')}>See what is mounted</a>.
      </EmptyState>
    );
  }
  return (
    <SearchableList noun="unit" entries={entries} address={props.address}>
      {(name) => {
        const unit = project.bank.unit(name ?? '');
        if (unit) return props.children(unit);
        return <EmptyState title={name ? `There is no unit ${name}` : 'No unit matches'} />;
      }}
    </SearchableList>
  );
}

function explainChoice(unit: Unit, { category, number, by }: CategoryChoice): string | undefined {
  if (by === 'name') return undefined;
  const cause = {
    absent: 'The unit has no SoundCategory',
    number: 'SoundCategory is a number',
    'unknown-name': `No category is called “${unit.soundCategory?.value}”`,
  }[by];
  return category
    ? `${cause}, so the game uses category ${number}, ${category.name}.`
    : `${cause}, and there is no category ${number} to use instead, so nothing is heard.`;
}

/** From the FBI's line to the category to the files. */
function Chain({ unit, choice }: { unit: Unit; choice: CategoryChoice }): VNode {
  const { project } = useStudio();
  const { category, number } = choice;
  const sounds = Object.values(category?.events ?? {}).flat();
  const named = [...new Map(sounds.map((sound) => [sound.stem, sound])).values()].filter(
    ({ stem }) => stem,
  );
  const files = named.flatMap((sound) => fileFor(project, sound) ?? []);
  const missing = named.length - files.length;
  return (
    <ol class="chain" aria-label="How its sounds are found">
      <li>
        <small>Unit</small>
        <code>
          {unit.soundCategory ? `SoundCategory=${unit.soundCategory.value};` : 'no SoundCategory'}
        </code>
        <PlaceLink place={unit.soundCategory?.place ?? unit.place} />
      </li>
      <li>
        <small>Category {number}</small>
        <code>{category ? `[${category.name}]` : 'none'}</code>
        {category && <PlaceLink place={category.place} />}
      </li>
      <li>
        <small>Files</small>
        <code>
          {counted(files.length, 'sound')}
          {missing > 0 && <em>, {missing} missing</em>}
        </code>
        <span class="place">
          {files.length > 0 && <a href={linkTo('files', 'sounds')}>sounds/</a>}
          {[...new Set(files.map(({ layer }) => layer.name))].map((name) => (
            <LayerName name={name} />
          ))}
        </span>
        {missing > 0 && <span class="hint">If the base game has them, start with --base.</span>}
      </li>
    </ol>
  );
}

function UnitView({ unit }: { unit: Unit }): VNode {
  const { bank } = useStudio().project;
  const choice = bank.categoryOf(unit);
  const { category } = choice;
  const explanation = explainChoice(unit, choice);
  const slots = WEAPON_KEYS.filter((key) => unit.weapons[key]?.value);
  const alike = bank.data.units.filter(
    (other) => category && other !== unit && bank.categoryOf(other).category === category,
  );
  return (
    <>
      <header class="heading">
        <h1>{unit.title || unit.name}</h1>
        <p>
          <code>{unit.name}</code> {unit.description}
        </p>
        <a class="button" href={linkTo('sandbox', unit.name)}>
          <Icon name="target" />
          Try in the sandbox
        </a>
      </header>
      <Chain unit={unit} choice={choice} />
      {explanation && <Warning>{explanation}</Warning>}
      {category && <EventTable category={category} />}
      {slots.length > 0 && <h2>Weapons</h2>}
      {slots.map((key) => {
        const { value = '', place = unit.place } = unit.weapons[key] ?? {};
        const weapon = bank.weapon(value);
        if (weapon) return <WeaponCard weapon={weapon} slot={SLOT_TITLES[key]} namedAt={place} />;
        return (
          <Warning>
            {SLOT_TITLES[key]}: no weapon is called <code>{value}</code>.{' '}
            <PlaceLink place={place} isShort />
          </Warning>
        );
      })}
      {alike.length > 0 && <h2>Same voice: {counted(alike.length, 'other unit')}</h2>}
      <UnitLinks units={alike} />
    </>
  );
}

export function UnitsTab(address: Address): VNode {
  return <UnitList address={address}>{(unit) => <UnitView unit={unit} />}</UnitList>;
}
