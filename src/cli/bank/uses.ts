import { InputError } from '../../base/text/index.ts';
import {
  counted,
  excerpt,
  foldPath,
  type LoadedBank,
  linkTo,
  nearestNames,
  someOf,
  stemOf,
  usesOf,
} from '../../kit/ta/index.ts';
import { print, printJson } from '../output.ts';
import { describeLink, describeSpot } from './describe.ts';

const SHOWN_UNITS = 8;

/** `typed` is a stem, a file's name, or its path in the mod or on the disk. */
export function showUses(
  { bank, files }: LoadedBank,
  typed: string,
  flags: { all?: boolean; json?: boolean } = {},
): void {
  const stem = stemOf(foldPath(typed).replace(/^(?:.*\/)?sounds\//, ''));
  const all = usesOf(bank);
  const uses = [...all].flatMap(([key, found]) => (foldPath(key) === stem ? found : []));
  const file = linkTo(files, stem);
  if (uses.length === 0 && file.layer === null) {
    const present = files
      .filesIn('sounds', '.wav')
      .map(({ path }) => stemOf(path.slice('sounds/'.length)));
    const nearest = nearestNames(stem, [...new Set([...all.keys(), ...present])]);
    const remedy = nearest.length > 0 ? `did you mean ${nearest.join(' or ')}?` : 'check the path';
    throw new InputError(`there is no ${excerpt(file.path)}, and nothing names it; ${remedy}`);
  }
  if (flags.json) {
    printJson({ stem, file, uses });
    return;
  }
  print(describeLink(file));
  for (const { kind, name, key, place, units } of uses) {
    print(`  ${describeSpot(place, files)}: ${kind} [${excerpt(name)}] ${key}`);
    if (kind === 'interface') continue;
    print(`      ${someOf(units, flags.all ? Infinity : SHOWN_UNITS) || 'no unit'}`);
  }
  const units = new Set(uses.flatMap((use) => use.units));
  const total = `Named by ${counted(uses.length, 'key')}, for ${counted(units.size, 'unit')}.`;
  print(uses.length > 0 ? total : 'Nothing plays it.');
}
