import type { Mode } from '../simulation/index.ts';
import { type LapOptions, lapRace } from './lap-race.ts';

/** A lap race against the clock. It shares that mode's rules, and so its version too. */
export const timeTrial: Mode<LapOptions, null> = {
  ...lapRace,
  id: 'trial',
  name: 'Time trial',
  description: 'Race your own ghost',
  hasRivals: false,
  hasItems: false,
  hasRecords: true,
};
