// The lists that pickers step through.
import { SKILLS } from '../../race/index.ts';

export const named = (items: readonly { id: string; name: string }[]): [string, string][] =>
  items.map(({ id, name }) => [id, name]);

export const counted = (least: number, most: number): [number, string][] =>
  Array.from({ length: most - least + 1 }, (_, index) => [least + index, String(least + index)]);

export const SKILL_OPTIONS = SKILLS.map(
  (skill) => [skill, skill[0].toUpperCase() + skill.slice(1)] as const,
);

export const ON_OR_OFF = [
  [true, 'On'],
  [false, 'Off'],
] as const;
