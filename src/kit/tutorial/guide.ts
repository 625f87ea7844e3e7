export interface Chapter<Step extends { readonly id: string } = { readonly id: string }> {
  readonly id: string;
  /** Forced chapters run in order from the first visit. An open one waits for `unlock`. */
  readonly kind: 'forced' | 'open';
  readonly steps: readonly Step[];
}

/** How far the player has got. It is plain JSON, for the caller to store. */
export interface GuideProgress {
  readonly finished: readonly string[];
  /** The step that each unfinished chapter has reached. */
  readonly at: Readonly<Record<string, string>>;
}

/**
 * How a step ended. `released` means that the player was let off, because its target was missing.
 */
export type StepOutcome = 'done' | 'skipped' | 'released';

export interface GuidePlace<Step extends { readonly id: string }> {
  readonly chapter: Chapter<Step>;
  readonly step: Step;
  readonly index: number;
}

export interface GuideOptions<Step extends { readonly id: string }> {
  readonly chapters: readonly Chapter<Step>[];
  readonly progress?: GuideProgress | undefined;
  /** Is called after every step, with the progress to store. */
  onStep?(progress: GuideProgress, place: GuidePlace<Step>, outcome: StepOutcome): void;
}

/** Tracks which step of which tutorial chapter is due. It draws nothing itself. */
export class Guide<Step extends { readonly id: string }> {
  readonly #options: GuideOptions<Step>;
  readonly #finished: Set<string>;
  readonly #at: Map<string, string>;
  readonly #unlocked = new Set<string>();
  #replaying: string | undefined;

  constructor(options: GuideOptions<Step>) {
    this.#options = options;
    this.#finished = new Set(options.progress?.finished);
    this.#at = new Map(Object.entries(options.progress?.at ?? {}));
  }

  get progress(): GuideProgress {
    return { finished: [...this.#finished], at: Object.fromEntries(this.#at) };
  }

  /**
   * The step that is due, if any. If the stored step no longer exists, its chapter starts again.
   */
  get current(): GuidePlace<Step> | undefined {
    const chapters = this.#options.chapters.filter(({ steps }) => steps.length > 0);
    const due = chapters.filter(({ id }) => !this.#finished.has(id));
    const chapter =
      chapters.find(({ id }) => id === this.#replaying) ??
      due.find(({ kind }) => kind === 'forced') ??
      due.find(({ id }) => this.#at.has(id)) ??
      due.find(({ id }) => this.#unlocked.has(id));
    if (!chapter) return undefined;
    const index = Math.max(
      0,
      chapter.steps.findIndex(({ id }) => id === this.#at.get(chapter.id)),
    );
    return { chapter, step: chapter.steps[index], index };
  }

  /**
   * Lets an open chapter run. It is safe to call at every start, as a finished one stays finished.
   */
  unlock(chapter: string): void {
    this.#unlocked.add(chapter);
  }

  replay(chapter: string): void {
    this.#replaying = chapter;
    this.#at.delete(chapter);
  }

  /**
   * Ends the current step. Skipping a forced chapter skips all forced chapters, whereas `released`
   * ends only the current chapter.
   */
  finishStep(outcome: StepOutcome = 'done'): void {
    const place = this.current;
    if (!place) return;
    const { chapter, index } = place;
    const next = outcome === 'done' ? chapter.steps.at(index + 1) : undefined;
    const skipsAll = outcome === 'skipped' && chapter.kind === 'forced';
    const ended = this.#options.chapters.filter(
      (each) => !next && (each === chapter || (skipsAll && each.kind === 'forced')),
    );
    if (next) this.#at.set(chapter.id, next.id);
    else this.#replaying = undefined;
    for (const { id } of ended) {
      this.#finished.add(id);
      this.#at.delete(id);
    }
    this.#options.onStep?.(this.progress, place, outcome);
  }
}
