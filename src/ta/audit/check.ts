import { groupBy } from '../../math/index.ts';
import type { LoadedBank, SoundBank } from '../bank/index.ts';
import type { Problem } from '../problem.ts';
import { ONLY_IN_TA } from './codes.ts';
import { checkEmptiness } from './empty.ts';
import type { Audit, BankInSetting, Finding } from './finding.ts';
import { compareProblems, placesOf } from './group.ts';
import { checkHidden, checkKingdomsArchives, retailLayers } from './hidden.ts';
import { checkKeys } from './keys.ts';
import { checkSoundFiles } from './sound-files.ts';
import { checkSyntax } from './syntax.ts';
import { checkUnits } from './units.ts';
import { checkWeapons } from './weapons.ts';

export const TARGETS = ['ta', 'whirlkart'] as const;
export type Target = (typeof TARGETS)[number];

export interface CheckOptions {
  /** The game that the bank is meant for. Without it, `guessTarget` decides. */
  readonly target?: Target | undefined;
}

const CHECKS = [
  checkEmptiness,
  checkSyntax,
  checkKeys,
  checkUnits,
  checkWeapons,
  checkSoundFiles,
  checkHidden,
  checkKingdomsArchives,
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

function runChecks(loaded: LoadedBank, base: string[], beneath: SoundBank | undefined): Problem[] {
  const problems = [...loaded.problems];
  const report: Audit['report'] = (severity, code, { file, line, layer }, message) => {
    problems.push({ severity, code, file, line, layer, message });
  };
  for (const check of CHECKS) check({ ...loaded, beneath, baseLayers: new Set(base), report });
  return problems;
}

/** What TA would drop is usually every file of a mod, so each cause is told once. */
function joinDropped(problems: readonly Problem[]): Finding[] {
  const isDropped = ({ code }: Problem): boolean => code === 'dropped-by-ta';
  const causes = groupBy(problems.filter(isDropped), ({ message }) => message);
  return [
    ...problems.filter((problem) => !isDropped(problem)),
    ...[...causes.values()].map((all) => ({ ...all[0], places: all.flatMap(placesOf) })),
  ];
}

/**
 * Everything that keeps a bank from sounding as its author meant, the worst first. Over a base
 * game, what is already wrong with the game alone is left out.
 */
export function checkBank(loaded: BankInSetting, options: CheckOptions = {}): Finding[] {
  const isForTa = (options.target ?? guessTarget(loaded)) === 'ta';
  const beneath = isForTa ? undefined : loaded.loadBuiltIn?.();
  const base = loaded.loadBase?.();
  const baseLayers = base ? base.files.layers.map(({ name }) => name) : retailLayers(loaded.files);
  const keyOf = ({ code, file, line, layer }: Problem): string =>
    [code, file, line, layer].join('\0');
  const known = new Set(base && runChecks(base, baseLayers, beneath).map(keyOf));
  const problems = runChecks(loaded, baseLayers, beneath).filter(
    (problem) => !known.has(keyOf(problem)) && (isForTa || !ONLY_IN_TA.has(problem.code)),
  );
  return joinDropped(problems).sort(compareProblems);
}
