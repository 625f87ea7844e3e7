// The steps that take a game folder from whatever it holds to what a list of mods needs. Nothing
// depends on how the last run ended, so the run after a kill needs no steps of its own.
import { ALLSOUND_TDF, type LoadedBank, tablePath } from '../../bank/index.ts';
import {
  type GameFile,
  gameFilesFor,
  type ModContents,
  pathOfValue,
  TABLES,
} from '../../install/index.ts';
import { foldPath } from '../../mount/index.ts';
import { haveSameBytes } from '../../source.ts';
import {
  applyChanges,
  type Conflict,
  keepEdits,
  playedTable,
  refuseIfMisread,
} from '../../table/index.ts';
import { encodeTdf, parseTdf, type TdfDocument } from '../../tdf/index.ts';
import type { FileState, GameFolder } from './game-folder.ts';
import { hashOf, type TrackedFile } from './record.ts';

export interface Step {
  /** In the game's folder. */
  readonly path: string;
  /** `replace` keeps the game's own file in the record, and `restore` puts it back. */
  readonly action: 'add' | 'replace' | 'update' | 'restore' | 'remove';
  /** None for a file that is removed. */
  readonly bytes: Uint8Array | undefined;
}

export interface Plan {
  /** In an order in which no line ever names a sound, or unit a category, that is not there. */
  readonly steps: Step[];
  /** What the record must track while the steps are taken, and once they are done. */
  readonly during: TrackedFile[];
  readonly after: TrackedFile[];
  readonly conflicts: Conflict[];
  readonly notes: string[];
}

const KINDS_IN_ORDER = ['sound', 'table', 'holder', 'archive'];

class Planner {
  readonly plan: Plan;
  readonly #folder: GameFolder;
  readonly #game: LoadedBank;
  readonly #installing: ModContents | undefined;
  /** The sounds that tables which a person has edited will name. */
  readonly #namedByHand = new Set<string>();
  readonly #ranks = new Map<Step, number>();

  constructor(
    folder: GameFolder,
    game: LoadedBank,
    installing: ModContents | undefined,
    plan: Plan,
  ) {
    [this.#folder, this.#game, this.#installing, this.plan] = [folder, game, installing, plan];
  }

  /** `wanted` is what the mods make of the file. Without it, they no longer need it. */
  add(state: FileState, wanted: GameFile | undefined): void {
    const { store } = this.#folder;
    const { isEdited, ...tracked } = { ...state, path: this.#folder.spell(state.path) };
    const made = wanted
      ? [state.kind === 'table' ? store.keep(wanted.bytes) : hashOf(wanted.bytes)]
      : [];
    this.plan.during.push({ ...tracked, versions: [...new Set([...state.versions, ...made])] });
    if (wanted) this.plan.after.push({ ...tracked, versions: made });
    const bytes = this.#contentsOf(state, wanted);
    const now = this.#folder.find(state.path);
    if (now && bytes ? haveSameBytes(now, bytes) : !now && !bytes) return;
    let action: Step['action'] = bytes ? 'update' : 'remove';
    if (bytes && !isEdited && !wanted) action = 'restore';
    else if (bytes && !now) action = 'add';
    else if (bytes && state.versions.length === 0) action = 'replace';
    const rank = KINDS_IN_ORDER.indexOf(state.kind);
    const isLeaving = !wanted || (!this.#installing && state.kind !== 'sound');
    this.#addStep(
      { path: tracked.path, action, bytes },
      isLeaving ? 2 * KINDS_IN_ORDER.length - rank : rank,
    );
  }

  finish(): Plan {
    this.plan.steps.sort(
      (first, second) => Number(this.#ranks.get(first)) - Number(this.#ranks.get(second)),
    );
    return this.plan;
  }

  #addStep(step: Step, rank: number): void {
    this.plan.steps.push(step);
    this.#ranks.set(step, rank);
  }

  #contentsOf(state: FileState, wanted: GameFile | undefined): Uint8Array | undefined {
    const now = this.#folder.find(state.path);
    const pure = wanted?.bytes ?? this.#folder.originalOf(state)?.read();
    if (state.kind === 'holder' && !now && state.original !== null) {
      this.#keepBeside(state.path, this.#folder.store.file(state.path, state.original).read());
    }
    if (!now) return pure;
    if (state.kind === 'table' && state.isEdited) return this.#editedTable(state, now.read(), pure);
    if (state.kind === 'archive' && state.isEdited) this.#keepBeside(state.path, now.read());
    if (state.kind !== 'sound') return pure;
    if (state.isEdited) {
      const advice = wanted ? "; delete it and install again for the mod's own" : '';
      this.plan.notes.push(`${now.path} was changed by hand, and stays as it is${advice}`);
      if (!wanted && pure) this.#keepBeside(state.path, pure);
      return now.read();
    }
    const isNeeded =
      this.#namedByHand.has(foldPath(state.path)) && !this.#game.files.find(state.path);
    if (pure || !isNeeded) return pure;
    this.plan.notes.push(`${now.path} stays, since a line that was written by hand plays it`);
    return now.read();
  }

  #editedTable(
    state: FileState,
    now: Uint8Array,
    pure: Uint8Array | undefined,
  ): Uint8Array | undefined {
    const { location, store } = this.#folder;
    const read = (bytes: Uint8Array): TdfDocument => parseTdf(bytes, `${location}/${state.path}`);
    const [name, changesOf] =
      TABLES[
        Number(foldPath(state.path) === foldPath(tablePath(this.#game.folders, ALLSOUND_TDF)))
      ];
    const target = pure
      ? read(pure)
      : (playedTable(this.#game, name)?.table ?? read(new Uint8Array()));
    let table = read(now);
    refuseIfMisread(table, []);
    for (const version of state.versions) {
      table = keepEdits(table, read(store.file(state.path, version).read()), target);
    }
    if (this.#installing) {
      // A mod is being installed so that it plays, even if a person once took its lines out.
      const { changes, newSections } = changesOf(this.#installing);
      const gentle = changes.map((change) => ({ ...change, isWhole: false }));
      table = applyChanges(table, [{ file: '', changes: gentle, newSections }]).document;
    }
    if (table.source.text === target.source.text) return pure;
    for (const { value } of table.sections.flatMap(({ fields }) => fields)) {
      this.#namedByHand.add(pathOfValue(value));
    }
    this.plan.notes.push(`${state.path} was edited by hand, and those edits are kept`);
    return encodeTdf(table);
  }

  /** For a file that cannot stay in its place, and must not be lost. */
  #keepBeside(path: string, bytes: Uint8Array): void {
    for (let number = 1; ; number++) {
      const backup = this.#folder.spell(`${path}${number > 1 ? `.${number}` : ''}.bak`);
      const other = this.#folder.find(backup);
      if (other && !haveSameBytes(other, bytes)) continue;
      if (!other) this.#addStep({ path: backup, action: 'add', bytes }, -1);
      this.plan.notes.push(`another version of ${path} is kept as ${backup}`);
      return;
    }
  }
}

/** `game` is the folder as it loads without any mod. */
export function planFor(
  folder: GameFolder,
  game: LoadedBank,
  mods: readonly ModContents[],
  installing?: ModContents,
): Plan {
  const { files, conflicts, notes } = gameFilesFor(folder.untouched, game, mods);
  const wanted = new Map(files.map((file) => [foldPath(file.path), file]));
  const states = new Map(folder.states);
  for (const [key, { path, kind }] of wanted) {
    if (states.has(key)) continue;
    const now = folder.find(path);
    const original = now ? folder.store.keep(now.read()) : null;
    states.set(key, { path, kind, original, versions: [], isEdited: false });
  }
  const planner = new Planner(folder, game, installing, {
    steps: [],
    during: [],
    after: [],
    conflicts,
    notes,
  });
  // Tables come first, since they decide which sounds are still needed.
  const isTable = ([, { kind }]: [string, FileState]): number => Number(kind === 'table');
  for (const [key, state] of [...states].sort(
    (first, second) => isTable(second) - isTable(first),
  )) {
    planner.add(state, wanted.get(key));
  }
  return planner.finish();
}
