import { phrase, t } from '../words.ts';

/** An error's message, as a page shows it. */
export function sentence(message: string): string {
  const text = phrase(message, 'faults');
  return t('records:sentence', { text: text.charAt(0).toUpperCase() + text.slice(1) });
}
