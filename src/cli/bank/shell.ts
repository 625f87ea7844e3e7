import { createInterface } from 'node:readline';
import { InputError } from '../../base/text/index.ts';
import {
  foldCase,
  type LoadedBank,
  loadBank,
  type Mount,
  nearestNames,
} from '../../kit/ta/index.ts';
import { print, printable, remark } from '../output.ts';
import { lookUp, SHELL_COMMANDS, type Shell } from './shell-commands.ts';

const NAMES = [...SHELL_COMMANDS.keys(), 'exit'];

/** The rest of the line is one argument, so a name with spaces needs no quotes. */
function splitLine(line: string): [name: string, argument: string] {
  const [name] = line.trim().split(/\s/, 1);
  const argument = line.trim().slice(name.length).trim();
  return [foldCase(name), argument.replace(/^(["'])(.*)\1$/, '$2')];
}

function run(shell: Shell, name: string, argument: string): void {
  const command = SHELL_COMMANDS.get(name);
  if (!command) {
    const [nearest] = nearestNames(name, NAMES, 1);
    throw new InputError(`there is no command ${name}; try ${nearest}, or help`);
  }
  if (argument === '' && /^[A-Z]/.test(command.argument)) {
    throw new InputError(`something is missing; type ${name} ${command.argument}`);
  }
  command.run(shell, argument);
}

function complete(shell: Shell, line: string): [completions: string[], typed: string] {
  if (!/\S\s/.test(line)) return [NAMES.filter((name) => name.startsWith(line)), line];
  const [, argument] = splitLine(line);
  const typed = argument.replace(/^.*[\\/]/, '');
  try {
    const { path } = lookUp(shell, argument.slice(0, argument.length - typed.length));
    const names = (shell.files.list(path) ?? [])
      .filter(({ name }) => foldCase(name).startsWith(foldCase(typed)))
      .map(({ name, file }) => printable(typed + name.slice(typed.length) + (file ? '' : '/')));
    return [names, typed];
  } catch (error) {
    if (error instanceof InputError) return [[], typed];
    throw error;
  }
}

/** From a pipe it prints only the answers, and the exit status tells whether a command failed. */
export async function runShell(mounted: Mount): Promise<void> {
  let loaded: LoadedBank | undefined;
  const shell: Shell = { ...mounted, folder: '', loadBank: () => (loaded ??= loadBank(mounted)) };
  const isTyped = process.stdin.isTTY;
  const lines = createInterface({
    input: process.stdin,
    crlfDelay: Infinity,
    ...(isTyped && { output: process.stdout, completer: (line: string) => complete(shell, line) }),
  });
  const prompt = (): void => {
    if (!isTyped) return;
    lines.setPrompt(printable(`/${shell.folder}> `));
    lines.prompt();
  };
  if (isTyped) print(`Mounted ${mounted.files.files().length} files. Type help for the commands.`);
  prompt();
  for await (const line of lines) {
    const [name, argument] = splitLine(line);
    if (name === 'exit' || name === 'quit') break;
    try {
      if (name !== '' && !name.startsWith('#')) run(shell, name, argument);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      remark(error.describe());
      if (!isTyped) process.exitCode = 1;
    }
    prompt();
  }
  // A pipe that is still open would keep the process alive after exit.
  process.stdin.destroy();
}
