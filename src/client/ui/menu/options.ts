// The lists that pickers step through.

import {
  type Mode,
  SKILLS,
  type Skill,
  SPEED_CLASSES,
  type SpeedClass,
} from '../../../game/race/index.ts';
import { type NamedKind, nameOf, phrase, t } from '../words.ts';

export const named = (
  kind: NamedKind,
  items: readonly { id: string; name: string }[],
): [string, string][] => items.map((item) => [item.id, nameOf(kind, item)]);

export const counted = (least: number, most: number): [number, string][] =>
  Array.from({ length: most - least + 1 }, (_, index) => [least + index, String(least + index)]);

/** Pairs each value with its translation, whose key is `prefix`, a dot and the value. */
export const worded = <Value extends string>(
  prefix: string,
  values: readonly Value[],
): [Value, string][] => values.map((value) => [value, t(`${prefix}.${value}`)]);

export const modes = (offered: readonly Mode[]): [string, string][] =>
  offered.map(({ id, name }) => [id, phrase(name)]);

export const skills = (): [Skill, string][] => worded('menu:skill', SKILLS);

export const speedClasses = (): [SpeedClass, string][] => worded('menu:speedClass', SPEED_CLASSES);

export const onOrOff = (): [boolean, string][] => [
  [true, t('menu:on')],
  [false, t('menu:off')],
];
