// The one rule for what a command may replace. docs/commands.md states it for users.
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  isSameFile,
  notAsInput,
  onFile,
  readRange,
  realPathOf,
  refuseIfInput,
  writeFile,
  writeParts,
} from '../../base/files/index.ts';
import { InputError } from '../../base/text/index.ts';
import { isAsWritten, keepReceipt, type OutputKind } from './receipts.ts';

type Part = string | Uint8Array;
type Append = (part: Part) => void;

/**
 * A file that a command is going to write. Make it once the inputs are read and before any long
 * work, since it refuses there and then to be one of them.
 *
 * What is there already may be replaced if it is empty, if it is still as a command wrote it, or
 * with `force`. Anything else may hold a person's work, and may be given only the bytes that it has.
 */
export class OutputFile {
  readonly path: string;
  readonly #kind: OutputKind | undefined;
  readonly #location: string;
  /** The size of the file that is there, if it must stay as it is. */
  readonly #guardedBytes: number | undefined;
  #checkedBytes = 0;

  /** Without a `kind` no receipt is kept, so a later run treats the file as a person's own work. */
  constructor(path: string, kind: OutputKind | undefined, { force }: { force?: boolean }) {
    refuseIfInput(path);
    this.path = path;
    this.#kind = kind;
    this.#location = realPathOf(path);
    const stats = existsSync(this.#location) ? statSync(this.#location) : undefined;
    if (stats?.isDirectory()) throw new InputError('this is a folder; name a file', { file: path });
    const isFree = force || !stats?.isFile() || stats.size === 0;
    this.#guardedBytes = isFree || (kind && isAsWritten(path, kind)) ? undefined : stats?.size;
  }

  /**
   * Compares the next part with a file that must not change, and throws at the first difference.
   */
  check(part: Part): void {
    if (this.#guardedBytes === undefined) return;
    const bytes = typeof part === 'string' ? Buffer.from(part) : part;
    const old = notAsInput(() => readRange(this.#location, this.#checkedBytes, bytes.length));
    if (Buffer.compare(old, bytes) !== 0) throw this.#refusal();
    this.#checkedBytes += bytes.length;
  }

  checkEnd(): void {
    if (this.#checkedBytes < (this.#guardedBytes ?? 0)) throw this.#refusal();
  }

  makeFolder(): void {
    onFile(this.path, () => mkdirSync(dirname(this.path), { recursive: true }));
  }

  markWritten(): void {
    const isPlainFile = statSync(this.path, { throwIfNoEntry: false })?.isFile();
    if (this.#kind && isPlainFile) keepReceipt(this.path, this.#kind);
  }

  #refusal(): InputError {
    return new InputError(
      'this file has been edited, or came from elsewhere; name another output, or give --force to replace it',
      { file: this.path },
    );
  }
}

function refuseIfShared(outputs: readonly OutputFile[]): void {
  // Many disks ignore case, and that cannot be asked of a file that is yet to be made.
  const placeOf = (path: string): string => realPathOf(path).normalize().toLowerCase();
  const paths = outputs
    .map(({ path }) => path)
    .filter((path) => !existsSync(path) || statSync(path).isFile());
  for (const [index, path] of paths.entries()) {
    const twin = paths
      .slice(0, index)
      .find((other) => placeOf(other) === placeOf(path) || isSameFile(other, path));
    if (twin === undefined) continue;
    throw new InputError(`the other output, ${twin}, is this same file; give each its own`, {
      file: path,
    });
  }
}

/**
 * Opens a few outputs at once, so that a bad path is refused before `produce` starts. It is handed
 * the function that appends to each. None appears unless all may.
 */
export function writeTogether(
  outputs: readonly OutputFile[],
  produce: (append: (output: OutputFile, part: Part) => void) => void,
): void {
  refuseIfShared(outputs);
  const appends = new Map<OutputFile, Append>();
  const openFrom = (index: number): void => {
    const next = outputs[index];
    if (next) {
      writeFile(next.path, (append) => {
        appends.set(next, append);
        openFrom(index + 1);
      });
      next.markWritten();
      return;
    }
    produce((output, part) => {
      output.check(part);
      onFile(output.path, () => appends.get(output)?.(part));
    });
    for (const output of outputs) output.checkEnd();
  };
  openFrom(0);
}

/** Writes finished contents in order, and makes their folders. None is written unless all may be. */
export function writeWhole(contents: readonly (readonly [OutputFile, Part])[]): void {
  for (const [output, content] of contents) {
    output.check(content);
    output.checkEnd();
  }
  for (const [output, content] of contents) {
    output.makeFolder();
    writeFile(output.path, (append) => append(content));
    output.markWritten();
  }
}

/** For an output so long that a user may interrupt it. */
export async function writeStream(output: OutputFile, parts: Iterable<Uint8Array>): Promise<void> {
  function* checked(): Generator<Uint8Array> {
    for (const part of parts) {
      output.check(part);
      yield part;
    }
    output.checkEnd();
  }
  await writeParts(output.path, checked());
  output.markWritten();
}
