// The real game in a browser, for the render benchmark and the contact sheet.
import type { Browser, Page } from 'playwright-core';
import { installRemote } from './remote.ts';

const PATIENCE_MILLISECONDS = 300_000;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export async function newPage(browser: Browser, viewport: Size): Promise<Page> {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on('pageerror', (error) => console.error(error.stack));
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  // tsx names functions through a helper, which the page does not have.
  await page.addInitScript('globalThis.__name = (value) => value;');
  await page.addInitScript(installRemote);
  return page;
}

export async function enterGame(page: Page, url: string): Promise<void> {
  await page.goto(url);
  const heading = page.getByText(/has stopped|has a mistake/);
  while (!(await page.evaluate(() => 'whirlkart' in window))) {
    if (await heading.count()) throw new Error(await page.locator('body').innerText());
    await page.waitForTimeout(50);
  }
}
