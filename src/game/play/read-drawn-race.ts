// The one place that turns the simulation's state into the records that the view draws.
import { addScaled, copy, vector } from '../../base/math/index.ts';
import {
  ADHESION_METRES,
  activeBoost,
  BODY,
  COUNTDOWN_TICKS,
  capsuleOf,
  type Hazard,
  hasFound,
  type Item,
  isBoxThere,
  isKnownFind,
  type Kart,
  probeOrigin,
  type Race,
  TICK_SECONDS,
  TRIGGER_BOX,
} from '../race/index.ts';
import { createCapsule, type Zone, zonesOfKind } from '../world/index.ts';
import type { DrawnBody, DrawnHazard, DrawnKart, DrawnRace, ItemLook } from './drawn-race.ts';
import { gazeOf } from './gaze.ts';
import type { LiveRace } from './local-race.ts';
import { PODIUM_PLACES } from './podium.ts';
import { readStunt } from './stunts.ts';

/** After a rescue, a kart is hidden for one in three periods of this length. */
const BLINK_TICKS = 5;

const AT_ORIGIN = { position: vector(), forward: vector(0, 0, 1), up: vector(0, 1, 0) };
const KART_BODY: DrawnBody = {
  centre: vector(0, BODY.centreHeightMetres, 0),
  capsule: capsuleOf(createCapsule(BODY.radiusMetres), AT_ORIGIN),
  triggerHalfSize: vector(
    TRIGGER_BOX.halfWidthMetres,
    TRIGGER_BOX.halfHeightMetres,
    TRIGGER_BOX.halfLengthMetres,
  ),
  probes: [0, 1, 2, 3].map((probe) => {
    const from = probeOrigin(vector(), AT_ORIGIN, probe);
    return { from, to: vector(from.x, -ADHESION_METRES, from.z) };
  }),
};

/** A race at the moment between two ticks that a frame shows. */
export type ShownRace = Pick<LiveRace, 'race' | 'track' | 'poses' | 'tickShare'>;

/** What is made once for each race, so that reading a frame allocates no records. */
const kept = new WeakMap<Race, { readonly drawn: DrawnRace; readonly finds: readonly Zone[] }>();

export function createDrawnKart(): DrawnKart {
  return {
    body: KART_BODY,
    gravity: vector(0, -1, 0),
    surface: 'road',
    isFlying: false,
    isBeingRescued: false,
    isBlinking: false,
    steer: 0,
    gaze: 0,
    driftSide: 0,
    driftTier: undefined,
    boost: undefined,
    stunt: undefined,
    stuntShare: 0,
    slipstreamShare: 0,
    wakeShare: 0,
    trailed: undefined,
    isScraping: false,
    isFrozen: false,
    isImmune: false,
    spinSeconds: 0,
    spinShare: 0,
    shieldSecondsLeft: 0,
    towedBy: undefined,
    towSecondsLeft: 0,
    hasFinished: false,
    isCheering: false,
    isSulking: false,
    hasFound: [],
    hasCollected: [],
  };
}

function createDrawnHazard(): DrawnHazard {
  return {
    item: undefined,
    owner: 0,
    position: vector(),
    velocity: vector(),
    forward: vector(),
    up: vector(),
    ageSeconds: 0,
    lifeSeconds: 0,
    radiusMetres: 0,
    isFloating: false,
    isThrown: false,
  };
}

function lookOf({ id, colour, effect }: Item): ItemLook {
  return {
    id,
    colour,
    kind: effect.kind,
    bounces: effect.kind === 'shot' && effect.bounces > 0,
    freezes: 'hit' in effect && effect.hit.kind === 'freeze',
  };
}

function createDrawnRace(race: Race): DrawnRace {
  return {
    seconds: 0,
    countdownShare: 0,
    karts: race.karts.map(createDrawnKart),
    hazards: race.hazards.map(createDrawnHazard),
    boxes: race.boxReturnTicks.map(() => ({ isThere: false, ageSeconds: 0 })),
    items: race.rules.items.map(lookOf),
  };
}

function readDriving(out: DrawnKart, kart: Kart): void {
  const { mode, drift } = kart;
  copy(out.gravity, kart.gravity);
  out.surface = mode === 'ground' ? kart.surface : undefined;
  out.isFlying = mode === 'flight';
  out.isBeingRescued = mode === 'rescue';
  out.isBlinking = mode !== 'rescue' && Math.floor(kart.rescue.ghostTicks / BLINK_TICKS) % 3 === 2;
  out.steer = kart.input.steer;
  out.driftSide = drift.side;
  out.driftTier = drift.side === 0 ? undefined : drift.tier;
  out.boost = mode === 'rescue' ? undefined : activeBoost(kart)?.kind;
  out.isScraping = kart.scrapeTicks > 0;
}

function readItemEffects(
  out: DrawnKart,
  { gear, frozenTicks }: Kart,
  items: readonly ItemLook[],
  tickShare: number,
): void {
  const isSpinning = gear.spinTicks > 0;
  // The race counts only what is left of a spin-out, so its length is the most that was left.
  out.spinSeconds = isSpinning ? Math.max(out.spinSeconds, gear.spinTicks * TICK_SECONDS) : 0;
  const spinSecondsLeft = (gear.spinTicks - tickShare) * TICK_SECONDS;
  out.spinShare = isSpinning ? 1 - spinSecondsLeft / out.spinSeconds : 0;
  out.isFrozen = frozenTicks > 0;
  out.isImmune = gear.immuneTicks > 0;
  out.shieldSecondsLeft = gear.shieldTicks * TICK_SECONDS;
  out.trailed = gear.isTrailing ? items[gear.item] : undefined;
  out.towedBy = gear.towTicks > 0 ? items[gear.towItem] : undefined;
  out.towSecondsLeft = gear.towTicks * TICK_SECONDS;
}

function readSlipstreams({ karts: drawn }: DrawnRace, { karts }: Race): void {
  for (const out of drawn) out.wakeShare = 0;
  for (const { index, slipstream } of karts) {
    const leader = drawn[slipstream.leader];
    drawn[index].slipstreamShare = slipstream.share;
    if (leader) leader.wakeShare = Math.max(leader.wakeShare, slipstream.share);
  }
}

/** A driver cheers for a podium place that is not last, and sulks in the back half of the field. */
function readFinish(out: DrawnKart, { progress }: Kart, kartCount: number): void {
  const { finished, place } = progress;
  const isPleased = place <= PODIUM_PLACES && (place < kartCount || place === 1);
  out.hasFinished = finished;
  out.isCheering = finished && isPleased;
  out.isSulking = finished && !isPleased && place > kartCount / 2;
}

function readHazard(out: DrawnHazard, hazard: Hazard, shown: ShownRace): void {
  const { race, track, poses, tickShare } = shown;
  const { effect } = race.rules.items[hazard.item];
  const { route, station } = hazard.location;
  out.owner = hazard.owner;
  addScaled(out.position, hazard.position, hazard.velocity, (tickShare - 1) * TICK_SECONDS);
  // A blast stays on its owner.
  copy(out.velocity, (effect.kind === 'blast' ? poses[hazard.owner] : hazard).velocity);
  copy(out.forward, hazard.forward);
  copy(out.up, hazard.up);
  out.ageSeconds = Math.max(0, hazard.ageTicks - 1 + tickShare) * TICK_SECONDS;
  out.lifeSeconds = effect.seconds;
  out.radiusMetres = (effect.kind === 'blast' ? effect : hazard).radiusMetres;
  out.isFloating = Boolean(track.course?.routes[route].stations[station].flight);
  out.isThrown = hazard.airTicks > 0;
}

/** Brings the race's drawn record up to date and returns it. The next call overwrites it. */
export function readDrawnRace(shown: ShownRace): DrawnRace {
  const { race, track, poses, tickShare } = shown;
  let records = kept.get(race);
  if (!records) {
    records = { drawn: createDrawnRace(race), finds: zonesOfKind(track.world, 'find') };
    kept.set(race, records);
  }
  const { drawn, finds } = records;
  drawn.seconds = Math.max(0, race.tick - 1 + tickShare) * TICK_SECONDS;
  drawn.countdownShare = Math.min(1, race.tick / COUNTDOWN_TICKS);
  for (const kart of race.karts) {
    const out = drawn.karts[kart.index];
    readDriving(out, kart);
    readStunt(out, kart, track.world, tickShare);
    readItemEffects(out, kart, drawn.items, tickShare);
    readFinish(out, kart, race.karts.length);
    out.gaze = gazeOf(kart, poses, track);
    for (const find of finds) {
      out.hasCollected[find.number] = hasFound(kart, find);
      out.hasFound[find.number] = hasFound(kart, find) || isKnownFind(race, find);
    }
  }
  readSlipstreams(drawn, race);
  for (let slot = 0; slot < race.hazards.length; slot++) {
    const hazard = race.hazards[slot];
    const out = drawn.hazards[slot];
    out.item = hazard.item < 0 ? undefined : drawn.items[hazard.item];
    if (out.item) readHazard(out, hazard, shown);
  }
  for (let box = 0; box < drawn.boxes.length; box++) {
    const out = drawn.boxes[box];
    out.isThere = isBoxThere(race, box);
    out.ageSeconds = (race.tick + tickShare - race.boxReturnTicks[box]) * TICK_SECONDS;
  }
  return drawn;
}
