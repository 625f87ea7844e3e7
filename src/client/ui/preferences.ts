import type { Language, Profile, ProfileStore } from '../profile/index.ts';
import type { Settings } from './model.ts';
import { languageOf } from './translations.ts';

/** Matches the language tags of countries whose road signs are in miles. */
const MILE_COUNTRIES = /^en(-(US|GB))?$/i;

/**
 * The settings in force. They are the profile's, except where this visit's address overrides them.
 */
export class Preferences {
  readonly #store: ProfileStore;
  readonly #forVisit: Partial<Profile['settings']>;
  readonly #stillness = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(store: ProfileStore, forVisit: Partial<Profile['settings']>) {
    this.#store = store;
    this.#forVisit = { ...forVisit };
  }

  get settings(): Settings {
    const settings = { ...this.#store.profile.settings, ...this.#forVisit };
    const { motion, units } = settings;
    return {
      ...settings,
      reducedMotion: motion === 'auto' ? this.#stillness.matches : motion === 'reduced',
      isMetric: units === 'auto' ? !MILE_COUNTRIES.test(navigator.language) : units === 'kmh',
    };
  }

  get language(): Language {
    const { language } = this.settings;
    return language === 'auto' ? languageOf(navigator.languages) : language;
  }

  change(change: Partial<Profile['settings']>): void {
    for (const key of Object.keys(change)) delete this.#forVisit[key as keyof typeof change];
    this.#store.change(({ settings }) => Object.assign(settings, change));
  }
}
