/** Undefined is a file that is not there. */
export type Contents = ReadonlyMap<string, Uint8Array | undefined>;

export interface Step {
  readonly label: string;
  readonly before: Contents;
  readonly after: Contents;
  /** Where on the page it was made. */
  readonly link: string;
}

const MOST_STEPS = 500;
const MOST_BYTES = 300_000_000;

const bytesIn = ({ after }: Step): number =>
  [...after.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);

/** Every editor's edits, as whole files before and after. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];
  #isOpen = false;

  /** Steps of one label run together until `close`, so that a drag or a typed word is one. */
  add(step: Step): void {
    const last = this.done.at(-1);
    if (this.#isOpen && last?.label === step.label) {
      const before = new Map([...step.before, ...last.before]);
      this.done.splice(-1, 1, { ...step, before, after: new Map([...last.after, ...step.after]) });
    } else this.done.push(step);
    this.#isOpen = true;
    this.undone.length = 0;
    let bytes = this.done.reduce((sum, each) => sum + bytesIn(each), 0);
    while (this.done.length > MOST_STEPS || (bytes > MOST_BYTES && this.done.length > 1))
      bytes -= bytesIn(this.done.shift() as Step);
  }

  close(): void {
    this.#isOpen = false;
  }

  move(way: 'undo' | 'redo'): Step | undefined {
    const [from, to] = way === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (step) to.push(step);
    this.close();
    return step;
  }

  /**
   * Undoing past someone else's change would take that back too, unasked. So both lists end before
   * their nearest step about that file. Gives the file's versions in the steps that were dropped.
   */
  forgetIfAbout(path: string): Uint8Array[] {
    return [this.done, this.undone]
      .flatMap((steps) => steps.splice(0, steps.findLastIndex(({ after }) => after.has(path)) + 1))
      .flatMap(({ before, after }) => [before.get(path) ?? [], after.get(path) ?? []].flat());
  }
}
