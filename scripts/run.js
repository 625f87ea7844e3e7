import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {...string} path
 * @returns {any}
 */
export function readJson(...path) {
  return JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));
}

/**
 * Runs a Node script, and leaves with its status if it fails. No shell is involved, so this works
 * alike on every system. Output goes to standard error, which keeps `npm pack --json` readable.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runNode(args, options = {}) {
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: [0, 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Like `runNode`, for scripts that can run side by side.
 * @param {string[]} args
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function startNode(args) {
  const [status] = await once(
    spawn(process.execPath, args, { cwd: ROOT, stdio: [0, 2, 2] }),
    'exit',
  );
  return status === 0;
}

/**
 * The script behind an installed package's command.
 * @param {string} packageName
 * @param {string} command
 * @returns {string}
 */
export function commandOf(packageName, command) {
  const { bin } = readJson('node_modules', packageName, 'package.json');
  return join(ROOT, 'node_modules', packageName, typeof bin === 'string' ? bin : bin[command]);
}
