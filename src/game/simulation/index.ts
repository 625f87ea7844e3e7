// The parts of a tick. The modes use them, and race/step.ts calls them in order.
export { assistSteering } from './bots/assist.ts';
export { driveBot } from './bots/bot.ts';
export { createKart, placeKart } from './create-kart.ts';
export { type EventType, emit, NO_EVENTS, type RaceEvent, type RescueReason } from './events.ts';
export {
  acceptInput,
  createInput,
  type KartInput,
  STEERING_STEPS,
  type TickInputs,
} from './input.ts';
export { type Effect, type Item, type ItemFile, itemSchema } from './items/definition.ts';
export { createHazards, HAZARDS_PER_KART, moveHazards } from './items/hazards.ts';
export { countDownGear, isBoxThere, operateItem } from './items/held-item.ts';
export { nearestSeeker, secondsToStrike } from './items/threat.ts';
export { canTrail, TRAIL_METRES } from './items/trailing.ts';
export { HAZARD_HOVER_METRES } from './items/travel.ts';
export { capsuleOf, probeOrigin, speedMph } from './kart/body.ts';
export { activeBoost, countDownBoosts } from './kart/boost.ts';
export { bumpKarts } from './kart/bump.ts';
export { updateDrift } from './kart/drift.ts';
export { drive } from './kart/drive.ts';
export { fly } from './kart/flight.ts';
export { turnGravity } from './kart/gravity.ts';
export { ADHESION_METRES } from './kart/ground.ts';
export { moveKart } from './kart/move.ts';
export { followWakes, WAKE } from './kart/slipstream.ts';
export { timeStart } from './kart/start.ts';
export { updateTrick } from './kart/trick.ts';
export type * from './mode.ts';
export { followCourse } from './progress.ts';
export { advanceRescue, RESCUE_LIFT_TICKS, RESCUE_LOWER_TICKS, rescueIfNeeded } from './rescue.ts';
export * from './results.ts';
export * from './state.ts';
export { enterZones, hasFound, isKnownFind } from './triggers.ts';
export {
  BODY,
  type BoostKind,
  CLASS_SCALES,
  COUNTDOWN_TICKS,
  DRIFT_TIERS,
  GRAVITY_METRES_PER_SECOND_SQUARED,
  KART_BODIES,
  type KartBody,
  type KartSpec,
  MAX_KARTS,
  SPEED_CLASSES,
  type SpeedClass,
  STANDARD_KART,
  TRIGGER_BOX,
} from './tuning.ts';
export { TICK_SECONDS, TICKS_PER_SECOND, ticksIn } from './units.ts';
