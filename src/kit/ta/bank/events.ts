export interface EventRules {
  /** Higher speaks first. */
  readonly priority: number;
  readonly cooldownSeconds: number;
  /** What Total Annihilation shows in place of a variant's own caption. */
  readonly caption: string;
}

const rules = (priority: number, cooldownSeconds: number, caption = ''): EventRules => ({
  priority,
  cooldownSeconds,
  caption,
});

/** The 23 events, in the game's order and with the game's own figures. */
export const EVENT_RULES = {
  select: rules(10, 0),
  underattack: rules(9, 20, 'Under Attack'),
  activate: rules(4, 2),
  deactivate: rules(4, 2),
  ok: rules(5, 1),
  arrived: rules(3, 4, 'Arrived'),
  cant: rules(8, 1, 'Cannot Comply'),
  unitcomplete: rules(3, 3, 'Nanolathe Complete'),
  build: rules(4, 2),
  repair: rules(3, 1),
  working: rules(2, 1),
  load: rules(7, 1),
  unload: rules(7, 1),
  cloak: rules(7, 1, 'Cloaked'),
  uncloak: rules(7, 1, 'Visible'),
  capture: rules(4, 1),
  count5: rules(10, 0, 'five'),
  count4: rules(10, 0, 'four'),
  count3: rules(10, 0, 'three'),
  count2: rules(10, 0, 'two'),
  count1: rules(10, 0, 'one'),
  count0: rules(10, 0, 'zero'),
  canceldestruct: rules(10, 0, 'Self destruct terminated'),
} as const;

export type SoundEvent = keyof typeof EVENT_RULES;

export const SOUND_EVENTS = Object.keys(EVENT_RULES) as readonly SoundEvent[];
