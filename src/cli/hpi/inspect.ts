import type { Command } from 'commander';
import { InputError } from '../../base/text/index.ts';
import { type Archive, type ArchiveFile, causeOf, counted } from '../../kit/ta/index.ts';
import { print, printJson, printTable, progressBar } from '../output.ts';
import {
  onOneLine,
  openNamedArchive,
  type ReadFlags,
  type Refusal,
  reportRefusals,
} from './common.ts';
import { pathMatcher } from './pattern.ts';

function verdictOf({ mountProblem }: Archive): string {
  return mountProblem === undefined
    ? 'Total Annihilation would mount it.'
    : `Total Annihilation would not mount it: ${mountProblem}.`;
}

function totalSize(files: readonly ArchiveFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

export async function runList(
  path: string | undefined,
  flags: ReadFlags & { pattern?: string },
  command: Command,
): Promise<void> {
  const matches = pathMatcher(flags.pattern);
  const archive = await openNamedArchive(path, flags, command);
  const files = archive.files.filter((file) => matches(file.path));
  if (flags.json) {
    printJson(files.map(({ path, size, damage }) => ({ path, size, damage })));
  } else {
    const lines = files.map(({ path, size }) =>
      onOneLine(flags.verbose ? `${String(size).padStart(10)}  ${path}` : path),
    );
    if (flags.verbose) {
      const totals = `${counted(files.length, 'file')}, ${counted(totalSize(files), 'byte')}.`;
      lines.push(`${totals} ${verdictOf(archive)}`);
    }
    if (lines.length > 0) print(lines.join('\n'));
  }
  const damaged = files.flatMap(({ path, damage }) => (damage ? [{ path, reason: damage }] : []));
  reportRefusals(archive, damaged, flags);
}

interface Survey {
  methods: Record<string, number>;
  packedBytes: number;
  unpackedBytes: number;
  damaged: Refusal[];
}

function surveyFiles({ files }: Archive, flags: ReadFlags & { verify?: boolean }): Survey {
  const survey: Survey = { methods: {}, packedBytes: 0, unpackedBytes: 0, damaged: [] };
  const showProgress = progressBar('Checking', !flags.json);
  for (const [index, file] of files.entries()) {
    try {
      const { method, packedSize } = file.storage();
      if (flags.verify) file.read();
      survey.methods[method] = (survey.methods[method] ?? 0) + 1;
      survey.packedBytes += packedSize;
      survey.unpackedBytes += file.size;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      survey.damaged.push({
        path: file.path,
        reason: causeOf(error, file.path),
      });
    }
    showProgress((index + 1) / files.length);
  }
  return survey;
}

export async function runInfo(
  path: string | undefined,
  flags: ReadFlags & { verify?: boolean },
  command: Command,
): Promise<void> {
  const archive = await openNamedArchive(path, flags, command);
  const { name, version, key, size, directoryOffset, directoryBytes, shadowed } = archive;
  const survey = surveyFiles(archive, flags);
  const { packedBytes, unpackedBytes, damaged } = survey;
  const ratio = unpackedBytes === 0 ? 1 : packedBytes / unpackedBytes;
  const unchecked = archive.files.filter(({ isCheckable }) => !isCheckable).length;
  if (flags.json) {
    printJson({
      file: name,
      version,
      key,
      archiveBytes: size,
      directoryOffset,
      directoryBytes,
      trailer: archive.trailer ?? null,
      mounts: archive.mountProblem === undefined,
      mountProblem: archive.mountProblem ?? null,
      files: archive.files.length,
      folders: archive.folderCount,
      shadowed,
      ratio,
      ...survey,
      unchecked,
    });
  } else {
    const methods = Object.entries(survey.methods).map(([method, count]) => `${method} ${count}`);
    const rows = [
      ['Archive', `${name}, ${counted(size, 'byte')}`],
      ['Version', version === 1 ? '1 (Total Annihilation)' : '2 (TA: Kingdoms)'],
      ['Key', key === 0 ? 'none' : `0x${key.toString(16).toUpperCase().padStart(2, '0')}`],
      ['Directory', `${counted(directoryBytes, 'byte')} at offset ${directoryOffset}`],
      ['Trailer', archive.trailer ?? 'none'],
      ['Files', `${archive.files.length} in ${counted(archive.folderCount, 'folder')}`],
      ['Methods', methods.join(', ') || 'none'],
      ['Unpacked', counted(unpackedBytes, 'byte')],
      ['Packed', `${counted(packedBytes, 'byte')}, a ratio of ${(100 * ratio).toFixed(1)}%`],
    ];
    if (shadowed.length > 0) {
      rows.push(['Shadowed', `${shadowed.length} by a later namesake, such as ${shadowed[0]}`]);
    }
    if (flags.verify || damaged.length > 0) rows.push(['Damaged', counted(damaged.length, 'file')]);
    if (flags.verify && unchecked > 0) {
      rows.push(['Unchecked', `${counted(unchecked, 'file')}, stored with no checksum to compare`]);
    }
    printTable(rows.map((row) => row.map(onOneLine)));
    print(verdictOf(archive));
  }
  reportRefusals(archive, damaged, flags);
}
