// What can be told of a mod when the game that it is for is not at hand.
import { groupBy } from '../../../base/math/index.ts';
import { type LoadedBank, SOUND_TDF, soundPath, tablePath } from '../bank/index.ts';
import type { FileSystem } from '../mount/index.ts';
import type { ProblemCode } from './codes.ts';
import { type Audit, counted, type Found } from './finding.ts';
import { runsOn } from './syntax.ts';
import { type SoundUse, unitsByCategory, usesOf } from './uses.ts';

/** Nearly every category of the retail game names these. */
const RETAIL_STEMS = /^(?:cantdo4|warning1|cancel2|count[1-6])$/;
/** The fewest sections of each table, and the fewest units, that pass for a whole game's. */
export const WHOLE = { categories: 40, interface: 20, units: 10 } as const;

const UNJUDGED: Partial<Record<ProblemCode, [one: string, many?: string]>> = {
  'missing-sound': ['key with no file', 'keys with no file'],
  'unknown-category': ['unknown category', 'unknown categories'],
  'unknown-weapon': ['unknown weapon'],
  'variant-gap': ['gap in numbers', 'gaps in numbers'],
  'unknown-key': ['caption with no line', 'captions with no line'],
  'unused-category': ['unused category', 'unused categories'],
  'unused-sound': ['unused sound'],
};

export function missingStems(
  files: FileSystem,
  uses: ReadonlyMap<string, readonly SoundUse[]>,
): string[] {
  return [...uses]
    .filter(([stem, all]) => !files.find(soundPath(stem)) && !all.every(runsOn))
    .map(([stem]) => stem);
}

/** Why the bank cannot be a whole game, where so much is missing that slips do not explain it. */
export function signOfMissingBase({ bank, files, folders }: LoadedBank): string | undefined {
  const uses = usesOf(bank);
  const missing = missingStems(files, uses);
  const isMuch = missing.length >= 10 && missing.length >= uses.size / 4;
  if (isMuch || missing.filter((stem) => RETAIL_STEMS.test(stem)).length >= 3) {
    return `it lacks ${missing.length} of its ${uses.size} sounds`;
  }
  const units = bank.data.units.length;
  if (units === 0 || files.find(tablePath(folders))) return undefined;
  return `it has ${counted(units, 'unit')} but no ${SOUND_TDF}`;
}

/** Whether the mod's own units account for its table, as they do in a game that is new throughout. */
function isWholeGame({ bank, files }: LoadedBank): boolean {
  const { units, categories } = bank.data;
  const served = units.filter((unit) => bank.categoryOf(unit).by !== 'unknown-name');
  if (served.length <= units.length / 2) return false;
  const speakers = unitsByCategory(bank);
  const used = categories.filter((category) => speakers.has(category));
  if (units.length >= WHOLE.units) return used.length >= categories.length / 2;
  // A few units that were given voices of their own still lean on the game's sounds.
  const uses = usesOf(bank);
  return used.length === categories.length && missingStems(files, uses).length <= uses.size / 2;
}

/** The tables that seem only to add to a game's, judged by the mod alone. */
export function guessPartialTables(loaded: LoadedBank): ('categories' | 'interface')[] {
  const { bank, documents } = loaded;
  if (bank.data.categories.length > 0 && isWholeGame(loaded)) return [];
  const isPartial = {
    categories: bank.data.categories.length < WHOLE.categories,
    interface: bank.data.interfaceSounds.length < WHOLE.interface,
  };
  return (['categories', 'interface'] as const).filter(
    (role) => isPartial[role] && documents.some((source) => source.role === role),
  );
}

/** Says once that the base game is needed, and what waits for it. It runs after the other checks. */
export function tellOfMissingBase(audit: Audit, found: readonly Found[]): void {
  const { bank, files, beneath, baseLayers, lacksBase, report } = audit;
  if (beneath || baseLayers.size > 0) return;
  const waiting = [
    ...groupBy(
      found.filter(({ needsBase }) => needsBase),
      ({ code }) => code,
    ),
  ]
    .sort(([, first], [, second]) => second.length - first.length)
    .map(([code, all]) => counted(all.length, ...(UNJUDGED[code as ProblemCode] ?? [code])));
  // A voice pack is no whole game either, but the few files that it lacks may well be slips.
  const hasUnits = bank.data.units.length > 0;
  const isPack = !hasUnits && found.some(({ code }) => code === 'missing-sound');
  if (!lacksBase && !isPack && waiting.length === 0) return;
  const sign = lacksBase ?? (hasUnits ? "its table only adds to a game's" : 'it has no units');
  const remedy = `give --base GAME to ${waiting.length > 0 ? `judge ${waiting.join(', ')}` : 'be sure'}`;
  const spot = { file: '.', line: null, layer: files.layers[0].name };
  const message = `the mod seems to need the base game, since ${sign}; ${remedy}`;
  report('note', 'needs-base', spot, message, { owner: 'the mod' });
}
