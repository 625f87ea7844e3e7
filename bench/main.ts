import { Argument, program } from 'commander';
import { readContent } from '../src/cli/content.ts';

// Loaded on demand, so that one benchmark's libraries cannot disturb another's timing.
const BENCHMARKS: Record<string, () => Promise<object>> = {
  sim: async () => (await import('./sim.ts')).benchSim(readContent()),
  camera: async () => (await import('./camera.ts')).benchCamera(),
  tracks: async () => (await import('./tracks.ts')).benchTracks(readContent()),
  patterns: async () => (await import('./patterns.ts')).benchPatterns(readContent()),
  sync: async () => (await import('./sync.ts')).benchSync(),
  hpi: async () => (await import('./hpi.ts')).benchHpi(),
  import: async () => (await import('./import.ts')).benchImport(),
  net: async () => (await import('./net.ts')).benchNet(),
  stretch: async () => (await import('./stretch.ts')).benchStretch(),
  load: async () => (await import('./load.ts')).benchLoad(readContent()),
  records: async () => (await import('./records.ts')).benchRecords(readContent()),
  render: async () => (await import('./render.ts')).benchRender(readContent()),
  download: async () => (await import('./render.ts')).benchDownload(readContent()),
  size: async () => (await import('./size.ts')).benchSize(),
  soak: async () => (await import('./soak.ts')).benchSoak(readContent()),
};

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 1000) / 1000 : value;

await program
  .name('npm run -s bench --')
  .addArgument(new Argument('<name>').choices(Object.keys(BENCHMARKS)))
  .option('--json', 'print one JSON document and nothing else')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action(async (name: string, { json }: { json?: boolean }) => {
    const text = JSON.stringify(await BENCHMARKS[name](), rounded);
    if (json) console.log(text);
    else console.dir(JSON.parse(text), { depth: null, breakLength: 140 });
  })
  .parseAsync();
