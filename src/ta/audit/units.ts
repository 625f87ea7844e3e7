import { type CategoryChoice, tablePath, type Unit } from '../bank/index.ts';
import { findField, findSection } from '../tdf/index.ts';
import { type Audit, describePlace, excerpt, spotIn } from './finding.ts';
import { slipFinder } from './nearest.ts';
import { unitsByCategory } from './uses.ts';

const COPYRIGHT = /^Copyright .{4} Humongous Entertainment\. All rights reserved\.$/;

/** What a unit is heard with when its category is not found by name. */
export function describeFallback({ category, number }: CategoryChoice): string {
  return category
    ? `category ${number}, [${excerpt(category.name)}], plays instead`
    : `there is no category ${number} to play instead`;
}

function checkFiles({ documents, report }: Audit): void {
  for (const { file, document } of documents.filter(({ role }) => role === 'unit')) {
    const section = findSection(document, 'unitinfo');
    if (!section || !findField(section, 'unitname')?.value) {
      const message = `there is no ${section ? 'UnitName' : '[UNITINFO]'}, so the file gives no unit; add it`;
      report('warning', 'no-unit-name', spotIn(file, section), message);
      continue;
    }
    if (file.layer.kind === 'folder') {
      const message = 'TA reads FBI files only from archives; pack these with "hpi pack"';
      report('warning', 'dropped-by-ta', spotIn(file), message);
    }
    const copyright = findField(section, 'copyright');
    if (!COPYRIGHT.test(copyright?.value ?? '')) {
      const message =
        'TA drops a unit without its exact copyright line; add Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;';
      report('warning', 'dropped-by-ta', spotIn(file, copyright ?? section), message);
    }
  }
}

function categoryChecker({ bank, beneath, files, folders, report }: Audit): (unit: Unit) => void {
  const findSlip = slipFinder(bank.data.categories.map(({ name }) => name));
  const fallbackFor = (unit: Unit): string => {
    if (beneath || files.find(tablePath(folders)))
      return describeFallback((beneath ?? bank).categoryOf(unit));
    return `there is no ${tablePath(folders)} at all`;
  };
  return (unit) => {
    const { soundCategory, place } = unit;
    if (!soundCategory) {
      const message = `SoundCategory is absent, so ${fallbackFor(unit)}; add the key`;
      report('warning', 'no-category', place, message);
      return;
    }
    const { value } = soundCategory;
    const { by, category } = bank.categoryOf(unit);
    if (by === 'name' || (by === 'number' && category) || beneath?.category(value)) return;
    const slip = findSlip(value);
    let remedy = slip ? `did you mean ${excerpt(slip)}?` : 'add it to sound.tdf, or name another';
    if (/^(?:none|)$/i.test(value)) remedy = 'for silence, name a category that has no keys';
    const cause = value ? `there is no category ${excerpt(value)}` : 'SoundCategory is empty';
    const joint = files.find(tablePath(folders)) && category ? 'so' : 'and';
    const message = `${cause}, ${joint} ${fallbackFor(unit)}; ${remedy}`;
    report('warning', 'unknown-category', soundCategory.place, message);
  };
}

/** Checks that each FBI gives one unit, and that the unit has the voice which it asks for. */
export function checkUnits(audit: Audit): void {
  const { bank, beneath, report } = audit;
  checkFiles(audit);
  const checkCategory = categoryChecker(audit);
  for (const unit of bank.data.units) {
    const first = bank.unit(unit.name) ?? unit;
    if (first !== unit) {
      const message = `UnitName ${excerpt(unit.name)} is also at ${describePlace(first.place, unit.place)}, and only that one is found; rename one`;
      report('warning', 'repeated-unit', unit.place, message);
    }
    checkCategory(unit);
  }

  // A voice pack has no units, and Whirlkart lets a player pick any category.
  if (bank.data.units.length === 0 || beneath) return;
  const speakers = unitsByCategory(bank);
  for (const category of bank.data.categories) {
    if (speakers.has(category) || bank.category(category.name) !== category) continue;
    const message = `no unit speaks with [${excerpt(category.name)}]; name it in an FBI, or remove it`;
    report('note', 'unused-category', category.place, message);
  }
}
