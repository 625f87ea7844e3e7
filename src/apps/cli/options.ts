import { InvalidArgumentError, Option } from 'commander';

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

export function modOption(): Option {
  return new Option(
    '--mod <path>',
    'add a folder, an archive or one JSON file; may be repeated, and later ones win',
  ).argParser((path, earlier: string[] = []) => [...earlier, path]);
}
