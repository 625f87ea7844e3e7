import {
  excerpt,
  type FileLink,
  type FileSystem,
  layerLabel,
  type Problem,
  type SoundInfo,
  type Spot,
} from '../../kit/ta/index.ts';
import { remark } from '../output.ts';

/** `file:line`, and the layer where there is more than one to choose from. */
export function describeSpot({ file, line, layer }: Spot, files?: FileSystem): string {
  const place = line === null ? file : `${file}:${line}`;
  const label = layerLabel(layer);
  return files?.layers.length === 1 || label === file ? place : `${place} in ${label}`;
}

export function describeSound(info: SoundInfo): string {
  const { kind, encoding, sampleRate, channelCount, seconds } = info;
  const channels = ['mono', 'stereo'][channelCount - 1] ?? `${channelCount} channels`;
  const form = { riff: '', digi: 'DIGI, ', raw: 'no header, ' }[kind];
  return `${form}${seconds.toFixed(2)} s, ${sampleRate} Hz ${encoding} ${channels}`;
}

export function describeLink({ path, layer, hiddenLayers, info, fault }: FileLink): string {
  if (layer === null) return `${excerpt(path)} is missing`;
  const facts = [
    info && describeSound(info),
    hiddenLayers.length > 0 && `hides ${hiddenLayers.map(layerLabel).join(', ')}`,
    fault,
  ];
  return `${path} in ${layerLabel(layer)} (${facts.filter(Boolean).join('; ')})`;
}

const MOST_WARNINGS = 5;

/** An answer may be incomplete without what was left out, so it is told, on standard error. */
export function warnOfOmissions(problems: readonly Problem[], files: FileSystem): void {
  const omissions = problems.filter(
    ({ severity, code }) => severity !== 'note' || code === 'renamed-part',
  );
  for (const problem of omissions.slice(0, MOST_WARNINGS)) {
    remark(`${problem.severity}: ${describeSpot(problem, files)}: ${problem.message}`);
  }
  const rest = omissions.length - MOST_WARNINGS;
  if (rest > 0) remark(`and ${rest} more; "sounds check" lists them`);
}
