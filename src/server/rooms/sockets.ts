// Decides which WebSockets Colyseus gets to see.
import type { IncomingMessage, Server } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { ConnectionCounter } from '../http/index.ts';
import { GuardedTransport } from './guarded-socket.ts';
import { type Capacity, LIMITS } from './limits.ts';

/** The path ends in a process's id and a room's. A proxy may have left a path of its own in front. */
const SOCKET_PATH = /^[\w./~-]*\/[\w-]+\/\w+\?sessionId=[\w-]+$/;
/** Past a limit on players, sockets are still taken, so that those who are in can reconnect. */
const SOCKETS_PER_PLAYER = 2;
const CLOSE_WAIT_MS = 500;

export class Sockets {
  readonly #open = new ConnectionCounter();
  readonly #capacity: Capacity;
  readonly transport = new GuardedTransport({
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

  /** Whether this many more players could connect from an address. */
  hasSpaceFor(players: number, address: string, slack = 1): boolean {
    const { maxPlayers, maxPerAddress } = this.#capacity;
    return (
      this.count + players <= maxPlayers * slack &&
      this.#open.of(address) + players <= maxPerAddress * slack
    );
  }

  attach(server: Server, addressOf: (request: IncomingMessage) => string): void {
    this.transport.takeSocketsFrom(server, (request) => this.#take(request, addressOf(request)));
  }

  /** Waits a moment first, so that the last message to each client is sent. */
  async close(): Promise<void> {
    const endMs = performance.now() + CLOSE_WAIT_MS;
    while (this.count > 0 && performance.now() < endMs) await setTimeout(10);
    this.transport.shutdown();
  }

  #take({ url = '', socket }: IncomingMessage, address: string): boolean {
    const hasSpace = this.hasSpaceFor(1, address, SOCKETS_PER_PLAYER);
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
