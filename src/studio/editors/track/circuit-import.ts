// One dropped circuit. It goes into the mod at once, and each new choice replaces it there.

import {
  type ImportedTrack,
  type ImportOptions,
  type ListedLayout,
  stemOf,
} from '../../../game/track/import/index.ts';
import { askWorker } from '../parts/ask-worker.ts';
import { areSameBytes } from '../workspace/bytes.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { addTrack } from './add-track.ts';

/** The import's options as the form holds them. */
export type ImportChoices = Omit<ImportOptions, 'columns'> & { readonly columns?: string };

export interface ImportRequest {
  readonly file: File;
  readonly options: ImportOptions;
}

export interface ImportOutcome {
  readonly track?: ImportedTrack;
  readonly refusal?: string;
  readonly layouts: readonly ListedLayout[];
}

interface AddedTrack {
  /** The id that was asked for. If it was taken, the track in the mod has a number after it. */
  readonly id: string;
  readonly path: string;
  readonly track: ImportedTrack;
}

const runImport = (
  request: ImportRequest,
  signal: AbortSignal,
): Promise<ImportOutcome | undefined> =>
  askWorker<ImportOutcome>(
    () => new Worker(new URL('./import-worker.ts', import.meta.url), { type: 'module' }),
    request,
    signal,
    (refusal) => ({ refusal, layouts: [] }),
  );

/** The import of one dropped file, which runs again whenever the maker changes an option. */
export class CircuitImport {
  readonly file: File;
  choices: ImportChoices = {};
  /** The outcome of the last import that finished. */
  outcome: ImportOutcome | undefined;
  readonly #workspace: Workspace;
  #added: (AddedTrack & { readonly bytes: Uint8Array | undefined }) | undefined;
  #running: AbortController | undefined;

  constructor(file: File, workspace: Workspace) {
    this.file = file;
    this.#workspace = workspace;
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /**
   * The track that was added, unless it has since been undone or edited. An edited one is never
   * replaced.
   */
  get added(): AddedTrack | undefined {
    const added = this.#added;
    return added && areSameBytes(this.#workspace.read(added.path), added.bytes) ? added : undefined;
  }

  choose(choices: ImportChoices): Promise<void> {
    this.choices = choices;
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    const { file } = this;
    const options = {
      ...choices,
      columns: choices.columns?.split(','),
      fallbackName: stemOf(file.name),
    };
    return this.#workspace.queueEdit(async () => {
      const outcome = await runImport({ file, options }, running.signal);
      if (!outcome || running.signal.aborted) return;
      this.#running = undefined;
      this.outcome = outcome;
      const { track } = outcome;
      if (!track) return;
      // Each new path would leave a backup of the last, so the id waits for `finish`.
      this.#add(track, this.added?.id ?? track.file.id);
    });
  }

  /** Gives the track the id of its last choices, once those have been worked out. */
  finish(): Promise<void> {
    return this.#workspace.queueEdit(async () => {
      const { added } = this;
      if (added && added.id !== added.track.file.id) this.#add(added.track, added.track.file.id);
    });
  }

  #add(track: ImportedTrack, id: string): void {
    const path = addTrack(this.#workspace, { ...track.file, id }, this.added?.path);
    this.#added = { id, path, track, bytes: this.#workspace.read(path) };
  }
}
