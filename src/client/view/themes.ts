import type { THEME_NAMES } from '../../game/track/index.ts';
import { CITY } from './themes/city.ts';
import { DESERT } from './themes/desert.ts';
import { MEADOW } from './themes/meadow.ts';
import { SNOW } from './themes/snow.ts';
import { SPACE } from './themes/space.ts';
import type { Theme } from './themes/theme.ts';
import { VOLCANO } from './themes/volcano.ts';

export type { Landscape, Relief, Scatter } from './landscapes/landscape.ts';
export type { Pavement, Range, Sky, Theme } from './themes/theme.ts';

export const THEMES: ReadonlyMap<string, Theme> = new Map(
  Object.entries({
    meadow: MEADOW,
    desert: DESERT,
    snow: SNOW,
    city: CITY,
    volcano: VOLCANO,
    space: SPACE,
  } satisfies Record<(typeof THEME_NAMES)[number], Theme>),
);

export function themeNamed(name: string): Theme {
  return THEMES.get(name) ?? MEADOW;
}
