import { existsSync, fstatSync, statSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import {
  type ArchiveMethod,
  counted,
  endsInTrailer,
  isArchiveName,
  type PackOptions,
  packSettings,
} from '../../kit/ta/index.ts';
import {
  type ChosenFiles,
  chooseFilesToPack,
  PackedFolder,
  type PackReport,
} from '../../kit/ta/node/index.ts';
import { print, printable, printJson, progressBar } from '../output.ts';
import { isAsWritten, OutputFile, type OutputKind, writeStream } from '../writing/index.ts';
import { warn } from './common.ts';
import { findWarnings, printWarnings } from './pack-warnings.ts';

const ARCHIVE_OUTPUT: OutputKind = { name: 'archive' };

interface PackFlags {
  target?: string;
  format: 'v1' | 'v2';
  method?: ArchiveMethod;
  compression?: number;
  key?: number;
  encodeChunks?: boolean;
  trailer?: string | false;
  base?: string[];
  force?: boolean;
  verbose?: boolean;
  json?: boolean;
}

/** For when standard output holds the archive. */
function printAside(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function parseKey(text: string): number {
  if (/^(0x[\da-f]+|\d+)$/i.test(text) && Number(text) < 255) return Number(text);
  throw new InvalidArgumentError('Give 0 to 254, or 0x00 to 0xFE. Readers disagree on 255.');
}

function chooseFiles(folder: string, target: string | undefined): ChosenFiles {
  if (target === undefined) {
    // The shell has already emptied a file that it sends the output to.
    return chooseFilesToPack(folder, fstatSync(process.stdout.fd, { bigint: true }), () => true);
  }
  return chooseFilesToPack(
    folder,
    existsSync(target) ? statSync(target, { bigint: true }) : undefined,
    (location) => isArchiveName(location) || isAsWritten(location, ARCHIVE_OUTPUT),
  );
}

async function packToStandardOutput(
  chosen: ChosenFiles,
  options: PackOptions,
): Promise<PackReport> {
  const packed = new PackedFolder(chosen, options);
  try {
    for (const piece of packed.pieces()) {
      const failure = await new Promise((resolve) => process.stdout.write(piece, resolve));
      if (failure) break;
    }
    return packed.report;
  } finally {
    packed.dispose();
  }
}

async function packToFile(
  chosen: ChosenFiles,
  target: string,
  options: PackOptions,
  flags: PackFlags,
): Promise<PackReport> {
  const output = new OutputFile(target, ARCHIVE_OUTPUT, flags);
  const packed = new PackedFolder(chosen, options);
  try {
    output.makeFolder();
    await writeStream(output, packed.pieces());
    return packed.report;
  } finally {
    packed.dispose();
  }
}

export async function runPack(folder: string, flags: PackFlags, command: Command): Promise<void> {
  const target = flags.target === '-' ? undefined : flags.target;
  if (target === undefined && (flags.json || process.stdout.isTTY)) {
    const place = flags.json ? 'share standard output with --json' : 'go to a terminal';
    command.error(`error: an archive cannot ${place}; give --target`);
  }
  const settings = packSettings({
    version: flags.format === 'v1' ? 1 : 2,
    method: flags.method,
    level: flags.compression,
    key: flags.key,
    scramble: flags.encodeChunks,
    trailer: flags.trailer,
  });
  const chosen = chooseFiles(folder, target);
  const mod = { name: folder, kind: 'folder', files: chosen.files } as const;
  // Kingdoms has other rules for its sounds.
  const warnings = settings.version === 1 ? findWarnings(mod, target, flags.base) : [];
  const onProgress = progressBar('Packing', !flags.json);
  let report: PackReport;
  try {
    const options = { ...settings, onProgress };
    report =
      target === undefined
        ? await packToStandardOutput(chosen, options)
        : await packToFile(chosen, target, options, flags);
  } finally {
    onProgress(1);
  }

  const { version, method, trailer } = settings;
  if (version === 1 && !endsInTrailer(trailer || '')) {
    warn('the game will ignore this archive, as it does not end in the copyright trailer');
  }
  printWarnings(warnings);
  if (flags.json) {
    printJson({ target, version, method, ...report, warnings });
    return;
  }
  if (target === undefined && !flags.verbose) return;
  const say = target === undefined ? printAside : print;
  const { files, leftOut, unpackedBytes, archiveBytes } = report;
  if (flags.verbose) say([...files, ...leftOut.map((path) => `${path} (left out)`)].join('\n'));
  const sizes = `${counted(archiveBytes, 'byte')} from ${unpackedBytes.toLocaleString('en-GB')}`;
  say(`Packed ${counted(files.length, 'file')} into ${target ?? 'standard output'}: ${sizes}.`);
}
