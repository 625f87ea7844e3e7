import {
  type Adapter,
  posthogAdapter,
  sensorsAdapter,
  Tracker,
} from '../../base/telemetry/index.ts';
import { flushWithPage, httpAdapter } from '../../base/telemetry/web/index.ts';
import {
  type AnalyticsOffer,
  type GameEvents,
  MOST_ERROR_CHARACTERS,
} from '../../game/net/index.ts';
import { profileStore, tryStorage } from '../profile/index.ts';
import { log } from './log.ts';

const STORAGE_PREFIX = 'whirlkart.telemetry';
const MOST_ERRORS = 10;
const MOST_EARLY_EVENTS = 100;

type GameTracker = Tracker<GameEvents>;

async function loadHostsAdapters(): Promise<Adapter[]> {
  const address = new URL('api/analytics/adapters.js', document.baseURI).href;
  const { default: create } = await import(/* @vite-ignore */ address);
  return [await create({ posthogAdapter, sensorsAdapter })].flat();
}

/** A tracker erases only its own adapters' queues, and the host's adapters may not have loaded. */
function eraseStoredEvents(): void {
  tryStorage(() => {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(`${STORAGE_PREFIX}.`)) localStorage.removeItem(key);
  });
}

/** Sends events if the host has turned that on and the player agrees. */
export class Analytics {
  readonly #offer: AnalyticsOffer;
  readonly #trackers: GameTracker[] = [];
  readonly #errors = new Set<string>();
  /** Events that happen while the host's adapters load wait here. */
  #early: ((tracker: GameTracker) => void)[] | undefined;
  #hasLoaded = false;
  #isAgreed: boolean | undefined;

  constructor(offer: AnalyticsOffer) {
    this.#offer = offer;
    if (offer.collects) this.#start([httpAdapter('api/analytics/events', 'host')]);
  }

  get isOffered(): boolean {
    return this.#offer.collects || this.#offer.hasAdapters;
  }

  setConsent(isAgreed: boolean): void {
    // Saying yes again would undo a withdrawal in another tab that this one has yet to hear of.
    if (isAgreed === this.#isAgreed) return;
    this.#isAgreed = isAgreed;
    for (const tracker of this.#trackers) tracker.setConsent(isAgreed);
    if (!isAgreed) {
      this.#early?.splice(0);
      eraseStoredEvents();
    }
    // An SDK may set cookies or contact its vendor as it starts, so it is fetched only after the
    // player agrees.
    if (isAgreed && this.#offer.hasAdapters && !this.#hasLoaded) void this.#load();
  }

  track<Name extends keyof GameEvents>(name: Name, properties: GameEvents[Name]): void {
    if (!this.#isAgreed || !this.isOffered) return;
    log.analytics.debug(name, properties);
    const track = (tracker: GameTracker): void => tracker.track(name, properties);
    this.#trackers.forEach(track);
    if (this.#early && this.#early.length < MOST_EARLY_EVENTS) this.#early.push(track);
  }

  /** Sends each error once. Addresses are removed, because they may hold a room's code. */
  trackError(error: unknown): void {
    // An error that could not be sent must not count as sent, or it would be missed when it recurs.
    if (!this.#isAgreed) return;
    const message = String(error)
      .replace(/\b(https?|wss?|blob):\S+/g, '(address)')
      .slice(0, MOST_ERROR_CHARACTERS);
    if (this.#errors.has(message) || this.#errors.size >= MOST_ERRORS) return;
    this.#errors.add(message);
    this.track('error', { message });
  }

  flush(): void {
    for (const tracker of this.#trackers) void tracker.flush({ isUrgent: true });
  }

  #start(adapters: readonly Adapter[]): GameTracker {
    const tracker = new Tracker<GameEvents>({
      adapters,
      storage: () => localStorage,
      prefix: STORAGE_PREFIX,
      onFault: (name, error) => log.analytics.info(`${name} did not take a batch:`, error),
    });
    flushWithPage(tracker);
    this.#trackers.push(tracker);
    return tracker;
  }

  async #load(): Promise<void> {
    this.#hasLoaded = true;
    this.#early = [];
    try {
      const tracker = this.#start(await loadHostsAdapters());
      // The player may have withdrawn in another tab while the adapters loaded.
      profileStore().refresh();
      tracker.setConsent(this.#isAgreed === true);
      this.#early.forEach((track) => void track(tracker));
    } catch (error) {
      log.analytics.warn('the host’s adapters did not load:', error);
    }
    this.#early = undefined;
  }
}
