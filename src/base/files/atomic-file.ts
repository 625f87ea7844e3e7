import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';

const PERMISSION_BITS = 0o777;

export interface AtomicFileOptions {
  /**
   * Whether to wait until the bytes are on the disk. Without that, a power cut soon after can leave
   * the file empty. It is done unless this is false.
   */
  readonly flush?: boolean;
}

/**
 * Deletes the temporary files of killed processes, in a folder and below. No process may be writing
 * there.
 */
export function removeTemporaryFiles(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeTemporaryFiles(join(folder, entry.name));
    else if (/^\.[0-9a-f-]{36}\.part$/.test(entry.name)) rmSync(join(folder, entry.name));
  }
}

/** Writes to a temporary file, which replaces the target only when `finish` is called. */
export class AtomicFile {
  /** True for a pipe or a device, which must be written to directly and cannot be replaced. */
  readonly isDirect: boolean;
  readonly #target: string;
  readonly #path: string;
  readonly #flush: boolean;
  readonly #permissions: number | undefined;
  #descriptor: number | undefined;

  constructor(file: string, { flush = true }: AtomicFileOptions = {}) {
    const existing = statSync(file, { throwIfNoEntry: false });
    this.isDirect = existing !== undefined && !existing.isFile();
    // The link's target is replaced, so that the link survives. Only the native call resolves
    // `link/..` as the system does.
    this.#target = existing && !this.isDirect ? realpathSync.native(file) : file;
    // The temporary name is hidden, so that no mod lists it, and short, so that it is never too
    // long.
    this.#path = this.isDirect ? file : `${dirname(this.#target)}${sep}.${randomUUID()}.part`;
    this.#flush = flush;
    this.#permissions = existing && existing.mode & PERMISSION_BITS;
    this.#descriptor = openSync(this.#path, this.isDirect ? 'w' : 'wx', this.#permissions);
  }

  append(part: string | Uint8Array): void {
    writeFileSync(this.#descriptor as number, part);
  }

  finish(): void {
    if (!this.isDirect) this.#settle(this.#descriptor as number);
    this.#close();
    if (!this.isDirect) renameSync(this.#path, this.#target);
  }

  /** Deletes the temporary file. After `finish`, it does nothing. */
  discard(): void {
    this.#close();
    if (!this.isDirect) rmSync(this.#path, { force: true });
  }

  #settle(descriptor: number): void {
    const wanted = this.#permissions;
    // The umask may have removed some permissions. They are set only if they differ, because some
    // disks have none and would refuse.
    if (wanted !== undefined && wanted !== (fstatSync(descriptor).mode & PERMISSION_BITS)) {
      fchmodSync(descriptor, wanted);
    }
    if (this.#flush) fsyncSync(descriptor);
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
