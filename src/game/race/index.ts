export type {
  Counter,
  Mode,
  ModeOption,
  ModeOptions,
  OptionContext,
  RaceEvent,
  RescueReason,
} from '../simulation/index.ts';
export {
  ADHESION_METRES,
  activeBoost,
  BODY,
  type BoostKind,
  CLASS_SCALES,
  COUNTDOWN_TICKS,
  canTrail,
  capsuleOf,
  createInput,
  DRIFT_TIERS,
  finishSeconds,
  GRAVITY_METRES_PER_SECOND_SQUARED,
  HAZARD_HOVER_METRES,
  HAZARDS_PER_KART,
  type Hazard,
  hasFound,
  type Item,
  type ItemFile,
  isBoxThere,
  isKnownFind,
  itemSchema,
  KART_BODIES,
  type Kart,
  type KartBody,
  type KartInput,
  type KartSpec,
  lapSeconds,
  MAX_KARTS,
  nearestSeeker,
  probeOrigin,
  type Race,
  RESCUE_LIFT_TICKS,
  RESCUE_LOWER_TICKS,
  raceSeconds,
  SKILLS,
  type Skill,
  SPEED_CLASSES,
  type SpeedClass,
  secondsToStrike,
  speedMph,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type TickInputs,
  TRAIL_METRES,
  TRIGGER_BOX,
  WAKE,
} from '../simulation/index.ts';
export { checkTrack } from './check.ts';
export { cloneRace, copyRace } from './copy.ts';
export { createRace, createRaceInMode } from './create.ts';
export { type CupStanding, cupStandings, NO_PLACE } from './cup.ts';
export { hashRace } from './hash.ts';
export type { Entrant, RaceOptions } from './options.ts';
export { longestSecondsOf, runBots } from './run.ts';
export { type Standing, standingOf, standingsOf } from './standings.ts';
export { stepRace } from './step.ts';
export {
  BOT_INPUT,
  HANDLING_VERSION,
  INPUT_BITS,
  packInput,
  steeringIn,
  stepTick,
  type Tick,
} from './tick.ts';
