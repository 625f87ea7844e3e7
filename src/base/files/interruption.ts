const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `cleanUp` after `work`, or as a signal interrupts it. The signal then ends the process. */
export async function withCleanUp<Result>(
  work: () => Promise<Result>,
  cleanUp: () => void,
): Promise<Result> {
  const finish = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    cleanUp();
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    finish();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work();
  } finally {
    finish();
  }
}
