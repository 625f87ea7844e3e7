// The game's built pages.
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Answer } from './answer.ts';
import { builtPage, cachingOf, type Route } from './http.ts';

/** Fonts and pictures are compressed already. */
const TEXT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.md': 'text/markdown',
};

/**
 * `hasSiblings`: a room may be in a process at another address, even one that starts later.
 * `collectors` are the origins that the host's adapters for analytics use.
 */
export function contentSecurityPolicy(hasSiblings: boolean, collectors: readonly string[]): string {
  const others = collectors.map((origin) => ` ${origin}`).join('');
  return [
    "default-src 'self'",
    // The audio worklet and its stand-in are made from a string. Mesh decoders are WebAssembly.
    `script-src 'self' blob: 'wasm-unsafe-eval'${others}`,
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    `img-src 'self' blob: data:${others}`,
    "media-src 'self' blob: data:",
    "font-src 'self' data:",
    `connect-src 'self' blob: data:${hasSiblings ? ' ws: wss:' : ''}${others}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join('; ');
}

export function gamePages(folder: string): Route {
  const answers = new Map<string, Answer>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const [path, type] = [`/${name.replaceAll('\\', '/')}`, TEXT_TYPES[extname(name)]];
    if (type)
      answers.set(path, new Answer(readFileSync(join(folder, name)), type, cachingOf(path)));
  }
  const sendOther = builtPage(folder);
  return async (request, response) => {
    const [path, ...query] = (request.url ?? '/').split('?');
    const answer = answers.get(path.endsWith('/') ? `${path}index.html` : path);
    if (answer) await answer.send(request, response);
    else if (answers.has(`${path}/index.html`)) {
      // A page's addresses are relative to its folder. So is this one, for a proxy's sake.
      const location = [`${path.split('/').at(-1)}/`, ...query].join('?');
      response.writeHead(308, { Location: location }).end();
    } else sendOther(request, response);
  };
}
