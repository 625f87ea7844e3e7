/** The bytes of files by path. Undefined means that the file does not exist. */
export type Contents = ReadonlyMap<string, Uint8Array | undefined>;

export interface Step {
  readonly label: string;
  readonly before: Contents;
  readonly after: Contents;
  /** The address of the page on which the edit was made. */
  readonly link: string;
}

const MOST_STEPS = 500;
const MOST_BYTES = 300_000_000;

const bytesIn = ({ after }: Step): number =>
  [...after.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);

/** The undo history of all the editors. Each step holds whole files, before and after. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];
  #isOpen = false;

  /**
   * Steps with one label are merged until `close`, so that a drag or a typed word is undone as one.
   */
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
   * Drops the steps that touch a file which someone else has changed, because undoing them would
   * undo that change too. Steps further from the present that touch the other files of a dropped
   * step go as well. Returns the versions of the file that the dropped steps held.
   */
  forgetIfAbout(path: string): Uint8Array[] {
    const versions: Uint8Array[] = [];
    for (const steps of [this.done, this.undone]) {
      const changed = new Set([path]);
      for (const [index, { before, after }] of [...steps.entries()].reverse()) {
        if (![...after.keys()].some((each) => changed.has(each))) continue;
        for (const each of after.keys()) changed.add(each);
        versions.push(
          ...[before.get(path), after.get(path)].filter((bytes) => bytes !== undefined),
        );
        steps.splice(index, 1);
        this.close();
      }
    }
    return versions;
  }
}
