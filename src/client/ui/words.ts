// The interface's text. It lives in content/translations/LANGUAGE/AREA.json, as `AREA:KEY`.
import { createInstance, type ResourceLanguage } from 'i18next';
import type { Language } from '../profile/index.ts';

type PhraseKind = 'content' | 'drivers' | 'captions' | 'faults';
type Phrasebook = Partial<Record<PhraseKind, Readonly<Record<string, string>>>>;

let phrasebook: Phrasebook = {};
const translator = createInstance();
// Preact sets text as text, so nothing is escaped here.
void translator.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: {},
  initAsync: false,
  interpolation: { escapeValue: false },
});

export function t(key: string, values?: Readonly<Record<string, unknown>>): string {
  return translator.t(key, values ?? {});
}

export function applyTranslations(
  language: Language,
  { phrases, ...areas }: ResourceLanguage,
): void {
  for (const [area, words] of Object.entries(areas))
    translator.addResourceBundle(language, area, words);
  phrasebook = (phrases ?? {}) as Phrasebook;
  void translator.changeLanguage(language);
}

/**
 * Translates text that reaches the page in English, from content or from the host. The text is
 * looked up whole in phrases.json, so a mod's text, which is not there, stays as it is.
 */
export function phrase(text: string, kind: PhraseKind = 'content'): string {
  const known = phrasebook[kind];
  // A fault's message may hold a number, which phrases.json writes as #.
  const [number = '#'] = (kind === 'faults' && /\d+/.exec(text)) || [];
  const key = text.replace(number, '#');
  return known && Object.hasOwn(known, key) ? known[key].replace('#', number) : text;
}

export type NamedKind = 'track' | 'cup' | 'kart' | 'driver' | 'item';

export function nameOf(kind: NamedKind, { name }: { name: string }): string {
  return phrase(name, kind === 'driver' ? 'drivers' : 'content');
}

/** A bot goes by its driver's name, with a number if that driver races twice. */
export function racerName(racer: { name: string }): string {
  return racer.name.replace(/^.*?(?=(?: \d)?$)/, (name) => phrase(name, 'drivers'));
}
