import { createRandom, scramble } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { findMode, freeRoam, lapRace, resolveOptions } from '../modes/index.ts';
import {
  createHazards,
  createKart,
  NO_EVENTS,
  placeKart,
  type Race,
  type Rules,
} from '../simulation/index.ts';
import type { Track } from '../track/index.ts';
import { zonesOfKind } from '../world/index.ts';
import { checkOptions, type RaceOptions } from './options.ts';

/** Keeps the mode's random stream apart from the items' and the bots', which share the seed. */
const MODE_STREAM = 0x6d6f6465;

/** Puts karts on the grid for a race in any mode, with the countdown about to begin. */
export function createRaceInMode(
  track: Track,
  choice: Pick<Rules, 'mode' | 'options'>,
  given: Omit<RaceOptions, 'laps'>,
): Race {
  const { entrants, seed, reverse, drift, speedClass, items } = checkOptions(given);
  const { world, course } = track;
  const mode = findMode(choice.mode);
  if (mode.keepsToCourse && !course)
    throw new InputError(`"${track.name}" has no course, which the mode "${mode.id}" needs`);
  const context = { usualLaps: course?.usualLaps ?? 1, mustEnd: false };
  // A stage is driven once, whatever the players chose for the other tracks of a series.
  const laps = course?.routes[0].closed === false && { laps: 1 };
  const options = resolveOptions(mode, { ...choice.options, ...laps }, context);
  const karts = entrants.map((entrant, index) =>
    createKart({ ...entrant, name: entrant.name ?? `Kart ${index + 1}` }, index, seed, speedClass),
  );
  const race: Race = {
    rules: { mode: mode.id, options, reverse, drift, speedClass, items },
    tick: 0,
    phase: 'countdown',
    random: createRandom(seed),
    modeState: undefined,
    karts,
    hazards: createHazards(items.length > 0 ? karts.length : 0),
    boxReturnTicks: zonesOfKind(world, 'box').map(() => 0),
    events: NO_EVENTS,
  };
  const random = createRandom(scramble(seed ^ MODE_STREAM));
  for (const kart of karts) placeKart(kart, world.spawns[kart.index], track);
  race.modeState = mode.create({ ...race, modeState: undefined }, track, random);
  if (mode.spawn) for (const kart of karts) placeKart(kart, mode.spawn(race, kart, track), track);
  return race;
}

/** Puts karts on the grid for a lap race. With `laps: 0`, or without a course, they roam freely. */
export function createRace(track: Track, options: RaceOptions): Race {
  const { laps } = checkOptions(options);
  const mode = laps === 0 || !track.course ? freeRoam : lapRace;
  return createRaceInMode(track, { mode: mode.id, options: { laps } }, options);
}
