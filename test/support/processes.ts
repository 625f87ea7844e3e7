import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BUILT_COMMAND = join(ROOT, 'dist/cli/main.js');

/** A folder that is removed when the test file ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'whirlkart-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function whirlkart(...args) {
  return spawnSync(process.execPath, [BUILT_COMMAND, ...args], {
    encoding: 'utf8',
    timeout: 60_000,
  });
}

/** Starts a command that serves the game on a free port, and waits for its address. */
export async function serve(args = [], { command = [BUILT_COMMAND], cwd = ROOT } = {}) {
  const isGame = !command.some((word) => word === 'studio' || word === 'mount');
  // Its own process group, so that stopping it also stops whatever npm started in turn.
  const detached = process.platform !== 'win32';
  // Records go to a scratch folder, and no race holds up the end. `args` can override both.
  const data = mkdtempSync(join(tmpdir(), 'whirlkart-data-'));
  const own = isGame ? ['--data', data, '--drain-seconds', '0'] : [];
  const child = spawn(process.execPath, [...command, '--port', '0', ...own, ...args], {
    cwd,
    detached,
  });
  const closed = once(child, 'close').finally(() => rmSync(data, { recursive: true, force: true }));
  let output = '';
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      const [address] = output.match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
      if (address) resolve(address);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    closed.then(() => reject(new Error(`The server ended:\n${output}`)));
  });
  /** Gives the exit status. As a hook, it is passed the test's context in place of a signal. */
  const stop = async (signal) => {
    if (child.exitCode === null && child.signalCode === null)
      process.kill(
        detached ? -child.pid : child.pid,
        typeof signal === 'string' ? signal : 'SIGTERM',
      );
    return (await closed)[0];
  };
  return { url, stop, output: () => output };
}
