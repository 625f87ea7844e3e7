// Lets a room read each message before Colyseus does, through ws's option for a socket's class.
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Socket } from 'node:net';
import { type TransportOptions, WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';

/** Colyseus's reader throws on some messages that a client can send, so it gets only checked ones. */
export class GuardedSocket extends WebSocket {
  /** The connection under the WebSocket, as the HTTP server gave it. */
  stream!: Socket;
  /** Gets every message, in place of the listeners. Until it is set, messages are dropped. */
  guard: ((frame: Buffer) => void) | undefined;

  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== 'message') return super.emit(event, ...values);
    this.guard?.(values[0] as Buffer);
    return true;
  }

  /** Hands a message that has been checked to Colyseus's listeners. */
  passOn(frame: Buffer): void {
    super.emit('message', frame, true);
  }
}

/** Each of its clients has a `GuardedSocket` as its `ref`. */
export class GuardedTransport extends WebSocketTransport {
  constructor(options: TransportOptions) {
    // Colyseus puts its own routes on this server, which never listens. They would let any site
    // make rooms, with none of our limits.
    super({
      ...options,
      server: createServer(),
      WebSocket: GuardedSocket as unknown as typeof WebSocket,
    });
    this.wss.prependListener('connection', (socket, request) => {
      (socket as GuardedSocket).stream = request.socket;
    });
  }

  /** `filter` must answer a request that it turns down. */
  takeSocketsFrom(server: Server, filter: (request: IncomingMessage) => boolean): void {
    this.listenForUpgrade(server, filter);
  }
}
