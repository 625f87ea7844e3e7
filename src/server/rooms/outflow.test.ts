import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Outflow } from './outflow.ts';

test('frames stay whole and in order when the socket fills up', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const reader = connect(server.address().port, '127.0.0.1');
  const [writer] = await once(server, 'connection');
  const outflow = new Outflow(writer);
  const frames = Array.from({ length: 200 }, (_, index) => Buffer.alloc(100_003, index));
  for (const [index, frame] of frames.entries()) {
    outflow.add(frame);
    if (index % 3 === 1) outflow.flush();
  }
  expect(writer.writableLength).toBeGreaterThan(0);
  writer.end();
  expect((await buffer(reader)).equals(Buffer.concat(frames))).toBe(true);
  server.close();
});
