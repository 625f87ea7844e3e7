import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { arrayBuffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import type { Recording, Run, Scenario } from './scenario.ts';

declare function runScenario(scenario: Scenario): Promise<Run>;

export const AUTOPLAY_FLAG = '--autoplay-policy=no-user-gesture-required';

let bundle: Promise<unknown> | undefined;

async function pageScript(): Promise<string> {
  const entry = fileURLToPath(new URL('page.ts', import.meta.url));
  bundle ??= build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib: { entry, formats: ['iife'], name: 'page' } },
  });
  return ((await bundle) as Rolldown.RolldownOutput[])[0].output[0].code;
}

/** Plays a scenario on a fresh page. The stretcher's thread is the one in `dist/`. */
export async function recordScenario(browser: Browser, scenario: Scenario): Promise<Recording> {
  let samples = new Float32Array();
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') samples = new Float32Array(await arrayBuffer(request));
    response.setHeader('Content-Type', 'text/html').end('<!doctype html><title>Sync</title>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  try {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.addScriptTag({ content: await pageScript() });
    const run = await page.evaluate((given) => runScenario(given), scenario);
    if (errors.length > 0) throw errors[0];
    const half = samples.length / 2;
    return { ...run, channels: [samples.subarray(0, half), samples.subarray(half)] };
  } finally {
    await page.close();
    server.close();
  }
}
