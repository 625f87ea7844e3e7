// Names as exporters and artists write them, reduced to what they say. Two names match only when
// all their words do, so `Death_Idle` is never `Idle`.

/** The words that tools add to names, which say nothing about the action or the limb. */
export interface Dialect {
  readonly noise: ReadonlySet<string>;
  readonly shortForms: ReadonlyMap<string, string>;
  /** Whether `Hit_A` is a take of `Hit`, as `Hit_01` is. */
  readonly hasLetteredTakes: boolean;
}

const setOf = (words: string): Set<string> => new Set(words.split(' '));
const SIDES = { l: 'left', r: 'right' };
const CORNERS = Object.entries({ f: 'front', r: 'rear', b: 'rear' }).flatMap(([end, endWord]) =>
  Object.entries(SIDES).flatMap(([side, sideWord]): [string, string][] => [
    [end + side, `${endWord} ${sideWord}`],
    [side + end, `${endWord} ${sideWord}`],
  ]),
);

export const CLIP_DIALECT: Dialect = {
  noise: setOf('action anim animation armature clip cycle loop looping rig take'),
  shortForms: new Map(Object.entries(SIDES)),
  hasLetteredTakes: true,
};

export const BONE_DIALECT: Dialect = {
  noise: setOf('armature b base bip bn bone c cc def j jnt joint mixamorig rig'),
  shortForms: new Map([...Object.entries({ ...SIDES, back: 'rear' }), ...CORNERS]),
  hasLetteredTakes: false,
};

/** A prefix that most names share is the character's name, unless it is one of these. */
const TELLING_PREFIXES = setOf(
  'left right front rear death dead die swim swimming crouch jump fall lie sleep block wheel',
);
const FEWEST_TO_SHARE_A_PREFIX = 3;
const SERIAL = /_\d{1,5}$/;
const FEWEST_WITH_SERIALS = 10;
/** What FBX takes leave after the action's name, as in `Armature|Idle|BaseLayer`. */
const EMPTY_SEGMENT = /^\s*(?:base ?layer|layer ?\d*|take ?\d*)?\s*$/i;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;

const isNumber = (word: string): boolean => /^\d+$/.test(word);

function wordsOf(name: string, { shortForms }: Dialect): string[] {
  const segments = name.normalize('NFKC').split(/[|:@]/);
  const segment = segments.findLast((text) => !EMPTY_SEGMENT.test(text)) ?? name;
  return (segment.match(WORD) ?? [])
    .map((word) => word.toLowerCase().replace(/^0+(?=\d)/, ''))
    .flatMap((word) => shortForms.get(word)?.split(' ') ?? word);
}

/** The side may stand anywhere, and the other words may be run together or in any order. */
function keysOf(words: readonly string[]): string[] {
  const isSide = (word: string): boolean => word === 'left' || word === 'right';
  const others = words.filter((word) => !isSide(word));
  if (words.length === 0) return [];
  return [
    others.join('') + words.filter(isSide).join(''),
    words.join(''),
    words.toSorted().join(' '),
  ];
}

function sharedPrefix(names: readonly string[][]): string | undefined {
  const counts = new Map<string, number>();
  for (const [first, second] of names)
    if (second !== undefined) counts.set(first, (counts.get(first) ?? 0) + 1);
  const fewest = Math.max(FEWEST_TO_SHARE_A_PREFIX, (names.length * 2) / 3);
  return [...counts].find(([word, count]) => count >= fewest && !TELLING_PREFIXES.has(word))?.[0];
}

/** Sketchfab ends every name with a number of its own, so `spine.006` becomes `spine.006_07`. */
function withoutSerials(names: readonly string[]): readonly string[] {
  const serials = new Set(names.flatMap((name) => SERIAL.exec(name)?.[0] ?? []));
  const areNumbered = serials.size >= Math.max(FEWEST_WITH_SERIALS, names.length * 0.9);
  return areNumbered ? names.map((name) => name.replace(SERIAL, '')) : names;
}

/** Finds clips or bones by the words in their names, however an exporter has decorated them. */
export class NameIndex {
  readonly #dialect: Dialect;
  /** Strictest first: by all words, without tools' noise, without a serial, and with no number. */
  readonly #levels = [0, 1, 2, 3].map(() => new Map<string, number[]>());

  constructor(names: ReadonlyMap<number, string>, dialect: Dialect) {
    this.#dialect = dialect;
    const whole = [...names.values()].map((name) => wordsOf(name, dialect));
    const isTelling = (word: string): boolean => !dialect.noise.has(word);
    const quiet = whole.map((words) => words.filter(isTelling));
    const prefix = sharedPrefix(quiet);
    const unnumbered = withoutSerials([...names.values()]).map((name) => wordsOf(name, dialect));
    for (const [at, index] of [...names.keys()].entries()) {
      const own = quiet[at][0] === prefix ? quiet[at].slice(1) : quiet[at];
      const bare = own.filter((word) => !isNumber(word));
      if (dialect.hasLetteredTakes && /^[a-e]$/.test(bare.at(-1) ?? '')) bare.pop();
      this.#add(0, whole[at], index);
      this.#add(1, quiet[at], index);
      this.#add(1, own, index);
      this.#add(2, unnumbered[at], index);
      this.#add(2, unnumbered[at].filter(isTelling), index);
      this.#add(3, bare, index);
    }
  }

  #add(level: number, words: readonly string[], index: number): void {
    for (const key of keysOf(words)) {
      const indices = this.#levels[level].get(key);
      if (indices) indices.push(index);
      else this.#levels[level].set(key, [index]);
    }
  }

  /**
   * Returns the indices of the wanted names that match an alias, at the strictest level that has
   * any.
   */
  find(alias: string, isWanted: (index: number) => boolean = () => true): number[] {
    const keys = keysOf(wordsOf(alias, this.#dialect));
    for (const level of this.#levels) {
      const found = [...new Set(keys.flatMap((key) => level.get(key) ?? []))].filter(isWanted);
      if (found.length > 0) return found.sort((first, second) => first - second);
    }
    return [];
  }
}

/** What the first alias to match finds. Only a later alias, such as `hit a`, can break a tie. */
export function firstMatch(matches: readonly (readonly number[])[]): readonly number[] {
  const tied = matches.find((match) => match.length > 0) ?? [];
  return matches.find((match) => match.length === 1 && tied.includes(match[0])) ?? tied;
}

/** An entry's own name comes before its aliases, unless they give it a place. */
export function withOwnName(name: string, aliases: readonly string[]): readonly string[] {
  return aliases.includes(name) ? aliases : [name, ...aliases];
}

/** A user's own choice: spelt exactly, or else in another case. */
export function findSpelt(wanted: string, names: readonly string[]): number[] {
  const where = (fold: (name: string) => string): number[] =>
    names.flatMap((name, index) => (fold(name) === fold(wanted) ? index : []));
  const exact = where((name) => name);
  return exact.length > 0 ? exact : where((name) => name.normalize().trim().toLowerCase());
}
