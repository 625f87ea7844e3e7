import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { renderUnicodeCompact } from 'uqr';
import { SOUND_STEMS } from '../assets/synth/index.ts';
import { InputError } from '../base/text/index.ts';
import { type ServedBank, serveBank, stemsIn } from '../game/content/index.ts';
import { soundPath } from '../kit/ta/index.ts';
import { chooseHosts, type GameServer, startServer, urlOf } from '../server/index.ts';
import { type AnalyticsFlags, addAnalyticsOptions, analyticsOf } from './analytics.ts';
import { PACKAGE_FOLDER, readGameFiles, warn, warnOfFaults, withBuiltInModels } from './content.ts';
import {
  type DatabaseFlags,
  databaseOption,
  dataOption,
  defaultDataFolder,
} from './database-options.ts';
import { modOption, wholeNumber } from './options.ts';
import { print } from './output.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];
const MOST = 100_000;
const LEAST_KEY_CHARACTERS = 16;
/** Under npm, one Ctrl+C arrives twice: from the terminal, and passed on. */
const SAME_SIGNAL_MS = 300;

interface ServeFlags extends AnalyticsFlags, DatabaseFlags {
  readonly port: number;
  readonly host?: string;
  readonly lan?: boolean;
  readonly mod?: string[];
  readonly storeGigabytes: number;
  readonly redis?: string;
  readonly publicAddress?: string;
  readonly trustProxy?: number | true;
  readonly maxRooms: number;
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
  readonly drainSeconds: number;
  readonly logLevel: string;
}

function warnOfSilence({ data, files }: ServedBank): void {
  const heard = new Set([...files, ...SOUND_STEMS.map(soundPath)]);
  const [first, ...others] = stemsIn(data)
    .map(soundPath)
    .filter((path) => !heard.has(path));
  if (first === undefined) return;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  warn(`no mod holds ${first}${more}, so silence plays; \`whirlkart sounds check\` tells more`);
}

/** The second name is from when the key opened only the charts. */
function chosenHostKey(): string | undefined {
  for (const variable of ['WHIRLKART_HOST_KEY', 'WHIRLKART_ANALYTICS_KEY']) {
    const key = process.env[variable]?.trim();
    if (!key) continue;
    if (key.length >= LEAST_KEY_CHARACTERS) return key;
    throw new InputError(`${variable} needs at least ${LEAST_KEY_CHARACTERS} characters`);
  }
  return undefined;
}

/** A browser does not send what follows a #, so no proxy logs the key. */
function printHostPages(url: string, key: string, hasCharts: boolean): void {
  const query = new URLSearchParams({ key });
  print(`The host's page, for you alone, is at ${url}admin#${query}`);
  if (hasCharts) print(`Your charts are at ${url}analytics?${query}`);
}

function redisUrl(text: string): string {
  if (/^rediss?:\/\/./.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address such as redis://127.0.0.1:6379.');
}

/** Browsers choose ws or wss to match the page, so a scheme is dropped. */
function publicAddress(text: string): string {
  const address = text.replace(/^(https?|wss?):\/\//i, '').replace(/\/+$/, '');
  if (/^[\w.:[\]-]+(\/[\w.~-]+)*$/.test(address) && URL.canParse(`ws://${address}`)) return address;
  throw new InvalidArgumentError('Give a host, as in karts.example.com:8081 or example.com/one.');
}

/** What `--lan` prints. The addresses are this machine's, the likeliest first. */
export function lanInvitation(addresses: readonly string[], port: number): string {
  const [url, ...others] = addresses.map((host) => urlOf({ host, port }));
  if (!url) return 'This machine is on no network, so nobody else can join.';
  const code = renderUnicodeCompact(url, { border: 2 });
  const alternatives = others.length > 0 ? `\nIf that fails, try ${others.join(' or ')}` : '';
  return `${code}\nOn this network, scan the code or open ${url}${alternatives}`;
}

/** The first signal lets races finish. A second, or the limit, ends them. */
function closeOnSignals(server: GameServer, limitSeconds: number): void {
  const deadline = new AbortController();
  let firstAtMs: number | undefined;
  const close = (): void => {
    if (firstAtMs !== undefined) {
      if (performance.now() - firstAtMs > SAME_SIGNAL_MS) deadline.abort();
      return;
    }
    firstAtMs = performance.now();
    const races = server.countRaces();
    if (races > 0 && limitSeconds > 0) {
      const what = races === 1 ? 'a race' : `${races} races`;
      print(`Waiting up to ${limitSeconds} s for ${what} to finish. Press Ctrl+C to stop now.`);
    }
    setTimeout(() => deadline.abort(), limitSeconds * 1000);
    // Colyseus leaves timers running.
    void server.close(deadline.signal).then(() => process.exit());
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, close);
}

async function serve(flags: ServeFlags): Promise<void> {
  const webFolder = join(PACKAGE_FOLDER, 'dist', 'web');
  if (!existsSync(webFolder)) throw new InputError('the game is not built; run `npm run build`');
  const files = readGameFiles(flags.mod);
  const { content, sounds, modTracks } = files;
  for (const track of modTracks) warnOfFaults(track);
  const bank = serveBank(sounds, content);
  warnOfSilence(bank.served);
  const { host, localHost, addresses } = chooseHosts(flags, networkInterfaces);
  if (flags.redis && flags.trustProxy && !flags.publicAddress)
    warn('behind a proxy, browsers may not reach this process; give --public-address');
  const analytics = analyticsOf(flags);
  const server = await startServer({
    ...flags,
    analytics,
    hostKey: chosenHostKey(),
    limits: { storeBytes: flags.storeGigabytes * 1e9 },
    host,
    ownHost: addresses[0] ?? localHost,
    isOnLan: flags.lan === true && addresses.length > 0,
    webFolder,
    compressedFolder: join(PACKAGE_FOLDER, 'dist', 'compressed'),
    content,
    bank,
    meshes: files.meshes,
    models: withBuiltInModels(files),
    dataFolder: flags.data ?? defaultDataFolder(),
    databaseUrl: flags.database,
    redisUrl: flags.redis,
    trustedProxies: Number(flags.trustProxy ?? 0),
  });
  closeOnSignals(server, flags.drainSeconds);
  const { port } = server;
  const url = urlOf({ host: localHost, port });
  print(`Whirlkart is ready at ${url}`);
  server.onHostKey((key) => printHostPages(url, key, analytics.collects));
  if (flags.lan) print(lanInvitation(addresses, port));
  print('Press Ctrl+C to stop.');
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve', { isDefault: true })
    .description('host the game (the default command)')
    .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65535), 8080)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1, or all with --lan)')
    .option('--lan', 'let this network join, and print its address and a QR code')
    .addOption(modOption())
    .addOption(dataOption())
    .addOption(databaseOption('keep records in PostgreSQL'))
    .option(
      '--store-gigabytes <number>',
      'the most that runs may take, and online races too',
      wholeNumber(1, MOST),
      1,
    )
    .addOption(
      new Option('--redis <url>', 'share rooms with other processes')
        .env('WHIRLKART_REDIS')
        .argParser(redisUrl),
    )
    .option('--public-address <host>', 'where browsers reach this very process', publicAddress)
    .option(
      '--trust-proxy [count]',
      'believe X-Forwarded-For, from this many proxies',
      wholeNumber(0, 9),
    )
    .option('--max-rooms <number>', 'in this process', wholeNumber(0, MOST), 250)
    .option('--max-players <number>', 'in this process', wholeNumber(0, MOST), 600)
    .option('--max-per-address <number>', 'players behind one address', wholeNumber(1, MOST), 200)
    .option(
      '--drain-seconds <number>',
      'how long races may go on after a signal',
      wholeNumber(0, 3600),
      300,
    )
    .addOption(
      new Option('--log-level <level>', 'of the JSON logs on standard error')
        .choices(LOG_LEVELS)
        .default('warn'),
    )
    .allowExcessArguments()
    .hook('preAction', ({ args }) => {
      // A mistyped command arrives here, because this one is the default.
      if (args.length > 0)
        program.error(`error: unknown command '${args[0]}'; see whirlkart --help`);
    })
    .action(serve);
  addAnalyticsOptions(command);
}
