import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DILATION_RANGE, DilationCurve, type DilationKey } from '../kit/stretch/index.ts';
import { jsonOption, writingCommand } from './options.ts';
import { printJson, progressBar } from './output.ts';
import { type StretchReport, stretchFile } from './stretch/stretch-file.ts';

interface StretchFlags {
  dilation?: number;
  curve?: DilationKey[];
  force?: boolean;
  json?: boolean;
}

const { min, max } = DILATION_RANGE;
const OTHER_FORMATS = /^\.(aac|aiff?|flac|m4a|mp3|ogg|opus)$/i;

/** `Number` alone would take an empty text for 0, and 0x10 for 16. */
function parseDecimal(text: string): number {
  return /^\s*\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
}

function parseDilation(text: string): number {
  const dilation = parseDecimal(text);
  if (dilation >= min && dilation <= max) return dilation;
  throw new InvalidArgumentError(
    `"${text.trim()}" is no dilation; give a number from ${min} to ${max}, such as 1.5.`,
  );
}

function parseCurve(text: string): DilationKey[] {
  const keys: DilationKey[] = [];
  for (const pair of text.replace(/,\s*$/, '').split(',')) {
    const parts = pair.split(':');
    const atSeconds = parseDecimal(parts[0]);
    if (parts.length !== 2 || !Number.isFinite(atSeconds)) {
      throw new InvalidArgumentError(
        `"${pair.trim()}" is not seconds:dilation; write pairs such as 0:1,1.5:10.`,
      );
    }
    const earlier = keys.at(-1)?.atSeconds ?? -1;
    if (atSeconds <= earlier) {
      throw new InvalidArgumentError(`${atSeconds} follows ${earlier}; the times must increase.`);
    }
    keys.push({ atSeconds, dilation: parseDilation(parts[1]) });
  }
  return keys;
}

function reportLevel({ loweredDecibels, limitedDecibels }: StretchReport): void {
  const inWords = (decibels: number): string =>
    decibels < 0.1 ? 'under 0.1 dB' : `${decibels.toFixed(1)} dB`;
  if (loweredDecibels > 0) {
    process.stderr.write(
      `The input passes full scale, so all of it was turned down by ${inWords(loweredDecibels)}.\n`,
    );
  }
  const peakDecibels = limitedDecibels - loweredDecibels;
  if (peakDecibels >= 0.1) {
    const more = loweredDecibels > 0 ? ' more' : '';
    process.stderr.write(
      `Peaks were turned down by up to ${inWords(peakDecibels)}${more}, so as not to clip.\n`,
    );
  }
}

async function runStretch(
  input: string,
  output: string,
  { dilation, curve, force, json }: StretchFlags,
  command: Command,
): Promise<void> {
  const keys = dilation === undefined ? curve : [{ atSeconds: 0, dilation }];
  if (keys === undefined) command.error('error: give --dilation or --curve');
  if (OTHER_FORMATS.test(extname(output))) {
    command.error('error: the output is a WAV file; name it .wav, and convert it afterwards');
  }
  const showProgress = progressBar('Stretching', !json);
  const report = await stretchFile(
    { input, output, force },
    new DilationCurve(keys),
    showProgress,
  ).finally(() => showProgress(1));
  if (json) printJson(report);
  else reportLevel(report);
}

export function addStretchCommand(program: Command): void {
  writingCommand(program.command('stretch'))
    .description('make a sound longer or shorter at the same pitch')
    .argument('<input>', 'a WAV file')
    .argument('<output>', 'the WAV file to write, with the same rate and channels')
    .addOption(
      new Option('--dilation <factor>', `how many times as long, from ${min} to ${max}`)
        .argParser(parseDilation)
        .conflicts('curve'),
    )
    .option(
      '--curve <pairs>',
      'source seconds:dilation, each held until the next, such as 0:1,1:10,1.1333:1',
      parseCurve,
    )
    .addOption(jsonOption())
    .action(runStretch);
}
