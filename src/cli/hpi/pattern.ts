import { InputError } from '../../base/text/index.ts';

const TOKEN = /\[[!^]?[^\]]+\]|./gs;

function sourceOfToken(token: string): string {
  if (token === '?') return '.';
  return token.length > 1 ? token.replace(/^\[!/, '[^') : token.replace(/\W/, '\\$&');
}

/**
 * A test for paths, from a pattern with `*`, `?` and `[a-z]`. It ignores case, and looks at the base
 * name unless the pattern has a slash.
 */
export function pathMatcher(typed = '*'): (path: string) => boolean {
  const pattern = typed.normalize().replaceAll('\\', '/').replace(/\/$/, '/*');
  const runs = pattern.split('*').map((run) => run.replace(TOKEN, sourceOfToken));
  // A run between two stars keeps its first match, so that many stars cannot make the search slow.
  const source = runs.map((run, index) => {
    if (index === 0) return run;
    return index === runs.length - 1 ? `.*${run}` : `(?=(?<run${index}>.*?${run}))\\k<run${index}>`;
  });
  try {
    const expression = new RegExp(`^${source.join('')}$`, 'is');
    const isWholePath = pattern.includes('/');
    return (path) => expression.test(isWholePath ? path : path.slice(path.lastIndexOf('/') + 1));
  } catch {
    throw new InputError(`the pattern ${typed} has a range that runs backwards; write it as [a-z]`);
  }
}
