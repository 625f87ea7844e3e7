import { addScaled, dot, vector } from '../../base/math/index.ts';
import {
  boxAround,
  createBox,
  createCandidates,
  gather,
  type Track,
  type Zone,
} from '../track/index.ts';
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

/** Takes a standing kart to 60 MPH in three metres. */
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
  const shortfall = launchMph * METRES_PER_SECOND_PER_MPH - dot(kart.velocity, kart.forward);
  if (shortfall > 0)
    addScaled(kart.velocity, kart.velocity, kart.forward, Math.min(shortfall, KICKER_STEP));
}

export function hasFound(kart: Kart, find: Zone): boolean {
  return (kart.finds & (1 << find.number)) !== 0;
}

function collect(race: Race, kart: Kart, zone: Zone, name: string): void {
  if (hasFound(kart, zone)) return;
  kart.finds |= 1 << zone.number;
  emit(race, kart, { type: 'find', name });
  startBoost(race, kart, 'nitro', PAD_BOOST_TICKS);
}

function enterZone(race: Race, kart: Kart, zone: Zone): void {
  const { feature } = zone;
  switch (feature.kind) {
    case 'pad':
    case 'ring':
      startBoost(race, kart, 'pad', PAD_BOOST_TICKS);
      break;
    case 'boxes':
      openBox(race, kart, zone.number);
      break;
    case 'find':
      collect(race, kart, zone, feature.name);
      break;
    case 'ramp':
      kick(race, kart, zone, feature.launchMph ?? 0);
      break;
    case 'flight':
      if (kart.mode !== 'flight' && kart.location.route === zone.route) takeOff(race, kart);
      break;
  }
}

/** Acts on every zone that a kart's trigger box is in. */
export function enterZones(race: Race, kart: Kart, track: Track): void {
  if (race.phase === 'countdown' || kart.mode === 'rescue') return;
  centreOf(centre, kart);
  gather(nearby, track.zoneTree, boxAround(box, centre, centre, TRIGGER_REACH_METRES));
  for (let index = 0; index < nearby.count; index++) {
    const zone = track.zones[track.zoneTree.order[nearby.items[index]]];
    if (touchesZone(kart, zone)) enterZone(race, kart, zone);
  }
}
