import { type CategoryChoice, tablePath, type Unit } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { findField, findSection } from '../tdf/index.ts';
import { type Audit, describePlace, excerpt, type Found, spotIn } from './finding.ts';
import { typoFinder } from './nearest.ts';
import { OWNERS, ownerIn, setting } from './owners.ts';
import { unitsByCategory } from './uses.ts';

const COPYRIGHT = /^Copyright .{4} Humongous Entertainment\. All rights reserved\.$/;
/** The plain ways to ask for no sound, such as NONE, NO_SOUND, "" or a dash. */
const MEANS_SILENCE =
  /^[\s"'(<_-]*(?:none|null|nil|nothing|n\/a|off|false|mute|muted|silent|silence|empty|no|no[ _-]?(?:sounds?|snd|voice|category))?[\s"')>_-]*$/i;

/** What a unit is heard with when its category is not found by name. */
export function describeFallback({ category, number }: CategoryChoice): string {
  return category
    ? `category ${number}, [${excerpt(category.name)}], plays instead`
    : `there is no category ${number} to play instead`;
}

function checkFiles({ base, documents, report }: Audit): void {
  for (const source of documents.filter(({ role }) => role === 'unit')) {
    const { file, document } = source;
    const owner = ownerIn(source);
    const section = findSection(document, 'unitinfo');
    if (!section || !findField(section, 'unitname')?.value) {
      const message = `there is no ${section ? 'UnitName' : '[UNITINFO]'}, so the file gives no unit; add it`;
      report('warning', 'no-unit-name', spotIn(file, section), message, { owner });
      continue;
    }
    const copyright = findField(section, 'copyright');
    // Installing changes the game's own FBI, which keeps its line.
    const isEdit = base?.bank.unit(findField(section, 'unitname')?.value ?? '');
    if (!isEdit && !COPYRIGHT.test(copyright?.value ?? '')) {
      const message =
        'TA drops a unit without its exact copyright line; add Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;';
      report('warning', 'dropped-by-ta', spotIn(file, copyright ?? section), message, {
        owner,
        detail: 'copyright',
      });
    }
  }
}

function categoryChecker(audit: Audit): (unit: Unit) => void {
  const { bank, beneath, files, folders, lacksBase, additions, report } = audit;
  const findSlip = typoFinder(bank.data.categories.map(({ name }) => name));
  const hasTable = Boolean(files.find(tablePath(folders)));
  // The game's table has the rest of the categories, and the one that a unit falls back on.
  const usesGamesTable = lacksBase !== undefined && (!hasTable || additions.has('categories'));
  return (unit) => {
    const { soundCategory, place } = unit;
    const choice = (beneath ?? bank).categoryOf(unit);
    let fallback = describeFallback(choice);
    if (usesGamesTable) fallback = `the game's category ${choice.number} plays instead`;
    else if (!beneath && !hasTable) fallback = `there is no ${tablePath(folders)} at all`;
    const subject = { owner: OWNERS.unit(unit.name), effect: foldCase(fallback) };
    if (!soundCategory) {
      const message = `SoundCategory is absent, so ${fallback}; add the key`;
      report('warning', 'no-category', place, message, subject);
      return;
    }
    const { value } = soundCategory;
    const { by, category } = bank.categoryOf(unit);
    if (by === 'name' || (by === 'number' && category) || beneath?.category(value)) return;
    const tell = (
      severity: Found['severity'],
      message: string,
      more: Partial<Found> = {},
    ): void => {
      const detail = setting('soundcategory', value);
      report(severity, 'unknown-category', soundCategory.place, message, {
        ...subject,
        detail,
        ...more,
      });
    };
    const name = excerpt(value);
    const joint = usesGamesTable || (hasTable && category) ? 'so' : 'and';
    // A mod that drops the game's own [NONE] has taken the silence away.
    if (MEANS_SILENCE.test(value) && !audit.base?.bank.category(value)) {
      const cause = value ? `${name} is no category` : 'SoundCategory is empty';
      tell('note', `${cause}, ${joint} ${fallback}; for silence, name a category that has no keys`);
    } else if (usesGamesTable) {
      tell('note', `there is no category ${name} here; add it, unless the base game has it`, {
        needsBase: true,
      });
    } else {
      const isDropped = audit.base?.bank.category(value) !== undefined;
      const slip = isDropped ? undefined : findSlip(value);
      let remedy = slip ? `did you mean ${excerpt(slip)}?` : 'add it to sound.tdf, or name another';
      if (isDropped) remedy = "copy it from the game's sound.tdf";
      const brief = choice.category && `${name} gets [${excerpt(choice.category.name)}]; ${remedy}`;
      tell('warning', `there is no category ${name}, ${joint} ${fallback}; ${remedy}`, { brief });
    }
  };
}

/** Checks that each FBI gives one unit, and that the unit has the voice which it asks for. */
export function checkUnits(audit: Audit): void {
  const { bank, base, beneath, lacksBase, report } = audit;
  checkFiles(audit);
  const checkCategory = categoryChecker(audit);
  for (const unit of bank.data.units) {
    const first = bank.unit(unit.name) ?? unit;
    if (first !== unit) {
      const message = `UnitName ${excerpt(unit.name)} is also at ${describePlace(first.place, unit.place)}, and only that one is found; rename one`;
      const brief = `${excerpt(unit.name)} is also ${describePlace(first.place, unit.place)}; rename one`;
      report('warning', 'repeated-unit', unit.place, message, {
        owner: OWNERS.unit(unit.name),
        brief,
      });
    }
    checkCategory(unit);
  }

  // A voice pack has no units, and Whirlkart lets a player pick any category.
  if (bank.data.units.length === 0 || beneath) return;
  const speakers = unitsByCategory(bank);
  for (const category of bank.data.categories) {
    if (speakers.has(category) || bank.category(category.name) !== category) continue;
    if (base?.bank.category(category.name)) continue;
    const message = `no unit speaks with [${excerpt(category.name)}]; name it in an FBI, or remove it`;
    report('note', 'unused-category', category.place, message, {
      owner: OWNERS.categories(category.name),
      needsBase: lacksBase ? true : undefined,
    });
  }
}
