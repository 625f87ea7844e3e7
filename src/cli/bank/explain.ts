import {
  counted,
  describeFallback,
  EVENT_RULES,
  excerpt,
  explainUnit,
  findEvent,
  findUnit,
  type LoadedBank,
  layerLabel,
  type Unit,
  type UnitChain,
} from '../../kit/ta/index.ts';
import { print, printJson, printTable } from '../output.ts';
import { describeLink, describeSpot } from './describe.ts';

type KeyLink = UnitChain['events'][number]['variants'][number];

/** `layer` is that of the section, which a mod's merged line does not share. */
function rowOf({ key, value, place, file, caption }: KeyLink, layer = place.layer): string[] {
  const target = file ? describeLink(file) : 'silence';
  return [
    `    line ${place.line}${place.layer === layer ? '' : ` in ${layerLabel(place.layer)}`}`,
    `${key}=${excerpt(value)}`,
    `-> ${target}${caption ? ` "${excerpt(caption)}"` : ''}`,
  ];
}

function printCategory({ bank }: LoadedBank, unit: Unit, chain: UnitChain): void {
  const { soundCategory, category, by, hidden } = chain;
  print(`${unit.name}${unit.title ? ` (${excerpt(unit.title)})` : ''}`);
  const written = soundCategory
    ? `SoundCategory=${excerpt(soundCategory.value)}`
    : 'no SoundCategory';
  print(`  ${describeSpot((soundCategory ?? unit).place)}: ${written}`);
  if (by === 'number' && category) print("  The value is read as a category's number.");
  else if (by !== 'name') {
    const cause = by === 'absent' ? 'The key is absent' : 'There is no such category';
    print(`  ${cause}: ${describeFallback(bank.categoryOf(unit))}.`);
  }
  if (category) {
    print(
      `  ${describeSpot(category.place)}: [${excerpt(category.name)}], category ${category.number}`,
    );
  }
  for (const spot of hidden) print(`  A hidden copy, which is never read: ${describeSpot(spot)}`);
}

function printEvents({ category, events, deadKeys }: UnitChain): void {
  const rows = events.flatMap(({ variants }) =>
    variants.map((it) => rowOf(it, category?.place.layer)),
  );
  if (rows.length > 0) printTable(rows);
  for (const { line, message } of deadKeys) print(`    line ${line}: ${message}`);
  const silent = events.filter(({ variants }) => variants.length === 0).map(({ event }) => event);
  if (silent.length > 0) print(`    No key, so silent: ${silent.join(', ')}`);
  if (events.length > 1 || rows.length === 0) return;
  const { priority, cooldownSeconds, caption } = EVENT_RULES[events[0].event];
  const pick = rows.length > 1 ? `One of these ${rows.length} is picked at random. ` : '';
  const shown = caption ? `, and shows "${caption}"` : '';
  print(
    `  ${pick}TA gives it priority ${priority} of 10 and a cooldown of ${cooldownSeconds} s${shown}.`,
  );
}

function printWeapons({ weapons }: UnitChain): void {
  for (const { key, value, place, weapon } of weapons) {
    print(`\n  ${describeSpot(place)}: ${key}=${excerpt(value)}`);
    if (!weapon) {
      print('    There is no such weapon.');
      continue;
    }
    const { name, id, burst, soundTrigger, sounds } = weapon;
    const heard = soundTrigger ? 'each heard' : 'only the first heard';
    const facts = [
      `[${excerpt(name)}]`,
      id === undefined ? 'no ID' : `ID ${id}`,
      burst > 1 && `bursts of ${counted(burst, 'shot')}, ${heard}`,
      sounds.length === 0 && 'no sounds',
    ];
    print(`  ${describeSpot(weapon.place)}: ${facts.filter(Boolean).join(', ')}`);
    if (sounds.length > 0) printTable(sounds.map((it) => rowOf(it)));
  }
}

export function showChain(
  loaded: LoadedBank,
  [unitName, eventName]: readonly string[],
  asJson = false,
): void {
  const unit = findUnit(loaded.bank, unitName);
  const chain = explainUnit(
    loaded,
    unit,
    eventName === undefined ? undefined : findEvent(eventName),
  );
  if (asJson) {
    printJson(chain);
    return;
  }
  printCategory(loaded, unit, chain);
  printEvents(chain);
  printWeapons(chain);
}
