export { layerLabel as baseName } from '../../../kit/ta/index.ts';

export const formatCount = (count: number): string => count.toLocaleString('en-GB');

export function formatBytes(bytes: number): string {
  if (Number.isNaN(bytes)) return 'synthesised';
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatSeconds(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

/** Capitalises a message, unless it starts with a file's name or a key. */
export const sentence = (message: string): string =>
  message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

/** A message names the command's flags, and in the studio each is a field. */
export const withoutFlags = (message: string): string =>
  sentence(message.replace(/--([a-z])([a-z]*)/g, (_, first, rest) => first.toUpperCase() + rest));

/** For a command that is shown to be copied. Single quotes suit both sh and PowerShell. */
export const quotedForShell = (word: string): string =>
  /^[\w./:\\-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;

/** A test of whether a text holds every word of a search, in any case and order. */
export function matcher(search = ''): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

export const byName: (first: string, second: string) => number = new Intl.Collator('en', {
  numeric: true,
}).compare;
