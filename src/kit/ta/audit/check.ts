import { groupBy } from '../../../base/math/index.ts';
import type { LoadedBank, SoundBank } from '../bank/index.ts';
import { withFullTables } from '../table/index.ts';
import { type AcceptedFinding, acceptanceTest } from './accepted.ts';
import { checkArchives } from './archives.ts';
import { asInstalled, READING_CODES } from './as-installed.ts';
import { ONLY_IN_TA } from './codes.ts';
import { checkEmptiness } from './empty.ts';
import type { Audit, BankInSetting, Finding, Found } from './finding.ts';
import { compareProblems, placesOf } from './group.ts';
import { checkHidden, retailLayers } from './hidden.ts';
import { withoutInherited } from './inherited.ts';
import { checkKeys } from './keys.ts';
import { guessPartialTables, signOfMissingBase, tellOfMissingBase } from './needs-base.ts';
import { aboutOf, fileOwner } from './owners.ts';
import { checkSoundFiles } from './sound-files.ts';
import { checkSyntax } from './syntax.ts';
import { checkUnits } from './units.ts';
import { checkWeapons } from './weapons.ts';

export const TARGETS = ['ta', 'whirlkart'] as const;
export type Target = (typeof TARGETS)[number];

export interface CheckOptions {
  /** The game that the bank is meant for. Without it, `guessTarget` decides. */
  readonly target?: Target | undefined;
  /** Findings that the project knows of. They are marked, and not left out. */
  readonly accepted?: readonly AcceptedFinding[] | undefined;
}

const CHECKS = [
  checkEmptiness,
  checkSyntax,
  checkKeys,
  checkUnits,
  checkWeapons,
  checkSoundFiles,
  checkHidden,
  checkArchives,
];
/** No unit or weapon works in TA without these, and Whirlkart reads none of them. */
const KEYS_OF_TA = ['objectname', 'copyright', 'id'];

/** A bank is for TA, unless it has none of TA's own keys and builds on a name of Whirlkart's. */
export function guessTarget({ bank, documents, loadBase, loadBuiltIn }: BankInSetting): Target {
  const hasKeyOfTa = documents.some(({ document }) =>
    document.sections.some(({ byKey }) => KEYS_OF_TA.some((key) => byKey.has(key))),
  );
  if (hasKeyOfTa || loadBase || !loadBuiltIn) return 'ta';
  const builtIn = loadBuiltIn();
  const { units, categories, weapons } = bank.data;
  const buildsOnOurs =
    units.some((unit) => builtIn.unit(unit.name) || builtIn.categoryOf(unit).by === 'name') ||
    categories.some(({ name }) => builtIn.category(name)) ||
    weapons.some(({ name }) => builtIn.weapon(name));
  return buildsOnOurs ? 'whirlkart' : 'ta';
}

type Checked = Omit<Audit, 'report'>;

/** A bank with no base named. Of a base game itself, every layer is the game's. */
function standingAlone(loaded: LoadedBank, gameLayers: string[], beneath?: SoundBank): Checked {
  const mayNeedBase = !beneath && gameLayers.length === 0;
  const partial = mayNeedBase ? guessPartialTables(loaded) : [];
  return {
    ...loaded,
    mounted: loaded.files,
    base: undefined,
    beneath,
    baseLayers: new Set(gameLayers),
    lacksBase: mayNeedBase ? signOfMissingBase(loaded) : undefined,
    additions: new Map(partial.map((role) => [role, undefined])),
  };
}

function runChecks(checked: Checked): Found[] {
  const found: Found[] = checked.problems.map((problem) => ({
    ...problem,
    owner: fileOwner(problem.file),
    effect: READING_CODES.includes(problem.code) ? problem.message : '',
  }));
  const report: Audit['report'] = (severity, code, { file, line, layer }, message, subject) => {
    found.push({ severity, code, file, line, layer, message, ...subject });
  };
  const audit = { ...checked, report };
  for (const check of CHECKS) check(audit);
  tellOfMissingBase(audit, found);
  return found;
}

/** Every finding by itself, and the bank that they were found in. */
export function auditBank(
  loaded: BankInSetting,
  { target = guessTarget(loaded), accepted = [] }: CheckOptions = {},
): { checked: Checked; found: (Found & Finding)[] } {
  const beneath = target === 'ta' ? undefined : loaded.loadBuiltIn?.();
  const base = loaded.loadBase?.();
  let checked: Checked;
  let found: Found[];
  if (base) {
    const installed = asInstalled(loaded, base);
    const merged = withFullTables(
      base,
      [...installed.additions.keys()].filter(
        (role) => role === 'categories' || role === 'interface',
      ),
    );
    const game = standingAlone(
      merged,
      base.files.layers.map(({ name }) => name),
      beneath,
    );
    checked = { ...game, ...installed, mounted: loaded.files, base };
    found = withoutInherited(runChecks(checked), checked, runChecks(game), merged);
  } else {
    checked = standingAlone(loaded, retailLayers(loaded.files), beneath);
    found = runChecks(checked);
  }
  const isAccepted = acceptanceTest(accepted);
  return {
    checked,
    found: found
      .filter(({ code }) => target === 'ta' || !ONLY_IN_TA.has(code))
      .map((finding) => ({ ...finding, about: aboutOf(finding) }))
      .map((finding) => (isAccepted(finding) ? { ...finding, accepted: true } : finding)),
  };
}

/** As plain data, the worst first. What TA would drop is usually every file, so each cause is told once. */
export function toReport(found: readonly (Found & Finding)[]): Finding[] {
  const problems = found.map(({ owner, detail, effect, field, ...finding }): Finding => finding);
  const isDropped = ({ code }: Finding): boolean => code === 'dropped-by-ta';
  const causes = groupBy(
    problems.filter(isDropped),
    ({ message, accepted }) => `${accepted} ${message}`,
  );
  return [
    ...problems.filter((problem) => !isDropped(problem)),
    ...[...causes.values()].map((all) => ({ ...all[0], places: all.flatMap(placesOf) })),
  ].sort(compareProblems);
}

/**
 * Everything that keeps a bank from sounding as its author meant, the worst first. Over a base
 * game, only what the mod causes is told.
 */
export function checkBank(loaded: BankInSetting, options: CheckOptions = {}): Finding[] {
  return toReport(auditBank(loaded, options).found);
}
