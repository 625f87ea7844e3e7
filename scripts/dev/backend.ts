import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { ROOT } from '../run.js';

const STOP_LIMIT_MS = 3000;
const READY_LINE = /is ready at http:\/\/127\.0\.0\.1:(\d+)\//;

/** The command ended before it listened. The message is what it wrote to standard error. */
export class StartFailure extends Error {
  readonly status: number | null;

  constructor(message: string, status: number | null = null) {
    super(message);
    this.status = status;
  }
}

export interface BackendOptions {
  /** The arguments of the `whirlkart` command, without a port. */
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** The port at which the developer reaches it, for the addresses that it prints. */
  readonly publicPort: number;
  /** Runs before each start. */
  readonly prepare: () => Promise<void>;
}

/** Runs a `whirlkart` command that serves, from source, on a port that only we know. */
export class Backend {
  readonly #options: BackendOptions;
  #child: ChildProcess | undefined;
  #port: Promise<number> | undefined;
  #stopped: Promise<unknown> = Promise.resolve();
  /** Counts the stops, so that a start can tell that a later edit has overtaken it. */
  #generation = 0;
  #isDisposed = false;

  constructor(options: BackendOptions) {
    this.#options = options;
  }

  /** Starts the command if need be. The port is always that of a process with the latest source. */
  async port(): Promise<number> {
    while (!this.#isDisposed) {
      const generation = this.#generation;
      this.#port ??= this.#start(generation);
      const port = this.#port;
      await port.catch(() => undefined);
      if (generation === this.#generation) return port;
    }
    throw new StartFailure('The development server is stopping.');
  }

  /** The next call of `port` starts the command again. */
  stop(): Promise<unknown> {
    const child = this.#child;
    this.#generation++;
    this.#port = undefined;
    this.#child = undefined;
    if (!child) return this.#stopped;
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS);
    this.#stopped = once(child, 'close').finally(() => clearTimeout(timer));
    child.kill();
    return this.#stopped;
  }

  async dispose(): Promise<void> {
    this.#isDisposed = true;
    await this.stop();
  }

  async #start(generation: number): Promise<number> {
    const { args, env, publicPort, prepare } = this.#options;
    await Promise.all([this.#stopped, prepare()]);
    if (generation !== this.#generation) throw new StartFailure('A later edit overtook the start.');
    const command = ['--import', 'tsx', 'src/cli/main.ts', ...args, '--port', '0'];
    const child = spawn(process.execPath, command, { cwd: ROOT, env });
    this.#child = child;
    let [errors, port] = ['', 0];
    child.stderr.on('data', (chunk) => {
      if (!port) errors += chunk;
      process.stderr.write(chunk);
    });
    return new Promise((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => {
        const ready = READY_LINE.exec(line);
        if (ready) {
          port = Number(ready[1]);
          resolve(port);
        } else if (!line.startsWith('Press Ctrl+C')) {
          console.log(line.replace(`:${port}/`, `:${publicPort}/`));
        }
      });
      child.on('close', (status) => {
        reject(new StartFailure(errors, status));
        if (this.#child !== child) return;
        this.#child = undefined;
        // After a crash the next request starts it again. A failed start waits for an edit.
        if (port) this.#port = undefined;
      });
    });
  }
}
