import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

const FOLDERS = {
  settings: { xdg: 'XDG_CONFIG_HOME', usual: '.config', windows: ['APPDATA', 'Roaming'] },
  state: { xdg: 'XDG_STATE_HOME', usual: '.local/state', windows: ['LOCALAPPDATA', 'Local'] },
} as const;

function systemFolder(kind: keyof typeof FOLDERS): string {
  const { xdg, usual, windows } = FOLDERS[kind];
  const chosen = process.env[xdg];
  // The XDG specification says to ignore a relative path.
  if (chosen && isAbsolute(chosen)) return chosen;
  if (process.platform === 'win32') {
    return process.env[windows[0]] ?? join(homedir(), 'AppData', windows[1]);
  }
  return join(homedir(), process.platform === 'darwin' ? 'Library/Application Support' : usual);
}

/** Where the commands keep a user's settings, or what they remember between runs. */
export function userFolder(kind: keyof typeof FOLDERS): string {
  return join(systemFolder(kind), 'whirlkart');
}
