import { type Command, InvalidArgumentError, Option } from 'commander';
import { watchInputs } from '../base/files/index.ts';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\s*[+-]?\d+\s*$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document and nothing else');
}

/** For every command that can replace a file. It gets --force, and what it reads is kept safe. */
export function writingCommand(
  command: Command,
  forceHelp = 'replace an output that was edited, or that came from elsewhere',
): Command {
  return command.option('-f, --force', forceHelp).hook('preAction', watchInputs);
}

export function modOption(): Option {
  return new Option(
    '--mod <path>',
    'add a folder, an archive or one JSON file; may be repeated, and later ones win',
  ).argParser((path, earlier: string[] = []) => [...earlier, path]);
}
