import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Outflow } from './outflow.ts';

async function connectedPair() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const reader = connect(server.address().port, '127.0.0.1');
  const [writer] = await once(server, 'connection');
  server.close();
  return { reader, writer };
}

test.skipIf(process.platform === 'win32')(
  "Node still has a socket's descriptor where we look for it",
  async () => {
    const { reader, writer } = await connectedPair();
    const outflow = new Outflow(writer);
    outflow.add(Buffer.from('frame'));
    outflow.flush();
    // The stream counts only what went through it.
    expect(writer.bytesWritten).toBe(0);
    writer.end();
    expect(String(await buffer(reader))).toBe('frame');
  },
);

test('frames stay whole and in order when the socket fills up', async () => {
  const { reader, writer } = await connectedPair();
  const outflow = new Outflow(writer);
  const frames = Array.from({ length: 200 }, (_, index) => Buffer.alloc(100_003, index));
  for (const [index, frame] of frames.entries()) {
    outflow.add(frame);
    if (index % 3 === 1) outflow.flush();
  }
  expect(writer.writableLength).toBeGreaterThan(0);
  writer.end();
  expect((await buffer(reader)).equals(Buffer.concat(frames))).toBe(true);
});
