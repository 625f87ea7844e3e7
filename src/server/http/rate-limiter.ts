import type { IncomingMessage } from 'node:http';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { NodeEnv } from './listen.ts';

export interface Rate {
  readonly perSecond: number;
  /** How many may come at once, as after a freeze. */
  readonly burst: number;
}

/** A token bucket. */
export class RateLimiter {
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

/** Returns a function that says whether an address may make one more request. Quiet addresses are forgotten. */
export function rateLimiterByAddress(rate: Rate): (address: string, nowSeconds: number) => boolean {
  const limiters = new Map<string, RateLimiter>();
  let forgetAtSeconds = 0;
  return (address, nowSeconds) => {
    if (nowSeconds >= forgetAtSeconds) {
      forgetAtSeconds = nowSeconds + FORGET_EVERY_SECONDS;
      for (const [key, each] of limiters) if (each.isFull(nowSeconds)) limiters.delete(key);
    }
    const limiter = limiters.get(address) ?? new RateLimiter(rate);
    limiters.set(address, limiter);
    return limiter.take(nowSeconds);
  };
}

/** Refuses an address's requests with 429 once they pass the rate. */
export function limitRate(
  rate: Rate,
  addressOf: (request: IncomingMessage) => string,
): MiddlewareHandler<NodeEnv> {
  const isAllowed = rateLimiterByAddress(rate);
  return (c, next) => {
    if (isAllowed(addressOf(c.env.incoming), performance.now() / 1000)) return next();
    const message = 'too many requests have come from this address; wait a little';
    throw new HTTPException(429, { message });
  };
}
