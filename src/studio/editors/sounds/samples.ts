// The editors' sound files: taking one in, having the server convert it, and hearing it.
import {
  type FileData,
  type LinesRequest,
  MOST_EDITED_BYTES,
  type PlannedFiles,
} from '../../../game/content/index.ts';
import {
  decodeSound,
  encodeWav,
  faultInGame,
  GAME_HERTZ,
  inspectSound,
  soundPath,
  stemOf,
} from '../../../kit/ta/index.ts';
import { sentence } from '../parts/format.ts';
import { encodePart } from '../shell/address.ts';
import { ask, postJson } from '../shell/requests.ts';
import { filesByPath, fromBase64, readDropped, toBase64 } from '../workspace/bytes.ts';
import { freeId } from '../workspace/json-files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { usedStems } from './tables.ts';

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

/** `usual` is mono at 22,050 Hz, as Total Annihilation likes it. `full` keeps the rate and channels. */
export type Quality = 'usual' | 'full';

export async function toWav(
  name: string,
  bytes: Uint8Array,
  quality: Quality,
): Promise<{ wav: Uint8Array; note: string | undefined }> {
  const file: FileData = { path: name, data: toBase64(bytes) };
  const { files, notes } = await postJson<PlannedFiles>('/api/mod/convert', { file, quality });
  return { wav: fromBase64(files[0].data), note: notes[0] };
}

/**
 * Adds recordings to an event as `sounds add` does, in one step to undo. Returns notes for the
 * maker.
 */
export function addLines(
  workspace: Workspace,
  request: Omit<LinesRequest, 'files'>,
  dropped: readonly File[],
): Promise<string> {
  return workspace.queueEdit(async () => {
    const files: FileData[] = [];
    for (const file of dropped)
      files.push({ path: file.name, data: toBase64(await readDropped(file, MOST_EDITED_BYTES)) });
    for (;;) {
      const { version } = workspace;
      await workspace.server.sync();
      const plan = await postJson<PlannedFiles>('/api/mod/plan-lines', { ...request, files });
      // Undoing needs each file as it was.
      for (const { path } of plan.files) await workspace.load(path);
      // If there was an edit in the meantime, the plan would undo it, so it is made again.
      if (workspace.version !== version) continue;
      workspace.history.close();
      workspace.change(files.length > 0 ? 'Add a line' : 'Copy a voice', filesByPath(plan.files));
      workspace.history.close();
      return plan.notes.map(sentence).join('. ');
    }
  });
}

export interface SampleFacts {
  readonly text: string;
  readonly isUsual: boolean;
}

export function factsOf(bytes: Uint8Array): SampleFacts {
  const { channelCount, sampleRate, seconds } = inspectSound(bytes);
  const layout = ['mono', 'stereo'][channelCount - 1] ?? `${channelCount} channels`;
  const isUsual = channelCount === 1 && sampleRate === GAME_HERTZ && !faultInGame(bytes);
  return {
    isUsual,
    text: `${layout}, ${sampleRate.toLocaleString('en-GB')} Hz, ${seconds.toFixed(2)} s`,
  };
}

export interface ImportedSound {
  readonly stem: string;
  readonly file: readonly [string, Uint8Array];
  /** What had to be changed, if the maker should know. */
  readonly note: string | undefined;
}

/** Converts files to WAVs under unused names, since a file replaces every sound of its name. */
export async function importSounds(
  workspace: Workspace,
  files: readonly File[],
  quality: Quality,
): Promise<ImportedSound[]> {
  const used = usedStems(workspace);
  const taken: ImportedSound[] = [];
  const pathOf = (stem: string): string => workspace.withModCase(soundPath(stem));
  for (const file of files) {
    const given = await readDropped(file, MOST_EDITED_BYTES);
    const isUsed = (stem: string): boolean =>
      used.has(stem) ||
      workspace.paths.includes(pathOf(stem)) ||
      taken.some((it) => it.stem === stem);
    const stem = freeId(stemOf(file.name), isUsed);
    const { wav, note } = await toWav(file.name, given, quality);
    taken.push({ stem, file: [pathOf(stem), wav], note });
  }
  return taken;
}

export async function playSample(workspace: Workspace, value: string): Promise<void> {
  const stem = stemOf(value);
  context ??= new AudioContext();
  const own = await workspace.load(workspace.withModCase(soundPath(stem)));
  const bytes =
    own ?? new Uint8Array(await (await ask(`/api/mod/sound/${encodePart(stem)}`)).arrayBuffer());
  // A browser reads no ADPCM, DIGI or raw sound, so it is given plain samples.
  const buffer = await context.decodeAudioData(
    new Uint8Array(encodeWav(decodeSound(bytes))).buffer,
  );
  playing?.stop();
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
