// The built command in a process of its own, watched as a host would watch it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT, runNode } from '../../scripts/run.js';

export interface BenchServer {
  readonly url: string;
  /** Gives all of its threads one core, and this process another. False if that cannot be done. */
  pin(): boolean;
  readMetrics(): Promise<Record<string, number>>;
  stop(): Promise<void>;
}

function pin(processId: number | undefined, core: number): boolean {
  const args = ['--all-tasks', '--pid', '--cpu-list', String(core), String(processId)];
  return spawnSync('taskset', args).status === 0;
}

export async function readMetrics(url: string): Promise<Record<string, number>> {
  const text = await (await fetch(`${url}metrics`)).text();
  const samples = [...text.matchAll(/^([^#\s]+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

export async function startGameServer(flags: readonly string[] = []): Promise<BenchServer> {
  runNode(['scripts/build.js', '--if-stale']);
  const data = mkdtempSync(join(tmpdir(), 'whirlkart-bench-'));
  const command = [join(ROOT, 'dist/cli/main.js'), '--port', '0', '--data', data];
  const child = spawn(process.execPath, [...command, '--drain-seconds', '0', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), closed]);
  const url = /http:\S+/.exec(String(greeting))?.[0];
  if (!url) throw new Error('the server did not start');
  return {
    url,
    pin: () => pin(process.pid, 1) && pin(child.pid, 0),
    readMetrics: () => readMetrics(url),
    stop: async () => {
      child.kill();
      await closed;
      rmSync(data, { recursive: true, force: true });
    },
  };
}
