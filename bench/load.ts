// How many players one core holds: full rooms are added until it has no time left.
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Content } from '../src/game/content/index.ts';
import { Crowd } from './online/crowd.ts';
import { type BenchServer, startGameServer } from './online/server.ts';

const PLAYER_STEPS = [300, 408, 504, 600, 804, 1008];
/** Past the countdown, so that every kart is moving. */
const SETTLE_MS = 4000;
/** Once, so that the compiler has seen every kind of event, as in a server that has been up a while. */
const WARM_UP_MS = 20_000;
const MEASURE_MS = 15_000;
const MOST_LATE_SHARE = 0.01;
const FULL_CORE_SHARE = 0.9;
const LATENESS = 'whirlkart_tick_lateness_seconds';

interface Step {
  readonly players: number;
  /** Over 16 ms from deadline to sent, or given up. */
  readonly lateTickShare: number;
  readonly meanLatenessMs: number;
  readonly serverCoreShare: number;
  readonly clientsCoreShare: number;
  /** Of the server's core, what a virtual machine's host took for others. It makes ticks late. */
  readonly stolenShare: number;
  readonly rssMegabytes: number;
  /** Each, a second. */
  readonly messagesUp: number;
  readonly messagesDown: number;
  readonly racingRooms: number;
  readonly disconnections: number;
}

/** Only Linux tells. The eighth figure is in hundredths of a second. */
function stolenSeconds(): number {
  const text = existsSync('/proc/stat') ? readFileSync('/proc/stat', 'utf8') : '';
  return Number(/^cpu0(?: \d+){7} (\d+)/m.exec(text)?.[1] ?? 0) / 100;
}

async function measure(server: BenchServer, crowd: Crowd): Promise<Step> {
  const read = async (): Promise<Record<string, number>> => {
    const metrics = await server.readMetrics();
    const { user, system } = process.cpuUsage();
    const clocks = { seconds: performance.now() / 1000, clientSeconds: (user + system) / 1e6 };
    return { ...metrics, ...crowd.counts, ...clocks, stolenSeconds: stolenSeconds() };
  };
  await setTimeout(SETTLE_MS);
  const before = await read();
  await setTimeout(MEASURE_MS);
  const after = await read();
  const gain = (name: string): number => after[name] - before[name];
  const rate = (name: string): number => gain(name) / gain('seconds');
  const ticks = gain(`${LATENESS}_count`);
  const onTime = gain(`${LATENESS}_bucket{le="0.016"}`);
  return {
    players: crowd.size,
    lateTickShare: 1 - onTime / (ticks + gain('whirlkart_skipped_ticks_total')),
    meanLatenessMs: (1000 * gain(`${LATENESS}_sum`)) / ticks,
    serverCoreShare: rate('process_cpu_seconds_total'),
    clientsCoreShare: rate('clientSeconds'),
    stolenShare: rate('stolenSeconds'),
    rssMegabytes: after.process_resident_memory_bytes / 1e6,
    messagesUp: rate('messagesUp') / crowd.size,
    messagesDown: rate('messagesDown') / crowd.size,
    racingRooms: after.whirlkart_racing_rooms,
    disconnections: after.disconnections,
  };
}

const holds = (step: Step): boolean =>
  step.lateTickShare < MOST_LATE_SHARE && step.serverCoreShare <= 1 && step.disconnections === 0;

export async function benchLoad(content: Content): Promise<object> {
  const most = String(Math.max(...PLAYER_STEPS) + 100);
  const server = await startGameServer(['--max-players', most, '--max-per-address', most]);
  const crowd = new Crowd(server.url, content);
  const isPinned = server.pin();
  const steps: Step[] = [];
  try {
    for (const players of PLAYER_STEPS) {
      while (crowd.size < players) await crowd.addRoom();
      if (steps.length === 0) await setTimeout(WARM_UP_MS);
      steps.push(await measure(server, crowd));
      if (steps.some(({ serverCoreShare }) => serverCoreShare > FULL_CORE_SHARE)) break;
    }
  } finally {
    crowd.leave();
    await server.stop();
  }
  const best = steps.findLast(holds);
  const { lateTickShare, rssMegabytes } = best ?? steps[0];
  const playersPerCore = best?.players ?? 0;
  return { playersPerCore, lateTickShare, rssMegabytes, isPinned, steps };
}
