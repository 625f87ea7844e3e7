// Tells the faults that a mod causes from those that the base game has, or that the mod copied from it.
import { greatest, totalsBy } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { Category, LoadedBank } from '../bank/index.ts';
import { foldPath, type MountedFile } from '../mount/index.ts';
import { haveSameBytes } from '../source.ts';
import type { Found } from './finding.ts';
import { aboutOf, OWNERS } from './owners.ts';
import { unitsByCategory } from './uses.ts';

/** What a new category must share with one of the game's to be taken for a copy of it. */
const COPY = { leastLines: 5, leastShare: 0.75 } as const;

export function isCopyOf(first: MountedFile, second: MountedFile): boolean {
  if (first.size !== second.size) return false;
  try {
    return haveSameBytes(first, second.read());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return false;
  }
}

const linesIn = ({ events }: Category): string[] =>
  Object.values(events).flatMap((variants) => variants.map(({ key, stem }) => `${key}=${stem}`));

/** For each new category that began as a copy of one of the game's, that one. Both are owners. */
function originsOf({ bank }: LoadedBank, { bank: game }: LoadedBank): Map<string, string> {
  const speakers = unitsByCategory(bank);
  const originals = game.data.categories.map((category) => ({
    category,
    lines: linesIn(category),
  }));
  const originOf = (category: Category): Category | undefined => {
    const own = new Set(linesIn(category));
    const shared = (lines: string[]): number => lines.filter((line) => own.has(line)).length;
    const formerUnit = speakers
      .get(category)
      ?.map(({ name }) => game.unit(name))
      .find(Boolean);
    const former = formerUnit && game.categoryOf(formerUnit).category;
    if (former && shared(linesIn(former)) >= linesIn(former).length * COPY.leastShare)
      return former;
    const alike = originals.filter(
      ({ lines }) => shared(lines) >= Math.max(COPY.leastLines, lines.length * COPY.leastShare),
    );
    return greatest(alike, ({ lines }) => shared(lines) - lines.length / 2)?.category;
  };
  return new Map(
    bank.data.categories.flatMap((category) => {
      const origin = game.category(category.name) ? undefined : originOf(category);
      return origin ? [[OWNERS.categories(category.name), OWNERS.categories(origin.name)]] : [];
    }),
  );
}

/** Each of `known` excuses one finding, so a second fault that is just like it is still told. */
export function withoutInherited(
  found: readonly Found[],
  loaded: LoadedBank,
  known: readonly Found[],
  base: LoadedBank,
): Found[] {
  const keyOf = ({ code, owner, detail = '', effect }: Found, named = owner): string =>
    [code, aboutOf({ owner: named, detail }), effect].join('\0');
  const inBase = totalsBy(
    known,
    (finding) => keyOf(finding),
    () => 1,
  );
  const origins = originsOf(loaded, base);
  const isNewSound = ({ file, layer }: Found): boolean => {
    if (!foldPath(file).startsWith('sounds/')) return false;
    const [own, original] = [loaded, base].map(({ files }) => files.find(file));
    return (
      own?.layer.name === layer &&
      original?.layer.name !== layer &&
      !(original && isCopyOf(own, original))
    );
  };
  const seen = new Map<string, number>();
  return found.filter((finding) => {
    if (isNewSound(finding)) return true;
    const count = (seen.get(keyOf(finding)) ?? 0) + 1;
    seen.set(keyOf(finding), count);
    return count > (inBase.get(keyOf(finding, origins.get(finding.owner))) ?? 0);
  });
}
