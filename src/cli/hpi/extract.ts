import type { Command } from 'commander';
import { InputError } from '../../base/text/index.ts';
import { counted } from '../../kit/ta/index.ts';
import { extractFiles } from '../../kit/ta/node/index.ts';
import { print, printJson, progressBar } from '../output.ts';
import { openNamedArchive, type ReadFlags, reportRefusals } from './common.ts';
import { pathMatcher } from './pattern.ts';

interface ExtractFlags extends ReadFlags {
  target: string;
  force?: boolean;
}

export async function runExtract(
  first: string | undefined,
  second: string | undefined,
  flags: ExtractFlags,
  command: Command,
): Promise<void> {
  const isPatternFirst = flags.stream && second === undefined && first !== '-';
  const [path, pattern] = isPatternFirst ? [undefined, first] : [first, second];
  const matches = pathMatcher(pattern);
  const archive = await openNamedArchive(path, flags, command);
  const files = archive.files.filter((file) => matches(file.path));
  if (files.length === 0 && pattern !== undefined) {
    throw new InputError(`no file matches ${pattern}; "hpi list" shows the names`, {
      file: archive.name,
    });
  }

  const { target, force } = flags;
  const onProgress = progressBar('Extracting', !flags.json);
  const report = extractFiles(files, target, { force, onProgress });
  const { written, skipped, refused } = report;
  if (flags.json) {
    printJson({ target, ...report });
  } else {
    if (flags.verbose) {
      for (const path of written) print(path);
      for (const path of skipped) print(`${path} (skipped)`);
    }
    print(`Wrote ${counted(written.length, 'file')} to ${target}.`);
    if (skipped.length > 0) {
      print(`Skipped ${counted(skipped.length, 'file')} already there; --force replaces them.`);
    }
  }
  reportRefusals(archive, refused, flags);
}
