// What the names and the extras in a glTF file ask for.
import { GUESSED, PART_ROLES } from '../track/index.ts';

/** Nodes that mark a place. They are not drawn, and karts pass through them. */
export const MARKERS = [
  'start',
  'finish',
  'spawn',
  'pad',
  'box',
  'find',
  'gravity',
  'via',
  'bounds',
] as const;
const MOVER_TAGS = ['push', 'hit', 'carry', 'still'] as const;
const TAGS: readonly string[] = [...PART_ROLES, ...MARKERS, ...MOVER_TAGS, 'hidden'];

/**
 * A surface is safe to guess from any word of a name, as in "GrassMaterial". Other tags change what
 * is seen or solid, so they need a mark that nobody would type by chance.
 */
const SURFACE_WORDS: Readonly<Record<string, string>> = {
  road: 'road',
  asphalt: 'road',
  tarmac: 'road',
  dirt: 'dirt',
  mud: 'dirt',
  gravel: 'dirt',
  ice: 'ice',
  grass: 'grass',
  sand: 'sand',
  water: 'water',
  // These are made for other games, and would otherwise stand across the road as walls.
  checkpoint: 'scenery',
  trigger: 'scenery',
  skybox: 'scenery',
  skydome: 'scenery',
};
const MARK = /(?:^|[^a-z])wk[-_.: ]([a-z]+)/gi;

export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);

/** A name may hold marks such as `wk_wall`, and the extras a list such as `"whirlkart": "wall hidden"`. */
export function tagsOf(name: string, extras: unknown, mayGuess = true): string[] {
  const listed = wordsOf(String(Object(extras).whirlkart ?? ''));
  const marked = [...name.matchAll(MARK)].map(([, tag]) => tag.toLowerCase());
  const given = [...listed, ...marked].filter((word) => TAGS.includes(word));
  const hasRole = given.some((tag) => [...PART_ROLES, ...MARKERS].some((role) => role === tag));
  const guessed = wordsOf(name).flatMap((word) =>
    Object.hasOwn(SURFACE_WORDS, word) ? SURFACE_WORDS[word] : [],
  );
  const tags =
    hasRole || !mayGuess || guessed.length === 0 ? given : [...given, ...guessed, GUESSED];
  const isMarker = MARKERS.some((marker) => tags.includes(marker));
  return [...new Set(isMarker ? [...tags, 'scenery', 'hidden'] : tags)];
}
