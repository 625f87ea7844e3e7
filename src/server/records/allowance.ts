const MOST_ADDRESSES = 20_000;

/** A token bucket for each address. */
export class Allowance {
  readonly #rate: { readonly burst: number; readonly perSecond: number };
  /** When each bucket will be full again, in seconds. The longest unused comes first. */
  readonly #fullAt = new Map<string, number>();

  constructor(rate: { burst: number; perSecond: number }) {
    this.#rate = rate;
  }

  take(address: string): boolean {
    const { burst, perSecond } = this.#rate;
    const now = performance.now() / 1000;
    const owedSeconds = Math.max(0, (this.#fullAt.get(address) ?? now) - now);
    if (owedSeconds * perSecond > burst - 1) return false;
    this.#fullAt.delete(address);
    this.#fullAt.set(address, now + owedSeconds + 1 / perSecond);
    for (const [oldest, fullAt] of this.#fullAt) {
      if (fullAt > now && this.#fullAt.size <= MOST_ADDRESSES) break;
      this.#fullAt.delete(oldest);
    }
    return true;
  }
}
