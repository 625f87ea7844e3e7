const WARM_UP_ROUNDS = 3;

/** Of all threads. By the clock, the longer of two short jobs is also interrupted more often. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The jobs take turns, so that a busy machine slows them alike. Gives each one's median. */
export function medianMs<Name extends string>(
  rounds: number,
  jobs: Record<Name, () => unknown>,
): Record<Name, number> {
  const runs = Object.entries<() => unknown>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const { job, times } of runs) {
      const start = cpuMs();
      job();
      if (round >= 0) times.push(cpuMs() - start);
    }
  }
  const medians = runs.map(({ name, times }) => [name, times.sort((a, b) => a - b)[rounds >> 1]]);
  return Object.fromEntries(medians);
}
