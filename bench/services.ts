// Real Redis and PostgreSQL for tests and benchmarks: each on a free loopback port, with a folder of its own.
import { execFileSync, type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Debian keeps PostgreSQL's server off the path. */
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export interface Service {
  readonly url: string;
  readonly port: number;
  stop(): Promise<void>;
}

function folderOf(program: string): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  return [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  ].find((folder) => existsSync(join(folder, program)));
}

/** For `describe.skipIf(!hasRedis)`. */
export const hasRedis = folderOf('redis-server') !== undefined;
export const hasPostgres = folderOf('initdb') !== undefined;
export const hasOpenssl = folderOf('openssl') !== undefined;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Waits until the program says that it is ready, and gives the means to stop it. */
async function launch(
  program: string,
  args: readonly string[],
  options: SpawnOptionsWithoutStdio & { cwd: string },
): Promise<Service['stop']> {
  const child = spawn(program, args, options);
  const closed = once(child, 'close');
  let output = '';
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        if (/ready to accept connections/i.test(output)) resolve();
      });
    }
    closed.then(() => reject(new Error(`${program} ended:\n${output}`)), reject);
  });
  return async () => {
    // Both take this to mean that they need not wait for their clients.
    child.kill('SIGINT');
    await closed;
    rmSync(options.cwd, { recursive: true, force: true });
  };
}

/** Give the port of one that was stopped, and it comes back there, empty. */
export async function startRedis(wantedPort?: number): Promise<Service> {
  const port = wantedPort ?? (await freePort());
  const cwd = mkdtempSync(join(tmpdir(), 'whirlkart-redis-'));
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  const stop = await launch('redis-server', args, { cwd });
  return { url: `redis://127.0.0.1:${port}`, port, stop };
}

/** PostgreSQL will not run as root. */
function postgresUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string): number =>
    Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function startPostgres(): Promise<Service> {
  const programs = folderOf('initdb') as string;
  const cwd = mkdtempSync(join(tmpdir(), 'whirlkart-postgres-'));
  const options = { cwd, ...postgresUser() };
  if (options.uid && options.gid) chownSync(cwd, options.uid, options.gid);
  const setUp = ['--username=whirlkart', '--auth=trust', '--encoding=UTF8', '--no-locale'];
  execFileSync(join(programs, 'initdb'), ['-D', cwd, '--no-sync', ...setUp], options);
  const port = await freePort();
  const args = ['-D', cwd, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  const stop = await launch(join(programs, 'postgres'), args, options);
  return { url: `postgres://whirlkart@127.0.0.1:${port}/postgres`, port, stop };
}
