import { type Metric, single } from '../http/index.ts';

const LATENESS_BOUNDS_MS = [2, 4, 8, 16, 32, 64, 128, 256, Infinity];

export class RoomMetrics {
  racesStarted = 0;
  clientsRefused = 0;
  requestsRefused = 0;
  ticksSkipped = 0;
  readonly #ticks = LATENESS_BOUNDS_MS.map(() => 0);
  #lateMs = 0;

  /** Records one tick of one race, and how long after its deadline it had been run and sent. */
  countTick(lateMs: number): void {
    let bucket = 0;
    while (lateMs > LATENESS_BOUNDS_MS[bucket]) bucket++;
    this.#ticks[bucket]++;
    this.#lateMs += Math.max(0, lateMs);
  }

  list(): Metric[] {
    const counter = (name: string, help: string, value: number): Metric =>
      single('counter', `whirlkart_${name}_total`, help, value);
    return [
      counter('races', 'Races started.', this.racesStarted),
      counter('dropped_clients', 'Clients dropped for what they sent.', this.clientsRefused),
      counter('refused_requests', 'Requests for rooms refused as too busy.', this.requestsRefused),
      counter('skipped_ticks', 'Ticks of races given up after a stall.', this.ticksSkipped),
      this.#lateness(),
    ];
  }

  #lateness(): Metric {
    const samples: Record<string, number> = {};
    let count = 0;
    for (const [bucket, boundMs] of LATENESS_BOUNDS_MS.entries()) {
      count += this.#ticks[bucket];
      samples[`_bucket{le="${boundMs === Infinity ? '+Inf' : boundMs / 1000}"}`] = count;
    }
    return {
      type: 'histogram',
      name: 'whirlkart_tick_lateness_seconds',
      help: "From a tick's deadline until a race had run and sent it.",
      samples: { ...samples, _sum: this.#lateMs / 1000, _count: count },
    };
  }
}
