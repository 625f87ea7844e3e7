import type { Content } from '../mods/index.ts';
import { type Address, builtPage, listen, type RunningServer, send } from './http.ts';

export interface ServerOptions extends Address {
  readonly webFolder: string;
  readonly content: Content;
}

export function startServer(options: ServerOptions): Promise<RunningServer> {
  const contentJson = JSON.stringify(options.content);
  const sendPage = builtPage(options.webFolder);
  return listen(options, (request, response) => {
    const [path] = (request.url ?? '/').split('?');
    if (path === '/healthz') send(response, 200, 'ok\n');
    else if (path === '/api/content') send(response, 200, contentJson, 'application/json');
    else sendPage(request, response);
  });
}
