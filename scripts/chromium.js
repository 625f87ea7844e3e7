import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { commandOf } from './run.js';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/**
 * Looks in WHIRLKART_CHROMIUM, on the PATH, then in Playwright's cache.
 * @returns {string | undefined}
 */
export function findChromium() {
  const setting = process.env.WHIRLKART_CHROMIUM;
  if (setting && !existsSync(setting))
    throw new Error(`WHIRLKART_CHROMIUM is ${setting}, which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return setting || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** @returns {string | undefined} */
export function installChromium() {
  console.error('Installing Chromium for the browser tests...');
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const options = {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    spawnSync('apt-get', ['update', '-qq'], options);
    spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], options);
  }
  if (findChromium() === undefined) {
    spawnSync(
      process.execPath,
      [commandOf('playwright-core', 'playwright-core'), 'install', 'chromium'],
      options,
    );
  }
  return findChromium();
}

/**
 * @param {string[]} extraArguments
 * @returns {Promise<import('playwright-core').Browser>}
 */
export function launchBrowser(extraArguments = []) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-quic', '--enable-unsafe-swiftshader', ...extraArguments],
  });
}
