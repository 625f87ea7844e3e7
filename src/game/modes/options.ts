import { InputError } from '../../base/text/index.ts';
import type { Mode, ModeOption, ModeOptions, OptionContext } from '../simulation/index.ts';
import { allModes } from './registry.ts';

/** The options of all modes, by name. Modes that share a name must mean the same by it. */
export function allModeOptions(): Map<string, ModeOption> {
  return new Map(allModes().flatMap((mode) => Object.entries(mode.options)));
}

/** One mode's own options: those that are given, checked, and the usual values of the others. */
export function resolveOptions(
  mode: Mode,
  given: ModeOptions,
  context: OptionContext,
): ModeOptions {
  const entries = Object.entries(mode.options).flatMap(([name, { least, most, usual }]) => {
    const value = given[name] ?? usual(context);
    if (value === undefined) return [];
    if (Number.isInteger(value) && value >= least && value <= most) return [[name, value]];
    throw new InputError(`${name} is ${value}; give a whole number from ${least} to ${most}`);
  });
  return Object.fromEntries(entries);
}
