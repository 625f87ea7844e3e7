import type { Socket } from 'node:net';

/** Whole frames on their way to one socket. Those that wait together leave in one packet. */
export class Outflow {
  readonly #stream: Socket;
  #waiting: Buffer | undefined;

  constructor(stream: Socket) {
    this.#stream = stream;
  }

  add(frame: Buffer): void {
    this.#waiting = this.#waiting ? Buffer.concat([this.#waiting, frame]) : frame;
  }

  flush(): void {
    if (this.#waiting) this.#stream.write(this.#waiting);
    this.#waiting = undefined;
  }
}
