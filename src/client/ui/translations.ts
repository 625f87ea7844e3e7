import type { ResourceKey } from 'i18next';
import type { Language } from '../profile/index.ts';
import { applyTranslations } from './words.ts';

const ENGLISH = import.meta.glob<ResourceKey>('../../../content/translations/en/*.json', {
  eager: true,
  import: 'default',
});
const OTHERS = import.meta.glob<ResourceKey>(
  ['../../../content/translations/*/*.json', '!**/en/*.json'],
  { import: 'default' },
);

let latest: Language | undefined;

const areaOf = (path: string): string => path.replace(/^.*\/|\.json$/g, '');

export function languageOf(wanted: readonly string[]): Language {
  const known = { en: 'en', zh: 'zh-Hans', ru: 'ru' } as const;
  const base = wanted.map((tag) => tag.split('-')[0].toLowerCase()).find((tag) => tag in known);
  return known[(base ?? 'en') as keyof typeof known];
}

/**
 * Loads a language and switches to it. English is bundled, so it is there at once, and stands in if
 * another cannot be fetched.
 */
export async function setLanguage(language: Language): Promise<void> {
  const english = Object.entries(ENGLISH).map(([path, words]) => [areaOf(path), words]);
  if (!latest || language === 'en') applyTranslations('en', Object.fromEntries(english));
  latest = language;
  const files = Object.entries(OTHERS).filter(([path]) => path.includes(`/${language}/`));
  const areas = await Promise.all(files.map(async ([path, load]) => [areaOf(path), await load()]));
  if (language !== latest) return;
  applyTranslations(language, Object.fromEntries(areas));
  document.documentElement.lang = language;
}
