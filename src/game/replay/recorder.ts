import { InputError } from '../../base/text/index.ts';
import type { RacePlan } from '../content/index.ts';
import { modeOf } from '../modes/index.ts';
import { finishSeconds, HANDLING_VERSION, hashRace, type Race, type Tick } from '../race/index.ts';
import { type StoredEvent, storeEvent } from './events.ts';
import { InputLog } from './input-log.ts';
import { REPLAY_LIMITS, type Replay } from './replay.ts';
import {
  addSample,
  type GrowingStrip,
  HAZARD_COLUMNS,
  KART_COLUMNS,
  mapColumns,
  SAMPLE_TICKS,
} from './strips.ts';

interface GrowingHazard {
  readonly firstSample: number;
  readonly columns: GrowingStrip<typeof HAZARD_COLUMNS>;
}

/** Records a race from its first tick, without changing it. */
export class Recorder {
  readonly #plan: RacePlan;
  readonly #race: Race;
  readonly #inputs: InputLog;
  readonly #karts: GrowingStrip<typeof KART_COLUMNS>[];
  readonly #hazards: GrowingHazard[] = [];
  /** What each of the race's hazards was in the latest sample. */
  readonly #hazardsOut: (GrowingHazard | undefined)[] = [];
  readonly #events: StoredEvent[] = [];
  #seenTick = -1;

  constructor(plan: RacePlan, race: Race) {
    this.#plan = plan;
    this.#race = race;
    this.#inputs = new InputLog(race.karts.length);
    this.#karts = race.karts.map(() => mapColumns(KART_COLUMNS, (): number[] => []));
    this.#look();
  }

  /** Call this once for each tick, either always just before the tick is run or always just after. */
  note(tick: Tick): void {
    if (this.#race.tick > REPLAY_LIMITS.ticks) return;
    this.#inputs.note(tick);
    this.#look();
  }

  /** Call this once, after the last tick that was noted has been run. */
  finish(): Replay {
    const race = this.#race;
    if (race.tick > REPLAY_LIMITS.ticks)
      throw new InputError('the race lasts over two hours, which no replay holds; make it shorter');
    this.#look();
    if (race.tick % SAMPLE_TICKS !== 0) this.#sample();
    const { inputs, entropy } = this.#inputs.read();
    return {
      handling: HANDLING_VERSION,
      modeVersion: modeOf(race).version,
      plan: this.#plan,
      ticks: race.tick,
      inputs,
      entropy,
      hash: hashRace(race),
      lapEndSeconds: race.karts.map(({ progress }) =>
        progress.lapEndSeconds.slice(0, progress.lapsDone),
      ),
      finishSeconds: race.karts.map(finishSeconds),
      karts: this.#karts,
      hazards: this.#hazards,
      events: this.#events,
    };
  }

  #look(): void {
    const race = this.#race;
    if (race.tick === this.#seenTick) return;
    this.#seenTick = race.tick;
    for (const event of race.events) {
      const stored = storeEvent(event, race);
      if (stored) this.#events.push(stored);
    }
    if (race.tick % SAMPLE_TICKS === 0) this.#sample();
  }

  #sample(): void {
    const { karts, hazards, tick } = this.#race;
    const sample = this.#karts[0].x.length;
    for (const kart of karts) addSample(this.#karts[kart.index], KART_COLUMNS, kart, tick);
    for (const [slot, hazard] of hazards.entries()) {
      let out = this.#hazardsOut[slot];
      if (hazard.item < 0) {
        out = undefined;
      } else if (out?.columns.bornTick[0] !== tick - hazard.ageTicks) {
        out = { firstSample: sample, columns: mapColumns(HAZARD_COLUMNS, (): number[] => []) };
        this.#hazards.push(out);
      }
      if (out) addSample(out.columns, HAZARD_COLUMNS, hazard, tick);
      this.#hazardsOut[slot] = out;
    }
  }
}
