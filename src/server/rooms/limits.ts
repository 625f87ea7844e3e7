export interface Rate {
  readonly perSecond: number;
  /** How many may come at once, as after a freeze. */
  readonly burst: number;
}

/** docs/hosting.md states these. Those by address are sized for a few classrooms behind one. */
export const LIMITS = {
  membersPerRoom: 24,
  messageBytes: 2048,
  requestBytes: 4096,
  /** Sent to a client and not yet taken by it. */
  backlogBytes: 512 * 1024,
  listedRooms: 100,
  /** A racer sends 20 a second. */
  messages: { perSecond: 120, burst: 1200 },
  /** A held arrow key chooses 30 karts a second. */
  commands: { perSecond: 40, burst: 200 },
  rejoinsPerSeat: { perSecond: 1, burst: 10 },
  requestsPerAddress: { perSecond: 60, burst: 600 },
  newRoomsPerAddress: { perSecond: 0.2, burst: 100 },
} as const;

/** What a host can set with flags. */
export interface Capacity {
  readonly maxRooms: number;
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
}

/** A token bucket. */
export class Allowance {
  readonly #rate: Rate;
  #left: number;
  #atSeconds = -Infinity;

  constructor(rate: Rate) {
    this.#rate = rate;
    this.#left = rate.burst;
  }

  isFull(nowSeconds: number): boolean {
    return this.#leftAt(nowSeconds) === this.#rate.burst;
  }

  take(nowSeconds: number): boolean {
    this.#left = this.#leftAt(nowSeconds);
    this.#atSeconds = nowSeconds;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }

  #leftAt(nowSeconds: number): number {
    const { perSecond, burst } = this.#rate;
    return Math.min(burst, this.#left + (nowSeconds - this.#atSeconds) * perSecond);
  }
}

const FORGET_EVERY_SECONDS = 10;

/** Returns a function that takes one from an address's allowance. Quiet addresses are forgotten. */
export function allowanceByAddress(rate: Rate): (address: string, nowSeconds: number) => boolean {
  const allowances = new Map<string, Allowance>();
  let forgetAtSeconds = 0;
  return (address, nowSeconds) => {
    if (nowSeconds >= forgetAtSeconds) {
      forgetAtSeconds = nowSeconds + FORGET_EVERY_SECONDS;
      for (const [key, each] of allowances) if (each.isFull(nowSeconds)) allowances.delete(key);
    }
    const allowance = allowances.get(address) ?? new Allowance(rate);
    allowances.set(address, allowance);
    return allowance.take(nowSeconds);
  };
}
