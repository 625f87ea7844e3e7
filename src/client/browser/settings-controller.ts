import { type GameAudio, SILENCE } from '../audio/index.ts';
import type { Language, Profile } from '../profile/index.ts';
import type { Analytics } from '../reporting/index.ts';
import type { SettingsSource } from '../screens/index.ts';
import { type Preferences, type Settings, setLanguage } from '../ui/index.ts';

/** Keeps the sound, the language and analytics in step with the player's settings. */
export class SettingsController implements SettingsSource {
  readonly #preferences: Preferences;
  readonly #audio: GameAudio;
  readonly #analytics: Analytics;
  #isMuted: boolean;
  #language: Language;

  constructor(preferences: Preferences, audio: GameAudio, analytics: Analytics, isMuted: boolean) {
    this.#preferences = preferences;
    this.#audio = audio;
    this.#analytics = analytics;
    this.#isMuted = isMuted;
    this.#language = preferences.language;
    this.apply();
  }

  get settings(): Settings {
    return this.#preferences.settings;
  }

  get needsConsent(): boolean {
    return this.#analytics.isOffered && this.settings.analytics === 'unasked';
  }

  change(change: Partial<Profile['settings']>): void {
    // Before the profile is stored: other tabs then find the visitor's id when they hear of an
    // agreement, and a refusal frees the room that full storage needs to record it.
    if (change.analytics) this.#analytics.setConsent(change.analytics === 'agreed');
    this.#preferences.change(change);
    // Someone who reaches for a volume expects to hear it.
    if ((change.music ?? change.effects ?? change.voices) !== undefined) this.#isMuted = false;
    this.apply();
  }

  toggleMute(): void {
    this.#isMuted = !this.#isMuted;
    this.apply();
  }

  apply(): void {
    const { language } = this.#preferences;
    if (language !== this.#language) void setLanguage(language);
    this.#language = language;
    const { music, effects, voices, analytics } = this.settings;
    this.#audio.setVolumes(this.#isMuted ? SILENCE : { music, effects, voices });
    this.#analytics.setConsent(analytics === 'agreed');
  }
}
