// The host's key, and the cookie that a browser gets in exchange for it.
import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { deleteCookie, getSignedCookie, setSignedCookie } from 'hono/cookie';
import type { Database } from '../database/index.ts';
import type { RequestContext } from '../http/index.ts';

const SIGNED_IN_SECONDS = 30 * 86_400;

export function isSameSecret(given: string, secret: string): boolean {
  const [first, second] = [given, secret].map((text) => createHash('sha256').update(text).digest());
  return timingSafeEqual(first, second);
}

const derive = (key: string, purpose: string): string =>
  createHmac('sha256', key).update(purpose).digest('hex');

/** Cookies ignore ports, so each key has a cookie of its own. */
const cookieNameOf = (key: string): string => `whirlkart-host-${derive(key, 'name').slice(0, 8)}`;

export class HostKey {
  readonly #database: Database;
  #key: string | undefined;

  /** Without a key that the host has chosen, the database's is used, so every process has the same. */
  constructor(database: Database, chosenKey: string | undefined) {
    this.#database = database;
    this.#key = chosenKey;
  }

  async read(): Promise<string> {
    this.#key ??= await this.#database.write(async (kysely) => {
      await kysely
        .insertInto('whirlkart_settings')
        .values({ name: 'hostKey', value: randomBytes(18).toString('hex') })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      const stored = kysely
        .selectFrom('whirlkart_settings')
        .select('value')
        .where('name', '=', 'hostKey');
      return (await stored.executeTakeFirstOrThrow()).value;
    });
    return this.#key;
  }

  whenKnown(listener: (key: string) => void): void {
    let isWaiting = this.#key === undefined;
    if (this.#key !== undefined) listener(this.#key);
    this.#database.afterEachProbe(async () => {
      if (isWaiting) listener(await this.read());
      isWaiting = false;
    });
  }

  async matches(given: string | undefined): Promise<boolean> {
    return given !== undefined && isSameSecret(given, await this.read());
  }

  /** The page's forms carry this, because a site on another port of this machine could send the cookie. */
  async formToken(): Promise<string> {
    return derive(await this.read(), 'form');
  }

  async isSignedIn(c: RequestContext): Promise<boolean> {
    if (c.req.header('Cookie') === undefined) return false;
    const key = await this.read();
    return Number(await getSignedCookie(c, derive(key, 'cookie'), cookieNameOf(key))) > Date.now();
  }

  async signIn(c: RequestContext): Promise<void> {
    const key = await this.read();
    const until = String(Date.now() + SIGNED_IN_SECONDS * 1000);
    await setSignedCookie(c, cookieNameOf(key), until, derive(key, 'cookie'), {
      httpOnly: true,
      sameSite: 'Lax',
      secure: c.req.header('Origin')?.startsWith('https:') === true,
      maxAge: SIGNED_IN_SECONDS,
    });
  }

  async signOut(c: RequestContext): Promise<void> {
    deleteCookie(c, cookieNameOf(await this.read()));
  }
}
