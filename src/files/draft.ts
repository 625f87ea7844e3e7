import {
  closeSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';

/** A file that is being written, and that takes the place of any older one only when it is whole. */
export class Draft {
  /** A pipe or a device must be written to, not replaced. */
  readonly isDirect: boolean;
  readonly #target: string;
  readonly #path: string;
  #descriptor: number | undefined;

  constructor(file: string) {
    const existing = statSync(file, { throwIfNoEntry: false });
    this.isDirect = existing !== undefined && !existing.isFile();
    // A link stays a link.
    this.#target = existing && !this.isDirect ? realpathSync(file) : file;
    this.#path = this.isDirect ? file : `${this.#target}.${process.pid}.part`;
    this.#descriptor = openSync(this.#path, 'w');
  }

  append(part: string | Uint8Array): void {
    writeFileSync(this.#descriptor as number, part);
  }

  finish(): void {
    this.#close();
    if (!this.isDirect) renameSync(this.#path, this.#target);
  }

  /** After `finish`, it does nothing. */
  discard(): void {
    this.#close();
    if (!this.isDirect) rmSync(this.#path, { force: true });
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
