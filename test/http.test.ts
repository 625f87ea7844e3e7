// How the game's and the studio's servers treat odd requests. These go over a bare socket, because
// `fetch` would tidy them.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scratchFolder, serve } from './support/processes.ts';
import { actAsPage, serveStudio } from './support/studio.ts';

const font = `/assets/${readdirSync('dist/web/assets').find((name) => name.endsWith('.woff2'))}`;

/** `line` is a method and a path. HTTP/1.0 needs no Host, and ends each response by closing. */
async function ask({ url }, line, headers = {}) {
  const { host, hostname, port } = new URL(url);
  const fields = Object.entries({ Host: host, ...headers }).filter(([, value]) => value);
  const socket = connect(port, hostname).setEncoding('latin1');
  socket.write(
    `${line} HTTP/1.0\r\n${fields.map((field) => `${field.join(': ')}\r\n`).join('')}\r\n`,
  );
  const [head, text] = (await socket.toArray()).join('').split('\r\n\r\n');
  const [first, ...rest] = head.split('\r\n');
  const named = rest
    .map((field) => field.split(': '))
    .map(([name, value]) => [name.toLowerCase(), value]);
  return { status: Number(first.split(' ')[1]), text, ...Object.fromEntries(named) };
}

describe("the game's server", () => {
  let server;
  beforeAll(async () => {
    server = await serve(['--analytics']);
  }, 60_000);
  afterAll(() => server.stop());

  test.each([
    ['GET /healthz?a=%zz', { status: 200, 'cache-control': 'no-cache' }],
    ['HEAD /healthz', { status: 200, 'content-length': '3', text: '' }],
    ['POST /healthz', { status: 405, allow: 'GET, HEAD' }],
    ['PUT /api/rooms', { status: 405, allow: 'GET, HEAD, POST' }],
    ['PUT /api/records/none', { status: 405, allow: 'GET, HEAD, POST' }],
    ['POST /api/replays/none', { status: 405, allow: 'GET, HEAD' }],
    ['GET /api/analytics/events', { status: 405, allow: 'POST' }],
    ['GET /api/records/', { status: 404, text: expect.stringContaining('name a track') }],
    ['GET /api/bank/%ff', { status: 400 }],
    ['GET /assets/../../cli/main.js', { status: 404 }],
    ['GET /assets/..%5c..%5ccli/main.js', { status: 404 }],
    ['OPTIONS *', { status: 400 }],
  ])('%s', async (line, expected) => {
    expect(await ask(server, line)).toMatchObject({
      ...expected,
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringContaining("default-src 'self'"),
    });
  });

  test('the metrics have only one address, so that a proxy can hide them', async () => {
    for (const path of ['/%6detrics', '/a/../metrics', '//metrics', '/metrics/', '/metrics#a'])
      expect((await ask(server, `GET ${path}`)).status, path).toBe(404);
  });

  test("a balancer's health check needs no Host", async () => {
    expect((await ask(server, 'GET /healthz', { Host: null })).text).toBe('ok\n');
  });

  test('a font can be fetched in part, and is not sent twice', async () => {
    const { status, text, etag } = await ask(server, `GET ${font}`, { Range: 'bytes=0-3' });
    expect([status, text]).toEqual([206, 'wOF2']);
    expect((await ask(server, `GET ${font}`, { 'If-None-Match': etag })).status).toBe(304);
  });

  test('a body without a stated length is read, up to the limit', async () => {
    const post = async (text) => {
      const [headers, body] = [{ 'Content-Type': 'application/json' }, new Blob([text]).stream()];
      const options = { method: 'POST', headers, body, duplex: 'half' };
      return (await fetch(`${server.url}api/rooms`, options)).json();
    };
    expect(await post('{"protocol":"old"}'.padEnd(4096))).toEqual({ fault: 'outdated' });
    expect(await post('{"protocol":"old"}'.padEnd(4097))).toEqual({ fault: 'invalid' });
  });
});

describe("the studio's server", () => {
  const mod = join(scratchFolder(), 'mod');
  let server;
  beforeAll(async () => {
    mkdirSync(join(mod, 'notes'), { recursive: true });
    writeFileSync(join(mod, 'notes', '%41 #é.txt'), 'found');
    server = await serveStudio(mod);
  }, 60_000);
  afterAll(() => server.stop());

  test.each(['/', '%2F', '\\', '%5C'])(
    'a path with %s in it is decoded exactly once',
    async (slash) => {
      const { text } = await ask(server, `GET /api/view/notes${slash}%2541%20%23%C3%A9.txt`);
      expect(text).toBe('found');
    },
  );

  test('no form of address gets past the check of Host', async () => {
    for (const path of ['/', '//api/stats', '/api/vfs/a%0Ab', '/game/', `${server.url}api/stats`])
      expect((await ask(server, `GET ${path}`, { Host: 'mods.example' })).status, path).toBe(403);
    expect((await ask(server, 'GET /api/stats', { Host: null })).status).toBe(403);
  });

  test('a HEAD request does not take the edit lock', async () => {
    const page = await actAsPage(server);
    await ask(server, `HEAD /api/mod/seat?mod=${page.own['X-Whirlkart-Mod']}&page=b&take-over`);
    expect((await page.post('save', [])).status).toBe(200);
    page.leave();
  });
});
