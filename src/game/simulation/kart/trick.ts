import { scale, vector } from '../../../base/math/index.ts';
import { aim, castRay, createRay, type World } from '../../world/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { BODY } from '../tuning.ts';
import { ticksIn } from '../units.ts';
import { centreOf } from './body.ts';
import { startBoost } from './boost.ts';
import { trickBoostShare } from './talents.ts';

/** A press counts from this long before the kart is clear of the ground until this long after it left. */
const EARLY_TICKS = ticksIn(0.35);
const LATE_TICKS = ticksIn(0.45);
/** A hop on level ground is a third of this, so hopping alone is never a trick. */
const CLEAR_METRES = 0.45;
const TRICK_BOOST_SECONDS = 0.8;

const ray = createRay();
const centre = vector();
const down = vector();

/** Call this when the drift button goes down. */
export function askForTrick({ trick, airTicks }: Kart): void {
  if (airTicks <= LATE_TICKS) trick.askedTicks = EARLY_TICKS;
}

function isClearOfGround(kart: Kart, { collision }: World): boolean {
  const metres = BODY.centreHeightMetres + CLEAR_METRES;
  aim(ray, centreOf(centre, kart), scale(down, kart.up, -1), metres);
  return !castRay(ray, collision);
}

/** Starts the trick that was asked for once the kart is in the air, and rewards it on landing. */
export function updateTrick(race: Race, kart: Kart, world: World): void {
  const { trick } = kart;
  const isAsked = trick.askedTicks > 0;
  if (isAsked) trick.askedTicks--;
  if (kart.mode !== 'air') {
    if (trick.ticks > 0)
      startBoost(race, kart, 'trick', ticksIn(TRICK_BOOST_SECONDS * trickBoostShare(kart)));
    trick.ticks = 0;
  } else if (trick.ticks > 0) {
    trick.ticks++;
  } else if (isAsked && isClearOfGround(kart, world)) {
    trick.askedTicks = 0;
    trick.ticks = 1;
    emit(race, kart, { type: 'trick' });
  }
}
