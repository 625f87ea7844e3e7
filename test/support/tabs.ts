// A tab of the game in a browser that has others, and so shares its profile with them.
import { expect } from 'vitest';
import { openGame } from './browser.ts';

const noAudio = () => delete window.AudioContext;

/** `visitor` is a browser context. The tab's menus are worked with the keyboard. */
export async function openTabAt(visitor, address) {
  const tab = await openGame(visitor, `${address}&quality=low&sound=off&motion=reduced`, {
    guided: true,
    beforeLoad: [noAudio],
  });
  const { page, play } = tab;
  const sees = (locator) =>
    expect.poll(() => play(0.1).then(() => locator.count()), { interval: 10 }).toBeGreaterThan(0);
  const press = async (name) => {
    const button = page.getByRole('button', { name, exact: true }).last();
    await sees(button);
    // The keys stop driving one frame after a dialog has opened.
    await play(0.02);
    await button.focus();
    // A dialog that has just opened ignores Enter until some other key has been pressed.
    await page.keyboard.press('KeyZ');
    await button.press('Enter');
    await play(0.02);
  };
  return {
    ...tab,
    sees,
    press,
    /** Turns frames, and polls the words of all that match a selector. */
    reads: (selector) =>
      expect.poll(() => play(0.25).then(() => page.locator(selector).allTextContents()), {
        timeout: 90_000,
      }),
    seesCard: (words) => sees(page.locator('.driver-popover-description', { hasText: words })),
    async type(label, text) {
      const field = page.getByLabel(label, { exact: true }).last();
      await sees(field);
      await field.fill(text);
      await page.keyboard.press('Enter');
    },
    async pause(choice) {
      await page.keyboard.press('Escape');
      await press(choice);
    },
    async reload() {
      await page.reload();
      await tab.ready();
    },
    async close() {
      const closed = page.waitForEvent('close');
      await page.close({ runBeforeUnload: true });
      await closed;
    },
  };
}
