// Whole WebSocket frames (RFC 6455), each holding one of Colyseus's messages. A server's frames are
// not masked, so the same bytes serve every client.
import { deflateRawSync } from 'node:zlib';
import { Protocol } from '@colyseus/core';
import { CHANNELS, type Notice } from '../../game/net/index.ts';

const FINAL_BINARY_FRAME = 0x82;
/** In place of a length: it follows, in this many bits. */
const LENGTH_IN_16_BITS = 126;
const LENGTH_IN_64_BITS = 127;

function headOf(length: number): number[] {
  const [high, low] = [(length >> 8) & 0xff, length & 0xff];
  if (length < LENGTH_IN_16_BITS) return [FINAL_BINARY_FRAME, length];
  if (length <= 0xffff) return [FINAL_BINARY_FRAME, LENGTH_IN_16_BITS, high, low];
  const higher = [0, 0, 0, 0, length >> 24, (length >> 16) & 0xff];
  return [FINAL_BINARY_FRAME, LENGTH_IN_64_BITS, ...higher, high, low];
}

function frameOf(channel: number, bytes: Uint8Array): Buffer {
  const head = headOf(2 + bytes.length);
  head.push(Protocol.ROOM_DATA_BYTES, channel);
  const frame = Buffer.allocUnsafe(head.length + bytes.length);
  frame.set(head);
  frame.set(bytes, head.length);
  return frame;
}

/** The same message usually goes to a whole room, one client after another. */
function cacheLast<Message>(encode: (message: Message) => Buffer): (message: Message) => Buffer {
  let last: Message | undefined;
  let frame: Buffer;
  return (message) => {
    if (message !== last) [last, frame] = [message, encode(message)];
    return frame;
  };
}

export const raceFrame = cacheLast((bytes: Uint8Array) => frameOf(CHANNELS.race, bytes));

export const noticeFrame = cacheLast((notice: Notice) =>
  frameOf(CHANNELS.lobby, deflateRawSync(JSON.stringify(notice), { level: 3 })),
);
