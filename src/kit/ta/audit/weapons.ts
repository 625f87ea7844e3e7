import { firstByName, type SoundReference, type Weapon } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { type Audit, describePlace, excerpt } from './finding.ts';
import { typoFinder } from './nearest.ts';
import { OWNERS, setting } from './owners.ts';
import { runsOn } from './syntax.ts';

const HIGHEST_ID = 255;
/** The table that allsound.tdf and the weapons share, and how much of a file name it compares. */
const TABLE = { slots: 255, characters: 32 } as const;

function checkSlots({ bank, replacedWeapons, report }: Audit): void {
  const holders = new Map(bank.data.weapons.map((weapon) => [weapon.id, weapon]));
  for (const { id, name, place } of replacedWeapons) {
    const holder = holders.get(id) as Weapon;
    const other = describePlace(holder.place, place);
    const isRedefined = foldCase(holder.name) === foldCase(name);
    const message = isRedefined
      ? `[${excerpt(name)}] is defined again at ${other}, which wins; remove one`
      : `[${excerpt(name)}] is lost, since [${excerpt(holder.name)}] at ${other} takes ID ${id}; give one a free ID`;
    report('warning', 'replaced-weapon', place, message, {
      owner: OWNERS.weapons(name),
      detail: `id=${id}`,
    });
  }
  for (const weapon of bank.data.weapons) {
    const { id, name, place } = weapon;
    const owner = OWNERS.weapons(name);
    const first = bank.weapon(name) ?? weapon;
    if (first !== weapon) {
      const message = `[${excerpt(name)}] is also at ${describePlace(first.place, place)}, and only that one is found; rename one`;
      report('warning', 'repeated-section', place, message, { owner });
    }
    if (id === undefined) {
      const message = `TA cannot reach a weapon without an ID; give each a free one from 0 to ${HIGHEST_ID}`;
      report('warning', 'dropped-by-ta', place, message, { owner, detail: `id=${id ?? ''}` });
    } else if (id > HIGHEST_ID) {
      const message = `only a patched game has weapon IDs above ${HIGHEST_ID}; if yours is not, lower them`;
      report('warning', 'dropped-by-ta', place, message, { owner, detail: `id=${id ?? ''}` });
    }
  }
}

function checkNames(audit: Audit): void {
  const { bank, beneath, folders, lacksBase, replacedWeapons, report } = audit;
  // A patched game reads none of the retail weapons, since they are in the usual folder.
  const mayBeInGame = lacksBase !== undefined && foldCase(folders.weapons) === 'weapons';
  const findSlip = typoFinder(bank.data.weapons.map(({ name }) => name));
  const replaced = firstByName(replacedWeapons);
  for (const unit of bank.data.units) {
    for (const [key, { value, place }] of Object.entries(unit.weapons)) {
      if (!value || bank.weapon(value) || beneath?.weapon(value) || runsOn({ key, value }))
        continue;
      const lost = replaced.get(foldCase(value));
      const subject = { owner: OWNERS.unit(unit.name), detail: setting(key, value) };
      if (mayBeInGame && !lost) {
        const message = `there is no weapon ${excerpt(value)} here; add it, unless the base game has it`;
        report('note', 'unknown-weapon', place, message, { ...subject, needsBase: true });
        continue;
      }
      const slip = findSlip(value);
      const message = lost
        ? `the weapon ${excerpt(value)} lost ID ${lost.id} to another; give it a free ID`
        : `there is no weapon ${excerpt(value)}; ${slip ? `did you mean ${excerpt(slip)}?` : 'add it, or name another'}`;
      const brief = lost || slip ? undefined : `there is no ${excerpt(value)}`;
      report('warning', 'unknown-weapon', place, message, { ...subject, brief });
    }
  }
}

/** A weapon that is replaced later has taken its slots by then. */
function soundsInLoadOrder({ bank, documents, replacedWeapons }: Audit): SoundReference[] {
  const order = new Map(documents.map(({ file }, index) => [file.path, index]));
  const orderOf = ({ place }: SoundReference): number => order.get(place.file) ?? 0;
  return [...bank.data.weapons, ...replacedWeapons]
    .flatMap(({ sounds }) => Object.values(sounds))
    .filter(({ value }) => value && !runsOn({ key: 'sound', value }))
    .sort(
      (first, second) => orderOf(first) - orderOf(second) || first.place.line - second.place.line,
    );
}

function checkTable(audit: Audit): void {
  const { bank, report } = audit;
  const nameOf = ({ value }: SoundReference): string => foldCase(value.slice(0, TABLE.characters));
  const slots = [...firstByName(bank.data.interfaceSounds).values()].map(({ sound }) => sound);
  const byName = new Map(slots.map((sound) => [nameOf(sound), sound]));
  for (const sound of soundsInLoadOrder(audit)) {
    const earlier = byName.get(nameOf(sound));
    if (!earlier) {
      byName.set(nameOf(sound), sound);
      slots.push(sound);
    } else if (earlier.stem !== sound.stem) {
      const message = `TA compares only ${TABLE.characters} characters, so it plays ${excerpt(earlier.value)} here; shorten the names`;
      report('warning', 'too-long', sound.place, message, {
        owner: foldCase(excerpt(sound.value)),
      });
    }
  }
  for (const { place } of slots.slice(TABLE.slots)) {
    const cause = `allsound.tdf and the weapons need ${slots.length} of TA's ${TABLE.slots} sound slots`;
    const message = `${cause}, so ${excerpt(slots[0].value)} plays in place of these; let weapons share files`;
    // Which sounds are left over depends on the order of loading, so only their number counts.
    report('error', 'slot-overflow', place, message, { owner: 'a sound over the limit' });
  }
}

export function checkWeapons(audit: Audit): void {
  checkSlots(audit);
  checkNames(audit);
  checkTable(audit);
}
