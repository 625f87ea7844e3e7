import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { createRandom, randomBetween } from '../../src/base/math/index.ts';

const LOOPBACK = '127.0.0.1';

/** One client's line to a server on this machine: late, uneven, and now and then frozen. */
export class SlowLine {
  /** All that TCP carried, WebSocket framing included. */
  readonly bytes = { up: 0, down: 0 };
  readonly #server = createServer({ noDelay: true });
  readonly #sockets = new Set<Socket>();
  readonly #random;
  readonly #oneWayMs: number;
  readonly #jitterMs: number;
  #frozenUntilMs = 0;

  /** Each way, each piece takes half the round trip, give or take half the jitter. */
  constructor(serverPort: number, roundTripMs: number, jitterMs: number, seed: number) {
    this.#random = createRandom(seed);
    this.#oneWayMs = roundTripMs / 2;
    this.#jitterMs = jitterMs;
    this.#server.on('connection', (client) => {
      const server = connect({ port: serverPort, host: LOOPBACK, noDelay: true });
      this.#carry(client, server, 'up');
      this.#carry(server, client, 'down');
    });
  }

  /** Gives the address to play at. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, LOOPBACK), 'listening');
    return `http://${LOOPBACK}:${(this.#server.address() as AddressInfo).port}/`;
  }

  freeze(milliseconds: number): void {
    this.#frozenUntilMs = performance.now() + milliseconds;
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #carry(from: Socket, to: Socket, way: 'up' | 'down'): void {
    const queue: { dueMs: number; data: Buffer | undefined }[] = [];
    const deliver = (): void => {
      const waitMs = (): number =>
        Math.max(queue[0].dueMs, this.#frozenUntilMs) - performance.now();
      while (queue.length > 0 && waitMs() <= 0) {
        const { data } = queue.shift() ?? {};
        if (data) to.write(data);
        else to.end();
      }
      if (queue.length > 0) setTimeout(deliver, waitMs());
    };
    const accept = (data?: Buffer): void => {
      const jitterMs = randomBetween(this.#random, -this.#jitterMs, this.#jitterMs) / 2;
      this.bytes[way] += data?.length ?? 0;
      if (queue.push({ dueMs: performance.now() + this.#oneWayMs + jitterMs, data }) === 1)
        deliver();
    };
    this.#sockets.add(from);
    from
      .on('data', accept)
      .on('end', accept)
      .on('error', () => to.destroy());
  }
}
