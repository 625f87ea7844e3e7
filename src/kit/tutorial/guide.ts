export interface Chapter<Step extends { readonly id: string } = { readonly id: string }> {
  readonly id: string;
  /** Forced chapters run in order from the first visit. An open one waits for `unlock`. */
  readonly kind: 'forced' | 'open';
  readonly steps: readonly Step[];
}

/** Plain JSON, for the caller to store. */
export interface GuideProgress {
  readonly finished: readonly string[];
  /** The step that each unfinished chapter has reached. */
  readonly at: Readonly<Record<string, string>>;
}

/** `released` means that the step's target was not there. */
export type StepOutcome = 'done' | 'skipped' | 'released';

export interface GuidePlace<Step extends { readonly id: string }> {
  readonly chapter: Chapter<Step>;
  readonly step: Step;
  readonly index: number;
}

export interface GuideOptions<Step extends { readonly id: string }> {
  readonly chapters: readonly Chapter<Step>[];
  readonly progress?: GuideProgress | undefined;
  /** After every step, with the progress to store. */
  onStep?(progress: GuideProgress, place: GuidePlace<Step>, outcome: StepOutcome): void;
}

/** Knows which step of which chapter is due. It shows nothing itself. */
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

  /** A step that no longer exists starts its chapter again. */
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

  /** It may be called at every start: a chapter that has run does not run again. */
  unlock(chapter: string): void {
    this.#unlocked.add(chapter);
  }

  replay(chapter: string): void {
    this.#replaying = chapter;
    this.#at.delete(chapter);
  }

  /** Skipping a forced chapter skips them all. Being released ends only this one. */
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
