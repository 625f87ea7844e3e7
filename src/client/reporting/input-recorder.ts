import { startRace } from '../../game/content/index.ts';
import type { ActiveRace } from '../../game/play/index.ts';
import { type Race, stepTick, type Tick } from '../../game/race/index.ts';
import { MOST_TRIAL_TICKS, Recorder, type Replay } from '../../game/replay/index.ts';

/** Keeps a race's inputs, which is cheap, and makes a replay of them only when asked. */
export class InputRecorder {
  readonly #activeRace: ActiveRace;
  readonly #ticks: Tick[] = [];
  #isBroken = false;

  constructor(activeRace: ActiveRace) {
    this.#activeRace = activeRace;
  }

  /**
   * Call this just before a tick is run. Recording stops at a gap in the ticks, such as a snapshot
   * from the server leaves.
   */
  note(race: Race, tick: Tick): void {
    this.#isBroken ||= race.tick !== this.#ticks.length || race.tick >= MOST_TRIAL_TICKS;
    if (!this.#isBroken) this.#ticks.push({ ...tick, inputs: Array.from(tick.inputs) });
  }

  replay(): Replay | undefined {
    if (this.#ticks.length === 0) return undefined;
    const { plan, live } = this.#activeRace;
    const race = startRace(plan, live.track);
    const recorder = new Recorder(plan, race);
    for (const tick of this.#ticks) {
      recorder.note(tick);
      stepTick(race, tick, live.track);
    }
    return recorder.finish();
  }
}
