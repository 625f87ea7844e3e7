// Makes a track file for a level, or brings an earlier one up to date with it.
import { scale, subtract, vector } from '../../base/math/index.ts';
import {
  buildTrack,
  type LevelDefinition,
  type Mesh,
  openLevel,
  TRACK,
  TRACK_LIMITS,
  type TrackDefinition,
  type TrackFile,
  type TrackKind,
  type Triple,
  validateTrack,
} from '../track/index.ts';
import { isGap } from '../world/index.ts';
import { movedAlong, rescaled } from './carry-over.ts';
import { changedByMaker, keepingWork, partsOfCourse } from './keep-work.ts';
import { layOut, layOutZones, type Wanted } from './lay-out.ts';
import { moversIn } from './markers.ts';
import { guessRoad, listParts, narrowedRoad, resolveNames } from './parts.ts';
import type { Hint } from './start-line.ts';

/** Whatever is left out is as it was in the earlier file. */
export interface LevelOptions {
  readonly id: string;
  readonly name: string;
  /** Without a kind, a road that closes is a circuit, and one that does not is a stage. */
  readonly kind?: TrackKind | undefined;
  readonly scale?: number | undefined;
  readonly road?: readonly string[] | undefined;
  /** Places along the way, in metres at the scale that is given. */
  readonly via?: readonly Triple[] | undefined;
  readonly reverse?: boolean | undefined;
  /** The course is found again even if the maker has corrected it. */
  readonly findAnew?: boolean | undefined;
}

export interface ImportedLevel {
  readonly file: TrackFile;
  /** It is 0 for an arena. */
  readonly lengthMetres: number;
  /** What the maker should know of the result, in sentences. */
  readonly changes: readonly string[];
  /** The maker had corrected the earlier course, and the options have asked for a new one. */
  readonly dropsCorrections: boolean;
}

const isSame = (first: unknown, second: unknown): boolean =>
  JSON.stringify(first) === JSON.stringify(second);

/** Where a course starts and which way it runs, before any reversing. */
function startOf({ points, level, kind }: TrackDefinition): Hint | undefined {
  if (points.length < 2) return undefined;
  const [position, next] = points.map((point) => vector(...point.position));
  if (kind === 'stage')
    return { position: level?.reverse ? vector(...points[points.length - 1].position) : position };
  return {
    position,
    forward: scale(vector(), subtract(vector(), next, position), level?.reverse ? -1 : 1),
  };
}

/** The level as the options and the earlier file ask for it. */
function levelFor(
  mesh: Mesh,
  hash: string,
  options: LevelOptions,
  before: LevelDefinition | undefined,
): LevelDefinition {
  const names = new Set(listParts(mesh).map(({ name }) => name));
  const kept = before?.road.filter((name) => names.has(name)) ?? [];
  const via = [...(options.via ?? before?.via ?? [])];
  const needsRoad = kept.length === 0 && via.length === 0 && options.kind !== 'arena';
  return {
    mesh: hash,
    scale: options.scale ?? before?.scale ?? 1,
    road: options.road
      ? narrowedRoad(mesh, resolveNames(mesh, options.road))
      : needsRoad
        ? guessRoad(mesh)
        : kept,
    via,
    reverse: options.reverse ?? before?.reverse ?? false,
    ground: before?.ground ?? 'grass',
    parts: before?.parts ?? [],
    imported: {},
  };
}

function asksForNewCourse(
  options: LevelOptions,
  level: LevelDefinition,
  before: TrackDefinition,
): boolean {
  const keys = (['road', 'via', 'reverse'] as const).filter((key) => options[key] !== undefined);
  return (
    options.findAnew === true ||
    (options.kind ?? before.kind) !== before.kind ||
    keys.some((key) => !isSame(level[key], before.level?.[key]))
  );
}

/** Leaves out the movers whose node, or whose animation, the level no longer has. */
function possibleMovers(
  track: TrackDefinition,
  mesh: Mesh,
  notes: string[],
): TrackDefinition['movers'] {
  const parts = openLevel(track, { get: () => mesh })?.parts ?? [];
  const owners = new Set(parts.filter(({ isHidden }) => !isHidden).map(({ mover }) => mover));
  const animated = new Set(mesh.animations.map(({ node }) => mesh.nodes[node].name));
  return track.movers.filter(({ node, motion }, index) => {
    if (
      node === undefined ||
      (owners.has(index) && (motion.kind !== 'animation' || animated.has(node)))
    )
      return true;
    notes.push(`The level no longer has "${node}" to move, so its mover is gone.`);
    return false;
  });
}

/** The track that the level gives by itself. `changed` lists what the maker has changed in `before`. */
function freshTrack(
  mesh: Mesh,
  before: TrackDefinition & { level: LevelDefinition },
  wanted: Wanted,
  changed: ReadonlySet<string>,
  notes: string[],
): TrackDefinition {
  const { id, name, level, format, version } = before;
  const made = moversIn(mesh);
  if (made.length > TRACK_LIMITS.movers)
    notes.push(
      `The level has ${made.length} animated nodes, and only the first ${TRACK_LIMITS.movers} move.`,
    );
  const bare = validateTrack({
    format,
    version,
    id,
    name,
    level,
    points: [],
    movers: made.slice(0, TRACK_LIMITS.movers),
  });
  // What moves is no part of the ground, so the course depends on the maker's movers too.
  const movers = possibleMovers(keepingWork(before, bare, changed), mesh, []);
  if (changed.has('points')) {
    notes.push('The course is kept as you corrected it.');
    return validateTrack({
      ...bare,
      ...layOutZones({ name, level, movers }, mesh),
      kind: before.kind,
      points: before.points,
    });
  }
  const { ground, adopted, notes: found, ...laid } = layOut({ name, level, movers }, mesh, wanted);
  notes.push(...found);
  const rules = adopted.filter((node) => !level.parts.some((rule) => rule.name === node));
  const parts = [...level.parts, ...rules.map((node) => ({ name: node, role: 'road' as const }))];
  return validateTrack({ ...bare, ...laid, level: { ...level, ground, parts } });
}

function gapNotes(track: TrackDefinition, mesh: Mesh): { lengthMetres: number; notes: string[] } {
  // Props' own meshes are not at hand, and are no part of the course.
  const movers = track.movers.filter(({ node }) => node !== undefined);
  const main = buildTrack({ ...track, props: [], propRows: [], movers }, { get: () => mesh }).course
    ?.routes[0];
  const gaps = main?.stations.filter(isGap) ?? [];
  const note = `The course has no ground under ${Math.round(gaps.length * (main?.spacingMetres ?? 0))} m of it, first at ${Math.round(gaps[0]?.metres)} m. Karts have to jump there.`;
  return { lengthMetres: main?.lengthMetres ?? 0, notes: gaps.length > 0 ? [note] : [] };
}

/** Throws an `InputError` if no course is found. `earlier` is the track's file from an import before. */
export function importLevel(
  { mesh, hash }: { mesh: Mesh; hash: string },
  options: LevelOptions,
  earlier?: TrackFile,
): ImportedLevel {
  const { id, name } = options;
  const given =
    earlier ?? ({ format: TRACK.name, version: TRACK.version, id, name, points: [] } as TrackFile);
  const stored = validateTrack(given);
  const factor = stored.level && options.scale ? options.scale / stored.level.scale : 1;
  const scaled = factor === 1 ? stored : rescaled(stored, factor);
  const level = levelFor(mesh, hash, options, scaled.level);
  const isAnew = !stored.level || asksForNewCourse(options, level, scaled);
  const changed = changedByMaker(stored);
  const dropsCorrections = isAnew && changed.delete('points');
  if (changed.has('points')) for (const key of partsOfCourse(stored)) changed.add(key);

  const notes: string[] = [];
  const before = {
    ...scaled,
    id,
    name,
    level: { ...level, imported: stored.level?.imported ?? {} },
  };
  const isNewRoad = isAnew && (options.road ?? options.via) !== undefined;
  const kind = options.kind ?? (stored.level && !isNewRoad ? stored.kind : undefined);
  const fresh = freshTrack(mesh, before, { kind, start: startOf(scaled) }, changed, notes);
  const along = isSame(fresh.points, stored.points) ? {} : movedAlong(stored, fresh, factor);
  const merged = keepingWork({ ...before, ...along }, fresh, changed);
  const result = validateTrack({
    ...merged,
    movers: possibleMovers(merged, mesh, notes),
    // Bots keep further from an edge that has no wall.
    road: stored.level ? merged.road : { edge: 'open' },
  });
  const { lengthMetres, notes: gaps } = gapNotes(result, mesh);
  // Only what has changed is written, so that the file keeps its maker's own spelling and stays short.
  const edits = Object.entries(result).filter(
    ([key, value]) => !isSame(value, Reflect.get(stored, key)),
  );
  return {
    file: { ...given, ...Object.fromEntries(edits) },
    dropsCorrections,
    lengthMetres,
    changes: [...notes, ...gaps],
  };
}
