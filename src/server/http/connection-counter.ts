import type { Socket } from 'node:net';

/** Counts open connections, in all and by address. */
export class ConnectionCounter {
  total = 0;
  readonly #byAddress = new Map<string, number>();

  of(address: string): number {
    return this.#byAddress.get(address) ?? 0;
  }

  /** The socket is counted until it closes. */
  add(socket: Socket, address: string): void {
    this.#change(address, 1);
    socket.once('close', () => this.#change(address, -1));
  }

  #change(address: string, by: number): void {
    this.total += by;
    const count = this.of(address) + by;
    if (count === 0) this.#byAddress.delete(address);
    else this.#byAddress.set(address, count);
  }
}
