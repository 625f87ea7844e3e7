import { decodeFile } from './encoding.ts';

/** Text as editors save it (UTF-8, UTF-16 or Windows-1252), with `\n` line ends and no mark. */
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

/** Text that was copied from a web page or a chat often comes in a code fence. Offsets stay. */
export const blankFence = (text: string): string =>
  text.replace(/^```\w*$/gm, (fence) => ' '.repeat(fence.length));
