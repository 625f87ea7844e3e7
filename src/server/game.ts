import type { RequestListener } from 'node:http';
import type { Content, HostedBank } from '../mods/index.ts';
import { InputError } from '../text/index.ts';
import { type Address, builtPage, listen, type RunningServer, send } from './http.ts';

export interface ServerOptions extends Address {
  readonly webFolder: string;
  readonly content: Content;
  readonly bank: HostedBank;
}

const BANK_FILES = '/api/bank/';

/** A layer is named by its path on the host, which is no business of the players'. */
const withoutHostPaths = (key: string, value: unknown): unknown =>
  key === 'layer' ? String(value).replace(/^.*[\\/](?=.)/, '') : value;

function bankFiles({ files }: HostedBank): RequestListener {
  return (request, response) => {
    const [path] = (request.url ?? '').slice(BANK_FILES.length).split('?');
    try {
      const file = files.get(decodeURIComponent(path));
      if (file)
        send(response, 200, file.read(), path.endsWith('.mp3') ? 'audio/mpeg' : 'audio/wav');
      else send(response, 404, 'Not found\n');
    } catch (error) {
      if (error instanceof URIError) send(response, 400, 'Malformed address\n');
      else send(response, 500, `${error instanceof InputError ? error.message : 'Unreadable'}\n`);
    }
  };
}

export function startServer(options: ServerOptions): Promise<RunningServer> {
  const contentJson = JSON.stringify(options.content);
  const bankJson = JSON.stringify(options.bank.served, withoutHostPaths);
  const sendPage = builtPage(options.webFolder);
  const sendBankFile = bankFiles(options.bank);
  return listen(options, (request, response) => {
    const [path] = (request.url ?? '/').split('?');
    if (path === '/healthz') send(response, 200, 'ok\n');
    else if (path === '/api/content') send(response, 200, contentJson, 'application/json');
    else if (path === '/api/bank') send(response, 200, bankJson, 'application/json');
    else if (path.startsWith(BANK_FILES)) sendBankFile(request, response);
    else sendPage(request, response);
  });
}
