import type { Item } from '../race/index.ts';
import { type Format, InputError, inFile, parseVersioned } from '../text/index.ts';
import { NOT_A_TRACK, TRACK, type TrackDefinition } from '../track/index.ts';
import { type Cup, cupsSchema, itemsSchema } from './lists.ts';
import { type Roster, rosterSchema } from './roster.ts';

type Where = ConstructorParameters<typeof InputError>[1];

export interface ContentFile {
  /** For messages only. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** All that the game is made of, as checked data that can be sent as JSON. */
export interface Content extends Roster {
  readonly tracks: readonly TrackDefinition[];
  readonly items: readonly Item[];
  readonly cups: readonly Cup[];
}

const FORMATS: readonly Format<Partial<Content>>[] = [
  { ...TRACK, schema: TRACK.schema.transform((track) => ({ tracks: [track] })) },
  { name: 'whirlkart-roster', version: 1, schema: rosterSchema },
  { name: 'whirlkart-items', version: 1, schema: itemsSchema },
  { name: 'whirlkart-cups', version: 1, schema: cupsSchema },
];

/** A later entry replaces an earlier one with the same id, and keeps its place in the list. */
function layer<Item extends { readonly id: string }>(
  lists: readonly (readonly Item[] | undefined)[],
): Item[] {
  return [...new Map(lists.flatMap((list) => list ?? []).map((item) => [item.id, item])).values()];
}

/** Built-in files and a mod's are read alike; later files win. */
export function loadContent(files: readonly ContentFile[]): Content {
  const documents = files.map(({ path, bytes }) =>
    inFile(path, () => parseVersioned(bytes, FORMATS, NOT_A_TRACK)),
  );
  const parts = documents.map(({ data }) => data);
  const tracks = layer(parts.map((part) => part.tracks));
  documents.forEach(({ data: { cups = [] }, lineOf }, index) => {
    for (const [cup, { tracks: ids }] of cups.entries()) {
      const where = (round: number): Where => ({
        file: files[index].path,
        line: lineOf(['cups', cup, 'tracks', round]),
      });
      for (const [round, id] of ids.entries()) find('track', tracks, id, where(round));
    }
  });
  return {
    tracks,
    karts: layer(parts.map((part) => part.karts)),
    drivers: layer(parts.map((part) => part.drivers)),
    items: layer(parts.map((part) => part.items)),
    cups: layer(parts.map((part) => part.cups)),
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

/** The track in a file, if that is what it holds. */
export function trackIn({ path, bytes }: ContentFile): TrackDefinition | undefined {
  return inFile(path, () => parseVersioned(bytes, FORMATS, NOT_A_TRACK)).data.tracks?.[0];
}
