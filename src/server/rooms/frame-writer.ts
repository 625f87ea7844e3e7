import { writeSync } from 'node:fs';
import type { Socket } from 'node:net';

/**
 * Node does not publish a socket's descriptor, and on Windows it is -1. Using it saves about 5% of a
 * busy server's time. If a later Node hides it, writes go through the stream and a test fails.
 */
type Stream = Socket & { readonly _handle?: { readonly fd?: number } | null };

/** Writes whole frames to one socket. Frames that are added between two flushes leave in one packet. */
export class FrameWriter {
  readonly #stream: Stream;
  #waiting: Buffer | undefined;

  constructor(stream: Socket) {
    this.#stream = stream;
  }

  add(frame: Buffer): void {
    this.#waiting = this.#waiting ? Buffer.concat([this.#waiting, frame]) : frame;
  }

  flush(): void {
    const bytes = this.#waiting;
    if (!bytes) return;
    this.#waiting = undefined;
    const written = this.#writeAtOnce(bytes);
    if (written < bytes.length) this.#stream.write(bytes.subarray(written));
  }

  /** A stream's bookkeeping costs half as much again as the system call, so it is a fallback. */
  #writeAtOnce(bytes: Buffer): number {
    const descriptor = this.#stream._handle?.fd ?? -1;
    if (descriptor < 0 || this.#stream.writableLength > 0) return 0;
    try {
      return writeSync(descriptor, bytes);
    } catch {
      // The socket is full or broken, and the stream knows what to do about either.
      return 0;
    }
  }
}
