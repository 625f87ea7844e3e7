// The steps that take a game folder from whatever it holds to what a list of mods needs. Nothing
// depends on how the last run ended, so the run after a kill needs no steps of its own.
import { type GameFile, gameFilesFor, type ModContents, pathOfValue } from '../../install/index.ts';
import { foldPath } from '../../mount/index.ts';
import { haveSameBytes, type SourceFile } from '../../source.ts';
import type { Conflict } from '../../table/index.ts';
import { encodeTdf } from '../../tdf/index.ts';
import { type Run, withHandEdits } from './edited-table.ts';
import type { FileState } from './game-folder.ts';
import { hashOf, type TrackedFile } from './record.ts';

/** In this order, no line ever names a sound that is not there, and no unit a category. */
const STAGES = ['backups', 'new sounds', 'old units', 'tables', 'new units', 'old sounds'] as const;

export interface Step {
  /** In the game's folder. */
  readonly path: string;
  /** `replace` keeps the game's own file in the record, and `restore` puts it back. */
  readonly action: 'add' | 'replace' | 'update' | 'restore' | 'remove';
  /** None for a file that is removed. */
  readonly bytes: Uint8Array | undefined;
  readonly stage: (typeof STAGES)[number];
}

export interface Plan {
  readonly steps: Step[];
  /** What the record must track while the steps are taken. */
  readonly during: TrackedFile[];
  /** What it must track once they are done. */
  readonly after: TrackedFile[];
  readonly conflicts: Conflict[];
  readonly notes: string[];
}

interface Planning extends Run, Plan {
  /** The sounds that the tables which a person has edited will name. */
  readonly namedByHand: Set<string>;
}

/** For a file that cannot stay in its place, and must not be lost. */
function keepBeside({ folder, steps, notes }: Planning, path: string, bytes: Uint8Array): void {
  for (let number = 1; ; number++) {
    const backup = folder.spell(`${path}${number > 1 ? `.${number}` : ''}.bak`);
    const other = folder.find(backup);
    if (other && !haveSameBytes(other, bytes)) continue;
    if (!other) steps.push({ path: backup, action: 'add', bytes, stage: 'backups' });
    notes.push(`another version of ${path} is kept as ${backup}`);
    return;
  }
}

/** Why a sound file must stay as it is, if it must. */
function reasonToKeep(planning: Planning, state: FileState, isWanted: boolean): string | undefined {
  if (state.isEdited) {
    return `it was changed by hand${isWanted ? "; delete it and install again for the mod's own" : ''}`;
  }
  const isOnlyCopy = !isWanted && !planning.game.files.find(state.path);
  return isOnlyCopy && planning.namedByHand.has(foldPath(state.path))
    ? 'a line that was written by hand plays it'
    : undefined;
}

/** What a file is to hold: what the mods make of it or else its original, with any hand edits. */
function contentsOf(
  planning: Planning,
  state: FileState,
  wanted: GameFile | undefined,
): Uint8Array | undefined {
  const { folder, notes } = planning;
  const { path, kind, original, isEdited } = state;
  const now = folder.find(path)?.read();
  const unedited = wanted?.bytes ?? folder.originalOf(state)?.read();
  if (!now) {
    // A person has taken this file out of the game, but its original was theirs.
    if (!unedited && original) {
      keepBeside(planning, path, folder.store.file(path, original).read());
      notes.push(
        `${path} is gone, with a mod's changes in it; to bring it back, use the .bak file`,
      );
    }
    return unedited;
  }
  if (kind === 'sound') {
    const reason = reasonToKeep(planning, state, Boolean(wanted));
    if (!reason) return unedited;
    notes.push(`${path} stays as it is, since ${reason}`);
    if (!wanted && unedited) keepBeside(planning, path, unedited);
    return now;
  }
  if (isEdited && kind === 'archive') keepBeside(planning, path, now);
  const table = isEdited && kind === 'table' && withHandEdits(planning, state, [now, unedited]);
  if (!table) return unedited;
  for (const { value } of table.sections.flatMap(({ fields }) => fields)) {
    planning.namedByHand.add(pathOfValue(value));
  }
  notes.push(`${path} was edited by hand, and those edits are kept`);
  return encodeTdf(table);
}

function actionFor(
  state: FileState,
  now: SourceFile | undefined,
  isWanted: boolean,
): Step['action'] {
  if (!isWanted && !state.isEdited) return 'restore';
  if (!now) return 'add';
  return state.versions.length === 0 ? 'replace' : 'update';
}

function stageOf({ kind }: FileState, isWanted: boolean, isInstalling: boolean): Step['stage'] {
  if (kind === 'table') return 'tables';
  if (kind === 'sound') return isWanted ? 'new sounds' : 'old sounds';
  return isWanted && isInstalling ? 'new units' : 'old units';
}

/** Without `wanted`, the mods no longer need the file. */
function planFile(planning: Planning, state: FileState, wanted: GameFile | undefined): void {
  const { folder, installing } = planning;
  const { kind, original, versions } = state;
  const path = folder.spell(state.path);
  // A table's own text is needed later, to tell the mods' lines from a person's.
  const made = wanted
    ? [kind === 'table' ? folder.store.keep(wanted.bytes) : hashOf(wanted.bytes)]
    : [];
  planning.during.push({ path, kind, original, versions: [...new Set([...versions, ...made])] });
  if (wanted) planning.after.push({ path, kind, original, versions: made });

  const bytes = contentsOf(planning, state, wanted);
  const now = folder.find(path);
  if (now && bytes ? haveSameBytes(now, bytes) : !now && !bytes) return;
  const action = bytes ? actionFor(state, now, Boolean(wanted)) : 'remove';
  const stage = stageOf(state, Boolean(wanted), Boolean(installing));
  planning.steps.push({ path, action, bytes, stage });
}

/** The mods are in rising order. */
export function planFor(run: Run, mods: readonly ModContents[]): Plan {
  const { folder, game } = run;
  const { files, conflicts, notes } = gameFilesFor(folder.untouched, game, mods);
  const wanted = new Map(files.map((file) => [foldPath(file.path), file]));
  const states = new Map(folder.states);
  for (const [key, { path, kind }] of wanted) {
    if (states.has(key)) continue;
    const now = folder.find(path);
    const original = now ? folder.store.keep(now.read()) : null;
    states.set(key, { path, kind, original, versions: [], isEdited: false });
  }
  const plan: Plan = { steps: [], during: [], after: [], conflicts, notes };
  const planning = { ...run, ...plan, namedByHand: new Set<string>() };
  // Tables come first, since they decide which sounds are still needed.
  for (const isTable of [true, false]) {
    for (const [key, state] of states) {
      if ((state.kind === 'table') === isTable) planFile(planning, state, wanted.get(key));
    }
  }
  plan.steps.sort((first, second) => STAGES.indexOf(first.stage) - STAGES.indexOf(second.stage));
  return plan;
}
