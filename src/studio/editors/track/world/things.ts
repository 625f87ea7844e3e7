// The things of a track that lie in the world and not along a road, and how they are picked.
import { isPropName, type TrackFile } from '../../../../game/track/index.ts';
import { labelOf } from '../../form/schema.ts';

export const THING_NAMES = {
  props: 'prop',
  propRows: 'row',
  movers: 'mover',
  areas: 'area',
  zones: 'zone',
  spawns: 'spawn',
} as const;

export type ThingList = keyof typeof THING_NAMES;
export type ThingFile<List extends ThingList> = NonNullable<TrackFile[List]>[number];
export const THING_LISTS = Object.keys(THING_NAMES) as ThingList[];

export interface ThingSelection {
  readonly kind: ThingList | 'bounds';
  readonly index: number;
  /** One of its corners, or of the points of its path. */
  readonly corner?: number | undefined;
}

export function thingIn(file: TrackFile, { kind, index }: ThingSelection): object | undefined {
  return kind === 'bounds' ? file.bounds : file[kind]?.[index];
}

export function nounOf(file: TrackFile, at: ThingSelection): string {
  if (at.kind === 'zones') return file.zones?.[at.index].kind ?? 'zone';
  return at.kind === 'bounds' ? 'bounds' : THING_NAMES[at.kind];
}

/** Such as "Prop 3: oak". */
export function titleOf(file: TrackFile, at: ThingSelection): string {
  if (at.kind === 'bounds') return 'Bounds';
  const { name, node, model = '' }: Record<string, string | undefined> = Object(thingIn(file, at));
  const detail = name ?? node ?? (isPropName(model) ? model : undefined);
  return `${labelOf(nounOf(file, at))} ${at.index + 1}${detail ? `: ${detail}` : ''}`;
}

/** Wherever a prop or a zone is put, the track still builds, so moving one needs no check. */
export const canBreakTrack = (kind: string): boolean => kind !== 'props' && kind !== 'zones';

/** Gives the list of corners that the selected one can be taken out of, if it can. */
function spareCornersOf(file: TrackFile, at: ThingSelection): [unknown[], number] | undefined {
  const { kind, index, corner } = at;
  if (corner === undefined) return undefined;
  const outline = kind === 'areas' ? file.areas?.[index].outline : undefined;
  if (outline && outline.length > 3) return [outline, corner];
  const motion = kind === 'movers' ? file.movers?.[index].motion : undefined;
  // A path's first corner is the mover's own position.
  if (motion?.kind === 'path' && motion.points.length > 1 && corner > 0)
    return [motion.points, corner - 1];
  return undefined;
}

export const hasSpareCorner = (file: TrackFile, at: ThingSelection): boolean =>
  spareCornersOf(file, at) !== undefined;

export function removeCorner(file: TrackFile, at: ThingSelection): void {
  const [corners, index = 0] = spareCornersOf(file, at) ?? [];
  corners?.splice(index, 1);
}

export function removeThing(file: TrackFile, { kind, index }: ThingSelection): void {
  if (kind !== 'bounds') file[kind]?.splice(index, 1);
  if (kind === 'bounds' || file[kind]?.length === 0) delete file[kind];
}
