import { decodeFile } from './encoding.ts';

/** Decodes UTF-8, UTF-16 or Windows-1252 into text with `\n` line ends and no byte order mark. */
export function decodeText(content: Uint8Array | string): string {
  const text = typeof content === 'string' ? content : decodeFile(content).text;
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}

/** The line, counted from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) {
    line++;
  }
  return line;
}

/** Blanks out the code fence round text that was copied from a chat. Offsets do not change. */
export const blankFence = (text: string): string =>
  text.replace(/^```\w*$/gm, (fence) => ' '.repeat(fence.length));
