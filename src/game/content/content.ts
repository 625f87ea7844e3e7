import {
  type Format,
  InputError,
  inFile,
  parseVersioned,
  type Versioned,
} from '../../base/text/index.ts';
import { CUTSCENE, type Timeline } from '../../kit/cutscene/index.ts';
import type { Item } from '../race/index.ts';
import { NOT_A_TRACK, TRACK, type TrackDefinition } from '../track/index.ts';
import { cutsceneSchema } from './cutscenes.ts';
import { type Effect, effectsSchema } from './effects.ts';
import { type Cup, cupsSchema, itemsSchema } from './lists.ts';
import { type Mix, mixSchema } from './mix.ts';
import { type Roster, rosterSchema } from './roster.ts';
import { type Theme, type ThemeFile, themeFileSchema } from './theme-format.ts';
import { resolveThemes } from './themes.ts';

type Where = ConstructorParameters<typeof InputError>[1];

export interface ContentFile {
  /** The path is used only in messages. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** All that the game is made of, as checked data that can be sent as JSON. */
export interface Content extends Roster, Mix {
  readonly tracks: readonly TrackDefinition[];
  readonly items: readonly Item[];
  readonly cups: readonly Cup[];
  readonly cutscenes: readonly Timeline[];
  readonly effects: readonly Effect[];
  readonly themes: readonly Theme[];
}

/** What one file holds. Its theme may be only changes to another, so it is not yet a `Theme`. */
export type FileContent = Partial<Omit<Content, 'themes'> & { themes: readonly ThemeFile[] }>;

export const CONTENT_FORMATS: readonly Format<FileContent>[] = [
  { ...TRACK, schema: TRACK.schema.transform((track) => ({ tracks: [track] })) },
  { name: 'whirlkart-roster', version: 1, schema: rosterSchema },
  { name: 'whirlkart-items', version: 1, schema: itemsSchema },
  { name: 'whirlkart-cups', version: 1, schema: cupsSchema },
  { name: 'whirlkart-mix', version: 1, schema: mixSchema },
  { name: 'whirlkart-effects', version: 1, schema: effectsSchema },
  {
    name: 'whirlkart-theme',
    version: 1,
    schema: themeFileSchema.transform((theme) => ({ themes: [theme] })),
  },
  { ...CUTSCENE, schema: cutsceneSchema.transform((scene) => ({ cutscenes: [scene] })) },
];

/** What messages call an entry of each list. */
export const ENTRY_KINDS: Readonly<Record<keyof Content, string>> = {
  tracks: 'track',
  karts: 'kart',
  drivers: 'driver',
  items: 'item',
  cups: 'cup',
  cutscenes: 'cutscene',
  effects: 'effect',
  themes: 'theme',
  sounds: 'sound',
  voices: 'voice',
};

/**
 * Merges lists. A later entry replaces an earlier one with the same id, and takes its place in the
 * list.
 */
function layer<Item extends { readonly id: string }>(
  lists: readonly (readonly Item[] | undefined)[],
): Item[] {
  return [...new Map(lists.flatMap((list) => list ?? []).map((item) => [item.id, item])).values()];
}

/** What one file adds. */
export interface ContentPart extends Versioned<FileContent> {
  readonly path: string;
}

/** Built-in files and a mod's are read alike. */
export function parseContent({ path, bytes }: ContentFile): ContentPart {
  return { path, ...inFile(path, () => parseVersioned(bytes, CONTENT_FORMATS, NOT_A_TRACK)) };
}

/** Refuses a part whose cups name a track that none of `all` has, or an arena. */
export function checkCups({ path, data, lineOf }: ContentPart, all: readonly ContentPart[]): void {
  for (const [cup, { tracks: ids }] of (data.cups ?? []).entries()) {
    const tracks = layer(all.map((part) => part.data.tracks));
    for (const [round, id] of ids.entries()) {
      const where = { file: path, line: lineOf(['cups', cup, 'tracks', round]) };
      if (find('track', tracks, id, where).kind === 'arena')
        throw new InputError(`"${id}" is an arena, and a cup has only circuits and stages`, where);
    }
  }
}

/** Merges the parts into the game's content. Where two give the same id, the later one wins. */
export function layerContent(parts: readonly ContentPart[]): Content {
  for (const part of parts) checkCups(part, parts);
  const all = parts.map(({ data }) => data);
  return {
    tracks: layer(all.map((part) => part.tracks)),
    karts: layer(all.map((part) => part.karts)),
    drivers: layer(all.map((part) => part.drivers)),
    items: layer(all.map((part) => part.items)),
    cups: layer(all.map((part) => part.cups)),
    cutscenes: layer(all.map((part) => part.cutscenes)),
    effects: layer(all.map((part) => part.effects)),
    themes: layer([resolveThemes(parts)]),
    sounds: layer(all.map((part) => part.sounds)),
    voices: layer(all.map((part) => part.voices)),
  };
}

function find<Item extends { readonly id: string }>(
  kind: string,
  items: readonly Item[],
  id: string,
  where?: Where,
): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (item) return item;
  throw new InputError(
    `there is no ${kind} "${id}"; choose from ${items.map((known) => known.id).join(', ')}`,
    where,
  );
}

export function findTrack(content: Content, id: string): TrackDefinition {
  return find('track', content.tracks, id);
}

export function findCup(content: Content, id: string): Cup {
  return find('cup', content.cups, id);
}
