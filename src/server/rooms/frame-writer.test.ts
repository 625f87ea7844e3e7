import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { FrameWriter } from './frame-writer.ts';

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
    const frameWriter = new FrameWriter(writer);
    frameWriter.add(Buffer.from('frame'));
    frameWriter.flush();
    // The stream counts only what went through it.
    expect(writer.bytesWritten).toBe(0);
    writer.end();
    expect(String(await buffer(reader))).toBe('frame');
  },
);

test('frames stay whole and in order when the socket fills up', async () => {
  const { reader, writer } = await connectedPair();
  const frameWriter = new FrameWriter(writer);
  const frames = Array.from({ length: 200 }, (_, index) => Buffer.alloc(100_003, index));
  for (const [index, frame] of frames.entries()) {
    frameWriter.add(frame);
    if (index % 3 === 1) frameWriter.flush();
  }
  expect(writer.writableLength).toBeGreaterThan(0);
  writer.end();
  expect((await buffer(reader)).equals(Buffer.concat(frames))).toBe(true);
});
