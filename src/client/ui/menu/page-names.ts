// The menu's own pages have their text in menu.json. A mode's page takes the mode's.
import { allModes } from '../../../game/modes/index.ts';
import type { Mode } from '../../../game/race/index.ts';
import type { Page } from '../model.ts';
import { phrase, t } from '../words.ts';

const modeOn = (page: Page): Mode | undefined => allModes().find(({ id }) => id === page);

export const pageTitle = (page: Page): string =>
  t(`menu:page.${page}`, { defaultValue: phrase(modeOn(page)?.name ?? '') });

export const pageDescription = (page: Page): string =>
  t(`menu:about.${page}`, { defaultValue: phrase(modeOn(page)?.description ?? '') });
