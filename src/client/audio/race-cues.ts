import { clamp } from '../../base/math/index.ts';
import {
  type BoostKind,
  DRIFT_TIERS,
  type Item,
  type Kart,
  type Race,
  type RaceEvent,
  standingOf,
  TICKS_PER_SECOND,
} from '../../game/race/index.ts';
import type { Track } from '../../game/track/index.ts';
import type { SoundEvent, WeaponSoundKey } from '../../kit/ta/index.ts';

/** A sound that the race calls for, under the name that a bank gives it. */
export type Cue = {
  readonly kart: number;
} /** A notification is heard only by that kart's driver. Any other cue is heard nearby too. */ & (
  | {
      readonly kind: 'section';
      readonly name: string;
      readonly gain: number;
      readonly isNotification: boolean;
    }
  | { readonly kind: 'voice'; readonly event: SoundEvent }
  | {
      readonly kind: 'weapon';
      readonly item: Item;
      readonly key: WeaponSoundKey;
      readonly pulse: number;
    }
);

const HARD_METRES_PER_SECOND = 16;
const FAINT_METRES_PER_SECOND = 2;
const ROULETTE_TICKS = 5;
/** Overtaking is not remarked on for this long, because places change all the time at the start. */
const SETTLING_SECONDS = 8;
/** An item's boost has its weapon's sound. */
const BOOST_SECTIONS: Readonly<Record<Exclude<BoostKind, 'item'>, string>> = {
  pad: 'BOOSTPAD',
  nitro: 'NITRO',
  trick: 'TRICKBOOST',
  slipstream: 'SLIPSTREAMBOOST',
};

/** The parts of a kart's state whose changes make a sound but raise no race event. */
interface KartStatus {
  readonly place: number;
  readonly wrongWay: boolean;
  readonly rollStep: number;
  readonly isInWater: boolean;
  /** How many of the traps that it has thrown are in the air. */
  readonly trapsInAir: number;
}

const isInWater = ({ mode, surface }: Kart): boolean => mode === 'ground' && surface === 'water';

function statusOf(kart: Kart, { hazards }: Race): KartStatus {
  const { place, wrongWay } = kart.progress;
  const rollStep = Math.ceil(kart.gear.rollTicks / ROULETTE_TICKS);
  let trapsInAir = 0;
  for (const { item, owner, airTicks } of hazards)
    if (airTicks > 0 && item >= 0 && owner === kart.index) trapsInAir++;
  return { place, wrongWay, rollStep, isInWater: isInWater(kart), trapsInAir };
}

/** Turns what happens in a race into cues. It knows no files and makes no sound. */
export class RaceCues {
  readonly #race: Race;
  readonly #track: Track;
  readonly #player: number;
  readonly #statuses: KartStatus[];
  #cues: Cue[] = [];

  constructor(race: Race, track: Track, player: number) {
    this.#track = track;
    this.#race = race;
    this.#player = player;
    this.#statuses = race.karts.map((kart) => statusOf(kart, race));
  }

  /** Returns the cues for one frame's events, and for changes of state since the last call. */
  take(events: readonly RaceEvent[]): readonly Cue[] {
    this.#cues = [];
    for (const event of events) this.#onEvent(event);
    for (const kart of this.#race.karts) {
      const now = statusOf(kart, this.#race);
      this.#onChange(kart, this.#statuses[kart.index], now);
      this.#statuses[kart.index] = now;
    }
    return this.#cues;
  }

  #play(kart: number, name: string, gain = 1): void {
    this.#cues.push({ kind: 'section', kart, name, gain, isNotification: false });
  }

  #notify(kart: number, name: string): void {
    this.#cues.push({ kind: 'section', kart, name, gain: 1, isNotification: true });
  }

  #say(kart: number, event: SoundEvent): void {
    this.#cues.push({ kind: 'voice', kart, event });
  }

  #impact(kart: number, name: string, metresPerSecond: number): void {
    if (metresPerSecond < FAINT_METRES_PER_SECOND) return;
    this.#play(kart, name, clamp(metresPerSecond / HARD_METRES_PER_SECOND, 0.25, 1));
  }

  #item(id: string): Item {
    return this.#race.rules.items.find((item) => item.id === id) as Item;
  }

  #onHit({ kart, item: id, by, shielded }: RaceEvent & { type: 'hit' }): void {
    const item = this.#item(id);
    const key = isInWater(this.#race.karts[kart]) ? 'soundwater' : 'soundhit';
    if (shielded) this.#play(kart, 'SHIELDPOP');
    else this.#cues.push({ kind: 'weapon', kart, item, key, pulse: 0 });
    const isFreeze = 'hit' in item.effect && item.effect.hit.kind === 'freeze';
    if (shielded) this.#say(kart, 'uncloak');
    else this.#say(kart, isFreeze ? 'deactivate' : 'underattack');
    if (by !== kart && !shielded) this.#say(by, 'capture');
  }

  #onEvent(event: RaceEvent): void {
    const { kart } = event;
    switch (event.type) {
      case 'countdown':
        this.#notify(kart, event.secondsLeft > 0 ? 'COUNTDOWN' : 'GO');
        this.#say(kart, `count${event.secondsLeft}` as SoundEvent);
        break;
      case 'hop':
        this.#play(kart, 'HOP');
        break;
      case 'land':
        this.#impact(kart, 'LAND', event.metresPerSecond);
        break;
      case 'drift':
        if (event.tier > 0) this.#notify(kart, `DRIFT${event.tier}`);
        if (event.tier === DRIFT_TIERS.length) this.#say(kart, 'working');
        break;
      case 'boost':
        if (event.kind === 'item') break;
        this.#play(kart, BOOST_SECTIONS[event.kind]);
        if (event.kind !== 'pad') this.#say(kart, 'activate');
        break;
      case 'wall':
        this.#impact(kart, 'WALL', event.metresPerSecond);
        if (event.metresPerSecond > HARD_METRES_PER_SECOND) this.#say(kart, 'cant');
        break;
      case 'bump':
        // Both karts report a bump, and only one of them plays it.
        if (kart === this.#player || (event.other !== this.#player && kart < event.other))
          this.#impact(kart, 'BUMP', event.metresPerSecond * 2);
        break;
      case 'rescue':
        this.#notify(kart, 'RESCUE');
        this.#say(kart, 'repair');
        break;
      case 'takeOff':
      case 'touchDown':
      case 'trick':
      case 'trail':
      case 'box':
        this.#play(kart, event.type.toUpperCase());
        break;
      case 'find':
        this.#notify(kart, 'FIND');
        if (kart === this.#player) this.#say(kart, 'capture');
        break;
      case 'use': {
        const item = this.#item(event.item);
        this.#cues.push({ kind: 'weapon', kart, item, key: 'soundstart', pulse: event.pulse });
        if (event.pulse === 0) this.#say(kart, item.effect.kind === 'shield' ? 'cloak' : 'unload');
        break;
      }
      case 'hit':
        this.#onHit(event);
        break;
      case 'block':
        this.#play(kart, 'BLOCK');
        this.#say(kart, 'uncloak');
        break;
      case 'lap': {
        const standing = standingOf(this.#race, this.#race.karts[kart], this.#track);
        if (standing.seconds !== undefined) break;
        this.#notify(kart, standing.isInFinalStretch ? 'FINALLAP' : 'LAP');
        this.#say(kart, 'build');
        break;
      }
      case 'finish': {
        const hasWon = this.#race.karts[kart].progress.place === 1 && this.#race.karts.length > 1;
        this.#notify(kart, hasWon ? 'Victory Condition' : 'FINISH');
        this.#say(kart, hasWon ? 'unitcomplete' : 'arrived');
        break;
      }
    }
  }

  #onChange({ index: kart, gear, progress }: Kart, before: KartStatus, now: KartStatus): void {
    if (now.isInWater && !before.isInWater) this.#play(kart, 'SPLASH');
    if (now.trapsInAir > before.trapsInAir) this.#play(kart, 'TRAPTHROW');
    if (now.trapsInAir < before.trapsInAir) this.#play(kart, 'TRAPLAND');
    if (progress.finished) return;
    if (now.place < before.place && this.#race.tick > SETTLING_SECONDS * TICKS_PER_SECOND)
      this.#say(kart, 'ok');
    if (now.wrongWay && !before.wrongWay) {
      this.#notify(kart, 'WRONGWAY');
      this.#say(kart, 'cant');
    }
    if (now.rollStep === before.rollStep || gear.item < 0) return;
    this.#notify(kart, now.rollStep > 0 ? 'ITEMROLL' : 'ITEMREADY');
    if (now.rollStep === 0) this.#say(kart, 'load');
  }
}
