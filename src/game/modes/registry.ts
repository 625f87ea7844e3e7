// A race is plain data and names its mode by id, so the modes are looked up here.
import { InputError } from '../../base/text/index.ts';
import type { Mode, Race } from '../simulation/index.ts';
import type { TrackDefinition } from '../track/index.ts';
import { freeRoam } from './free-roam.ts';
import { lapRace } from './lap-race.ts';
import { timeTrial } from './time-trial.ts';

/** In the order of the menus. A new mode of the game's own goes in this list. */
const modes: Mode[] = [lapRace, timeTrial, freeRoam];

export const allModes = (): readonly Mode[] => modes;

/** The modes that can be played on a track. An arena has no course to keep to. */
export const modesFor = ({ kind }: Pick<TrackDefinition, 'kind'>): Mode[] =>
  modes.filter((mode) => kind !== 'arena' || !mode.keepsToCourse);

/** For a mode that is not the game's own. The server and every page must add it before they start. */
export function registerMode(mode: Mode): void {
  if (modes.some(({ id }) => id === mode.id)) throw new Error(`two modes have the id "${mode.id}"`);
  modes.push(mode);
}

export function findMode(id: string): Mode {
  for (const mode of modes) if (mode.id === id) return mode;
  const known = modes.map((mode) => mode.id).join(', ');
  throw new InputError(`there is no mode "${id}"; choose from ${known}`);
}

export const modeOf = (race: Pick<Race, 'rules'>): Mode => findMode(race.rules.mode);
