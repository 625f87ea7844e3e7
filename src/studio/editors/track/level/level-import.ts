// Makes a track of a level, and makes it again when the level or the maker's choices change.
import { z } from 'zod';
import { parseJson, unlessRefused } from '../../../../base/text/index.ts';
import type { ImportedLevel, LevelOptions } from '../../../../game/level/index.ts';
import { nameAndId } from '../../../../game/track/import/index.ts';
import {
  type Mesh,
  TRACK_KINDS,
  type TrackDefinition,
  type TrackFile,
} from '../../../../game/track/index.ts';
import { askWorker } from '../../parts/ask-worker.ts';
import { changeQuery, linkTo, replaceAddress } from '../../shell/address.ts';
import { editJson, jsonFiles } from '../../workspace/json-files.ts';
import type { BakedModel } from '../../workspace/meshes.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { addTrack } from '../add-track.ts';
import { replaceContents } from '../shaping.ts';
import { firstScaleOf } from './parts.ts';

type Level = Pick<BakedModel, 'mesh' | 'hash'> & Partial<Pick<BakedModel, 'advice'>>;

export interface LevelRequest {
  readonly level: Level;
  /** These are tried in turn, until one gives a track. */
  readonly attempts: readonly LevelOptions[];
  readonly earlier?: TrackFile | undefined;
}

export interface LevelOutcome {
  readonly imported?: ImportedLevel;
  /** Why the last attempt that failed did so. */
  readonly refusal?: string | undefined;
}

const choicesSchema = z
  .object({
    kind: z.enum(TRACK_KINDS),
    scale: z.number().positive(),
    road: z.array(z.string()),
    via: z.array(z.tuple([z.number(), z.number(), z.number()])),
    reverse: z.boolean(),
  })
  .partial();

export type LevelChoices = z.infer<typeof choicesSchema>;

/** Choices that have given no course yet are not in the file. They wait in the address, to outlast a reload. */
export function pendingIn(text: string | undefined): LevelChoices | undefined {
  return choicesSchema.safeParse(text && unlessRefused(() => parseJson(text).value)).data;
}

const runImport = (request: LevelRequest, signal: AbortSignal): Promise<LevelOutcome | undefined> =>
  askWorker<LevelOutcome>(
    () => new Worker(new URL('./level-worker.ts', import.meta.url), { type: 'module' }),
    request,
    signal,
    (refusal) => ({ refusal }),
  );

/** The imports of one track's level. It outlives the editor, which opens only once there is a track. */
export class LevelImport {
  /** What the last import that gave a track had to say. */
  changes: readonly string[] = [];
  /** What to cut from the level, if it is heavy. */
  advice: readonly string[] = [];
  refusal: string | undefined;
  readonly #workspace: Workspace;
  readonly #path: string;
  #running: AbortController | undefined;
  static readonly #all = new Map<string, LevelImport>();

  private constructor(workspace: Workspace, path: string) {
    this.#workspace = workspace;
    this.#path = path;
  }

  static of(workspace: Workspace, path: string): LevelImport {
    const known = LevelImport.#all.get(path) ?? new LevelImport(workspace, path);
    LevelImport.#all.set(path, known);
    return known;
  }

  /** Adds a track and opens it. A level whose road is not plain is an arena until the maker picks one. */
  static add(workspace: Workspace, { name, ...level }: BakedModel): Promise<void> {
    return workspace.queueEdit(async () => {
      const usual = { ...nameAndId([name], undefined, 'level'), scale: firstScaleOf(level.mesh) };
      const attempts = [usual, { ...usual, kind: 'arena' } as const];
      const outcome = await runImport({ level, attempts }, new AbortController().signal);
      if (!outcome?.imported) throw new Error(outcome?.refusal);
      const { file, changes } = outcome.imported;
      const path = addTrack(workspace, file);
      Object.assign(LevelImport.of(workspace, path), {
        changes: outcome.refusal ? [] : changes,
        advice: level.advice,
        refusal: undefined,
      });
      if (outcome.refusal) changeQuery({ find: JSON.stringify({ kind: 'circuit' }) });
    });
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** Gives up the choices that wait, and stops any search. */
  cancel(): void {
    this.#running?.abort();
    [this.#running, this.refusal] = [undefined, undefined];
    changeQuery({ find: undefined });
  }

  /** `choices` are all that differ from the file. `level` may be a changed one. */
  run(label: string, level: Level, choices: LevelChoices = {}): Promise<void> {
    this.cancel();
    const running = new AbortController();
    this.#running = running;
    if (Object.keys(choices).length > 0)
      replaceAddress(linkTo('tracks', this.#path, { find: JSON.stringify(choices) }));
    return this.#workspace.queueEdit(async () => {
      // The maker may go on editing during a search, which must then start from that work.
      while (!running.signal.aborted && !(await this.#tryOnce(label, level, choices, running)));
      if (this.#running === running) this.#running = undefined;
    });
  }

  #source(): ReturnType<typeof jsonFiles<TrackFile, TrackDefinition>>[number] | undefined {
    return jsonFiles<TrackFile, TrackDefinition>(this.#workspace, 'track').find(
      ({ path }) => path === this.#path,
    );
  }

  /** Returns false if the file changed in the meantime. */
  async #tryOnce(
    label: string,
    level: Level,
    choices: LevelChoices,
    { signal }: AbortController,
  ): Promise<boolean> {
    const source = this.#source();
    if (!source?.raw) return true;
    const earlier = structuredClone(source.raw);
    // An import keeps the road that it found by itself, so what the maker unticks must leave the file.
    const isUnticked = (name: string): boolean => choices.road?.includes(name) === false;
    const findAnew = earlier.level?.road?.some(isUnticked);
    if (earlier.level && findAnew) earlier.level.road = choices.road;
    const { id, name } = earlier;
    const { scale, ...rest } = choices;
    const isNew = level.hash !== earlier.level?.mesh;
    // Without a course yet, the maker should still see the new level, or its new size.
    const hasFallback = earlier.kind === 'arena' && (isNew || scale !== undefined);
    const attempts = [
      { id, name, findAnew, ...choices },
      ...(hasFallback ? [{ id, name, scale }] : []),
    ];
    const outcome = await runImport({ level, attempts, earlier }, signal);
    if (!outcome || signal.aborted) return true;
    if (this.#source()?.bytes !== source.bytes) return false;
    const { imported, refusal } = outcome;
    this.refusal = refusal;
    if (!imported) return true;
    this.advice = level.advice ?? this.advice;
    this.changes = refusal ? [] : imported.changes;
    this.#workspace.history.close();
    editJson(this.#workspace, source, label, (draft) => replaceContents(draft, imported.file));
    this.#workspace.history.close();
    if (location.hash.startsWith(`${linkTo('tracks', this.#path)}?`))
      changeQuery({
        find: refusal && Object.keys(rest).length > 0 ? JSON.stringify(rest) : undefined,
      });
    return true;
  }
}

/** Says whether a mesh is likely to be a later version of a level, by the names that they share. */
export function isLike(level: Mesh, other: Mesh): boolean {
  const [names, others] = [level, other].map(
    ({ nodes, materials }) => new Set([...nodes, ...materials].map(({ name }) => name)),
  );
  const shared = [...names].filter((name) => others.has(name)).length;
  return shared >= 2 && shared > Math.max(names.size, others.size) / 2;
}
