import { phrase, t } from '../words.ts';

/** Translates an error's message, and gives it a capital and a full stop. */
export function sentence(message: string): string {
  const text = phrase(message, 'faults').replace(/[.。]$/, '');
  return t('records:sentence', { text: text.charAt(0).toUpperCase() + text.slice(1) });
}
