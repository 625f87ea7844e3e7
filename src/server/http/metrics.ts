// Writes metrics in Prometheus's text format.

export interface Metric {
  readonly type: 'counter' | 'gauge' | 'histogram';
  readonly name: string;
  readonly help: string;
  /** Each key is what follows the metric's name: a suffix, labels, or nothing. */
  readonly samples: Readonly<Record<string, number>>;
}

export function single(type: Metric['type'], name: string, help: string, value: number): Metric {
  return { type, name, help, samples: { '': value } };
}

export function processMetrics(): Metric[] {
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();
  return [
    single('counter', 'process_cpu_seconds_total', 'User and system time.', (user + system) / 1e6),
    single('gauge', 'process_resident_memory_bytes', 'Resident memory.', rss),
    single('gauge', 'nodejs_heap_size_used_bytes', 'Heap in use.', heapUsed),
  ];
}

export function formatMetrics(metrics: readonly Metric[]): string {
  return metrics
    .flatMap(({ type, name, help, samples }) => [
      `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`,
      ...Object.entries(samples).map(([rest, value]) => `${name}${rest} ${value}\n`),
    ])
    .join('');
}
