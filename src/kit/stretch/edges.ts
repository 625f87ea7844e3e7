const EDGES_HELD = 512;

/** The places where a lasting sound starts or stops abruptly, in order. */
export class Edges {
  /** Rings indexed by `index & mask`. */
  readonly frames = new Float64Array(EDGES_HELD);
  readonly isOnset = new Uint8Array(EDGES_HELD);
  readonly mask = EDGES_HELD - 1;
  count = 0;

  add(frame: number, isOnset: boolean): void {
    const slot = this.count++ & this.mask;
    this.frames[slot] = frame;
    this.isOnset[slot] = isOnset ? 1 : 0;
  }
}
