import { Guide, type GuidePlace, type StepOutcome } from '../../kit/tutorial/index.ts';
import { lockOn, type ProfileStore } from '../profile/index.ts';
import { CHAPTERS, type Page, type TourStep, t } from '../ui/index.ts';
import type { Platform } from './platform.ts';

const isAtSchool = (place: GuidePlace<TourStep> | undefined): boolean =>
  place?.step.target === 'school';

/** The tutorial's chapters, shown over the menu. */
export class Tour {
  readonly #store: ProfileStore;
  readonly #reporter: Platform['reporter'];
  readonly #spotlight: Platform['spotlight'];
  #guide: Guide<TourStep>;
  #shown: TourStep | undefined;
  readonly #startsByItself: boolean;
  #replaying: string | undefined;
  /** While the school's step is ending, this is how its lessons ended. */
  #lessonsOutcome: StepOutcome | undefined;

  constructor({ store, reporter, spotlight }: Platform, startsByItself: boolean) {
    this.#store = store;
    this.#reporter = reporter;
    this.#spotlight = spotlight;
    this.#startsByItself = startsByItself;
    this.#guide = this.#createGuide();
  }

  /** A step is on the screen. */
  get isShowing(): boolean {
    return this.#shown !== undefined;
  }

  /** The step on the screen leads to the first lessons. */
  get isAtSchool(): boolean {
    return this.isShowing && isAtSchool(this.#guide.current);
  }

  /** Call this after the profile has been replaced, or another tab has moved the tutorial on. */
  reload(): void {
    this.#guide = this.#createGuide();
  }

  replay(chapter: string): void {
    this.#guide.replay(chapter);
    this.#replaying = chapter;
  }

  /**
   * Call this when the driving lessons are finished or skipped. Until then, a reload leads back to
   * them.
   */
  onLessonsEnded(outcome: StepOutcome): void {
    if (!isAtSchool(this.#guide.current)) return;
    // The guide is not told of a skip, because it would then skip the later chapters too.
    this.#lessonsOutcome = outcome;
    this.#guide.finishStep();
    this.#lessonsOutcome = undefined;
  }

  /**
   * Call it in each frame, after the page is drawn. Without a page it shows nothing. It returns
   * the page that the menu must open, if the next step is on another.
   */
  update(page: Page | undefined): Page | undefined {
    const place = page && page !== 'title' ? this.#due(page) : undefined;
    if (place?.step === this.#shown) return undefined;
    this.#spotlight.hide();
    this.#shown = undefined;
    if (place && place.step.page !== page) return place.step.page;
    if (place) this.#show(place);
    return undefined;
  }

  #due(page: Page): GuidePlace<TourStep> | undefined {
    const { profile } = this.#store;
    const earned = { ...profile, settings: { ...profile.settings, unlocksAll: false } };
    for (const { id, kind } of CHAPTERS)
      if (kind === 'open' && !lockOn(earned, 'page', id)) this.#guide.unlock(id);
    const place = this.#guide.current;
    if (place?.chapter.id !== this.#replaying) this.#replaying = undefined;
    if (!place || !(this.#startsByItself || this.#replaying)) return undefined;
    // A new chapter starts only once the player is on the home page. It does not take them there.
    return place.index > 0 || page === 'home' || place.step === this.#shown ? place : undefined;
  }

  #show(place: GuidePlace<TourStep>): void {
    const { chapter, step, index } = place;
    this.#shown = step;
    this.#reporter.onStep(chapter.id, step.id, index, 'shown');
    const card = {
      target: step.target && `[data-guide="${step.target}"]`,
      title: t(`guide:${chapter.id}.title`),
      text: t(`guide:${chapter.id}.${step.id}`),
      skipLabel: t('guide:skip'),
      nextLabel: step.hasNext ? t('guide:next') : undefined,
    };
    this.#spotlight.show(card, (outcome) => {
      if (outcome !== 'done' || !isAtSchool(place)) this.#guide.finishStep(outcome);
    });
  }

  #createGuide(): Guide<TourStep> {
    return new Guide({
      chapters: CHAPTERS,
      progress: this.#store.profile.guide,
      onStep: ({ finished, at }, { chapter, step, index }, outcome) => {
        // Another tab may have reached a step in some other chapter.
        this.#store.change(({ guide }) => {
          guide.finished = [...new Set([...guide.finished, ...finished])];
          for (const id of finished) delete guide.at[id];
          Object.assign(guide.at, at);
        });
        this.#reporter.onStep(chapter.id, step.id, index, this.#lessonsOutcome ?? outcome);
      },
    });
  }
}
