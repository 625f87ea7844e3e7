// Decides which WebSockets Colyseus gets to see.
import type { IncomingMessage, Server } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Tally } from '../tally.ts';
import { type Capacity, LIMITS } from './limits.ts';

/** Ends in a process and a room. A proxy may have left a path of its own in front. */
const SOCKET_PATH = /^[\w./~-]*\/[\w-]+\/\w+\?sessionId=[\w-]+$/;
/** Past a limit on players, sockets are still taken, so that those who are in can reconnect. */
const SOCKETS_PER_PLAYER = 2;
const FAREWELL_MS = 500;

export class Sockets {
  readonly #open = new Tally();
  readonly #capacity: Capacity;
  readonly transport = new WebSocketTransport({
    noServer: true,
    maxPayload: LIMITS.messageBytes,
    // Each room pings its own. All at once would make a tick late.
    pingInterval: 0,
  });

  constructor(capacity: Capacity) {
    this.#capacity = capacity;
  }

  get count(): number {
    return this.#open.total;
  }

  hasSpaceFor(address: string, slack = 1): boolean {
    return this.#open.of(address) < this.#capacity.maxPerAddress * slack;
  }

  attach(server: Server, addressOf: (request: IncomingMessage) => string): void {
    this.transport.attachToServer(server, {
      filter: (request) => this.#take(request, addressOf(request)),
    });
  }

  /** Gives the last words to each client a moment to leave. */
  async close(): Promise<void> {
    const endMs = performance.now() + FAREWELL_MS;
    while (this.count > 0 && performance.now() < endMs) await setTimeout(10);
    this.transport.shutdown();
  }

  #take({ url = '', socket }: IncomingMessage, address: string): boolean {
    const hasSpace =
      this.count < this.#capacity.maxPlayers * SOCKETS_PER_PLAYER &&
      this.hasSpaceFor(address, SOCKETS_PER_PLAYER);
    if (!hasSpace || !SOCKET_PATH.test(url)) {
      const status = hasSpace ? '404 Not Found' : '503 Service Unavailable';
      socket.on('error', () => {});
      socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
      return false;
    }
    this.#open.add(socket, address);
    return true;
  }
}
