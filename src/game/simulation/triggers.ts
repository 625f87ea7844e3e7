import { addScaled, along, dot, vector } from '../../base/math/index.ts';
import {
  boxAround,
  createBox,
  createCandidates,
  gather,
  locate,
  type World,
  type Zone,
  type ZoneOf,
} from '../world/index.ts';
import { emit } from './events.ts';
import { openBox } from './items/held-item.ts';
import { centreOf } from './kart/body.ts';
import { startBoost } from './kart/boost.ts';
import { isHeld } from './kart/engine.ts';
import { takeOff } from './kart/flight.ts';
import { TRIGGER_REACH_METRES, touchesZone } from './kart/trigger-box.ts';
import type { Kart, Race } from './state.ts';
import { PAD_BOOST_TICKS } from './tuning.ts';
import { METRES_PER_SECOND_PER_MPH, TICK_SECONDS } from './units.ts';

/**
 * A kicker adds up to this speed each tick, which takes a standing kart to 60 MPH in three metres.
 */
const KICKER_STEP = 130 * TICK_SECONDS;
const MIN_KICKER_COSINE = 0.5;

const box = createBox();
const nearby = createCandidates();
const centre = vector();

function kick(race: Race, kart: Kart, zone: Zone, launchMph: number): void {
  if (
    kart.surface !== 'ramp' ||
    isHeld(race, kart) ||
    dot(kart.forward, zone.forward) < MIN_KICKER_COSINE
  )
    return;
  const { speedScale } = kart;
  const shortfall =
    launchMph * speedScale * METRES_PER_SECOND_PER_MPH - dot(kart.velocity, kart.forward);
  if (shortfall > 0)
    addScaled(
      kart.velocity,
      kart.velocity,
      kart.forward,
      Math.min(shortfall, KICKER_STEP * speedScale * speedScale),
    );
}

export function hasFound(kart: Kart, find: Zone): boolean {
  return (kart.finds & (1 << find.number)) !== 0;
}

export function isKnownFind({ knownFinds = 0 }: Pick<Race, 'knownFinds'>, find: Zone): boolean {
  return (knownFinds & (1 << find.number)) !== 0;
}

function collect(race: Race, kart: Kart, zone: Zone, name: string): void {
  if (hasFound(kart, zone)) return;
  kart.finds |= 1 << zone.number;
  emit(race, kart, { type: 'find', name });
  startBoost(race, kart, 'nitro', PAD_BOOST_TICKS);
}

/**
 * Starts a flight. A launch strip on a road takes only the karts on that road. Any other launch
 * zone moves the kart onto the zone's flight path.
 */
function launch(race: Race, kart: Kart, zone: ZoneOf<'launch'>, world: World): void {
  if (kart.mode === 'flight' || (zone.onRoad && kart.location.route !== zone.path)) return;
  if (!zone.onRoad) {
    // The path begins in the middle of the zone, and a kart that joined it sooner would leap there.
    if (along(kart.position, zone.position, zone.forward) < 0) return;
    kart.location.station = 0;
    locate(kart.location, world.flightPaths[zone.path], kart.position);
  }
  takeOff(race, kart);
}

function enterZone(race: Race, kart: Kart, zone: Zone, world: World): void {
  switch (zone.kind) {
    case 'pad':
    case 'ring':
      startBoost(race, kart, 'pad', PAD_BOOST_TICKS);
      break;
    case 'box':
      openBox(race, kart, zone.number);
      break;
    case 'find':
      collect(race, kart, zone, zone.name);
      break;
    case 'kicker':
      kick(race, kart, zone, zone.launchMph);
      break;
    case 'launch':
      launch(race, kart, zone, world);
      break;
  }
}

/** Acts on every zone that a kart's trigger box is in. */
export function enterZones(race: Race, kart: Kart, world: World): void {
  if (race.phase === 'countdown' || kart.mode === 'rescue') return;
  centreOf(centre, kart);
  gather(nearby, world.zoneTree, boxAround(box, centre, centre, TRIGGER_REACH_METRES));
  for (let index = 0; index < nearby.count; index++) {
    const zone = world.zones[world.zoneTree.order[nearby.items[index]]];
    if (touchesZone(kart, zone)) enterZone(race, kart, zone, world);
  }
}
