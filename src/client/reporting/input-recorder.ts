import type { ActiveRace } from '../../game/play/index.ts';
import type { Race, Tick } from '../../game/race/index.ts';
import { InputLog, MOST_TRIAL_TICKS, type Replay, recordAgain } from '../../game/replay/index.ts';

/** Keeps a race's inputs, which is cheap, and makes a replay of them only when asked. */
export class InputRecorder {
  readonly #activeRace: ActiveRace;
  readonly #inputs: InputLog;
  #isBroken = false;

  constructor(activeRace: ActiveRace) {
    this.#activeRace = activeRace;
    this.#inputs = new InputLog(activeRace.plan.racers.length);
  }

  /**
   * Call this just before a tick is run. Recording stops at a gap in the ticks, such as a snapshot
   * from the server leaves.
   */
  note(race: Race, tick: Tick): void {
    this.#isBroken ||= race.tick !== this.#inputs.ticks || race.tick >= MOST_TRIAL_TICKS;
    if (!this.#isBroken) this.#inputs.note(tick);
  }

  replay(): Replay | undefined {
    if (this.#inputs.ticks === 0) return undefined;
    const { plan, live } = this.#activeRace;
    return recordAgain({ plan, ...this.#inputs.read() }, live.track);
  }
}
