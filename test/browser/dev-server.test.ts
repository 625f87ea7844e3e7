import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openGame } from '../support/browser.ts';
import { ROOT, scratchFolder, serve } from '../support/processes.ts';
import { trackFile } from '../support/scenes.ts';

const DEV = ['--import', 'tsx', 'scripts/dev/main.ts'];
const folder = scratchFolder();
const mod = join(folder, 'ring.json');
const ring = Array.from({ length: 8 }, (_, point) => [
  100 * Math.cos((point * Math.PI) / 4),
  0,
  100 * Math.sin((point * Math.PI) / 4),
]);
const writeMod = (laps) =>
  writeFileSync(mod, JSON.stringify(trackFile(ring, { id: 'ring', laps })));

test('npm run dev serves the game and the studio from source, and follows edits', async () => {
  writeMod(2);
  const flags = ['--mod', mod, '--studio', join(folder, 'studio')];
  const [server, browser] = await Promise.all([serve(flags, { command: DEV }), launchBrowser()]);
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));

  const game = await openGame(browser, `${server.url}?track=ring&bots=0&quality=low`);
  expect([await game.text('lap'), game.errors]).toEqual(['1/2', []]);
  const policy = (await fetch(server.url)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'self'");

  writeFileSync(mod, '{');
  await game.page.getByText('The server is not running').waitFor({ timeout: 120_000 });
  expect(server.output()).toContain('ring.json:1');
  writeMod(5);
  await game.ready();
  expect(await game.text('lap')).toBe('1/5');

  const [, studio] = /Studio is at (\S+)/.exec(server.output());
  const textAt = async (path) => (await fetch(`${studio}${path}`)).text();
  expect(await textAt('')).toContain('/src/studio/page/main.ts');
  expect(await textAt('game/')).toContain('/src/client/pages/main.ts');
  expect(await textAt('game/api/content')).toContain('my-track');

  const { port } = new URL(server.url);
  const second = spawnSync(process.execPath, [...DEV, '--port', port], { cwd: ROOT });
  expect([second.status, String(second.stderr)]).toEqual([
    1,
    `Cannot listen on 127.0.0.1:${port}: that port is in use; choose another with --port.\n`,
  ]);
  expect(await server.stop('SIGINT')).toBe(0);
});
