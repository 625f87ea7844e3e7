import { getMessageBytes, Protocol } from '@colyseus/core';
import { expect, test } from 'vitest';
import { Sender } from 'ws';
import { CHANNELS } from '../../game/net/index.ts';
import { raceFrame } from './frames.ts';

test.each([1, 123, 124, 65_533, 65_534, 200_000])(
  '%i bytes are framed as ws and Colyseus would',
  (length) => {
    const bytes = new Uint8Array(length).fill(7);
    const message = getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, CHANNELS.race, undefined, bytes);
    const expected = Buffer.concat(Sender.frame(message, { fin: true, opcode: 2 }));
    expect(raceFrame(bytes).equals(expected)).toBe(true);
  },
);
