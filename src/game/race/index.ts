export { checkTrack } from './check.ts';
export { cloneRace, copyRace } from './copy.ts';
export { createRace } from './create.ts';
export { type CupStanding, cupStandings } from './cup.ts';
export type { RaceEvent, RescueReason } from './events.ts';
export { hashRace } from './hash.ts';
export { createInput, type KartInput, type TickInputs } from './input.ts';
export { type Item, type ItemFile, itemSchema } from './items/definition.ts';
export { HAZARDS_PER_KART } from './items/hazards.ts';
export { isBoxThere } from './items/held-item.ts';
export { HAZARD_HOVER_METRES } from './items/travel.ts';
export { capsuleOf, probeOrigin, speedMph } from './kart/body.ts';
export { activeBoost } from './kart/boost.ts';
export { ADHESION_METRES } from './kart/ground.ts';
export { type Entrant, MAX_LAPS, type RaceOptions } from './options.ts';
export { finishSeconds, lapSeconds, raceSeconds } from './progress.ts';
export { RESCUE_LIFT_TICKS, RESCUE_LOWER_TICKS } from './rescue.ts';
export { runBots } from './run.ts';
export { type Hazard, type Kart, type Race, SKILLS, type Skill } from './state.ts';
export { stepRace } from './step.ts';
export { BOT_INPUT, INPUT_BITS, packInput, RULES_VERSION, stepTick, type Tick } from './tick.ts';
export { hasFound } from './triggers.ts';
export {
  BODY,
  COUNTDOWN_TICKS,
  DRIFT_TIERS,
  GRAVITY_METRES_PER_SECOND_SQUARED,
  type KartSpec,
  MAX_KARTS,
  TRIGGER_BOX,
} from './tuning.ts';
export { TICK_SECONDS, TICKS_PER_SECOND } from './units.ts';
