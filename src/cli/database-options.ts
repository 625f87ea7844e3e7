// The flags that say where a host's records are.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Option } from 'commander';

export interface DatabaseFlags {
  readonly data?: string;
  readonly database?: string;
}

export function defaultDataFolder(): string {
  const { env, platform } = process;
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'whirlkart');
  const base = platform === 'win32' ? env.LOCALAPPDATA : env.XDG_DATA_HOME;
  return join(base || join(homedir(), '.local', 'share'), 'whirlkart');
}

export const dataOption = (): Option =>
  new Option('--data <folder>', `where records are kept (default: ${defaultDataFolder()})`);

export const databaseOption = (help: string): Option =>
  new Option('--database <url>', help).env('WHIRLKART_DATABASE');
