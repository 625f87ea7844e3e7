import { clamp } from '../../base/math/index.ts';
import { activeBoost, type Kart, type Race, speedMph } from '../../game/race/index.ts';

/** One of a kart's continuous sounds. `name` is its section in allsound.tdf. */
export interface Loop {
  readonly name: string;
  readonly gain: number;
  readonly rate: number;
}

const IDLE_RATE = 0.55;
/** Shares of top speed at which the engine changes up. Its note climbs anew in each gear. */
const GEAR_TOPS = [0.38, 0.72, 1];
const GEAR_DROP = 0.22;
const REV_TICKS = 40;
const ROUGH_SURFACES: ReadonlySet<string> = new Set(['dirt', 'grass', 'sand']);

export const engineSection = (body: string): string => `ENGINE_${body.toUpperCase()}`;

function engineRate(share: number): number {
  const gear = GEAR_TOPS.findIndex((top, index) => share < top || index === GEAR_TOPS.length - 1);
  const from = GEAR_TOPS[gear - 1] ?? 0;
  const through = Math.min(1, (share - from) / (GEAR_TOPS[gear] - from));
  return IDLE_RATE + 0.7 * share + GEAR_DROP * through;
}

function engine(race: Race, kart: Kart, share: number, body: string): Loop {
  const isOpen = kart.input.throttle !== 0;
  const revs = race.phase === 'countdown' ? Math.min(1, kart.revTicks / REV_TICKS) : 0;
  // The engine revs higher in the air, where the wheels meet no resistance.
  const freed = kart.mode === 'air' && isOpen ? 0.12 : 0;
  const rate = kart.gear.spinTicks > 0 ? IDLE_RATE : engineRate(share) + revs * 0.8 + freed;
  return { name: engineSection(body), gain: isOpen ? 1 : 0.6, rate };
}

/** Returns the loops that a kart is making now, the most important first. */
export function loopsOf(race: Race, kart: Kart, body: string): Loop[] {
  const share = Math.min(1.6, Math.abs(speedMph(kart)) / kart.spec.topSpeedMph);
  const rolling = kart.mode === 'ground' ? clamp(share * 2, 0, 1) : 0;
  const isSliding = kart.drift.side !== 0 || kart.gear.spinTicks > 0;
  const loops: Loop[] = [];
  const add = (name: string, gain: number, rate = 1): void => {
    if (gain > 0.02) loops.push({ name, gain, rate });
  };

  if (kart.mode === 'flight' || kart.mode === 'rescue') add('ROTOR', 1, 0.8 + share * 0.3);
  else if (kart.frozenTicks === 0) loops.push(engine(race, kart, share, body));
  if (kart.surface === 'water') add('TYRES_WATER', rolling);
  else if (ROUGH_SURFACES.has(kart.surface)) add('TYRES_ROUGH', rolling, 0.8 + share * 0.4);
  else if (isSliding) add('TYRES_SKID', rolling, 0.92 + kart.drift.tier * 0.06);
  if (activeBoost(kart)) add('BOOSTING', 1, 0.8 + share * 0.2);
  if (kart.scrapeTicks > 0) add('SCRAPE', clamp(share * 1.5, 0, 1));
  add('SLIPSTREAM', Math.sqrt(kart.slipstream.share), 0.7 + kart.slipstream.share * 0.8);
  add('WIND', clamp(share - (kart.mode === 'ground' ? 0.6 : 0.2), 0, 1), 0.7 + share * 0.4);
  return loops;
}
