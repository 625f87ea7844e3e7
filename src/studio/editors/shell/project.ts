import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import {
  type BankData,
  type FileSource,
  FileSystem,
  type MountedFile,
  SoundBank,
  type SoundReference,
  soundPath,
} from '../../../kit/ta/index.ts';
import type { Player } from './player.ts';
import { fetchJson } from './requests.ts';

/**
 * The mounted sound bank and its files. A reload makes a new project, so cached results are
 * dropped.
 */
export interface Project {
  readonly bank: SoundBank;
  /** The files' names and layers. Their bytes must be fetched with `fetchBytes`. */
  readonly files: FileSystem;
  /** True if the server synthesises each sound on request. The files' sizes are then NaN. */
  readonly isSynthesised: boolean;
}

interface BankAnswer {
  readonly bank: BankData;
  readonly isSynthesised: boolean;
  readonly layers: readonly (Omit<FileSource, 'files'> & {
    files: { path: string; size?: number }[];
  })[];
}

function read(): never {
  throw new Error('The bytes are on the server.');
}

export async function fetchProject(fromDisk: boolean): Promise<Project> {
  const answer = await fetchJson<BankAnswer>(`/api/studio/bank${fromDisk ? '?reload' : ''}`);
  const layers = answer.layers.map((layer) => ({
    ...layer,
    files: layer.files.map(({ path, size = Number.NaN }) => ({ path, size, read })),
  }));
  return {
    bank: new SoundBank(answer.bank),
    files: new FileSystem(layers),
    isSynthesised: answer.isSynthesised,
  };
}

/** The file that plays for a value, unless the value is empty or the file is missing. */
export function fileFor(
  { files }: Project,
  sound: SoundReference | undefined,
): MountedFile | undefined {
  return sound?.stem ? files.find(soundPath(sound.stem)) : undefined;
}

/** Works something out when it is first wanted, and keeps it until the next reload. */
export function perProject<Value>(make: (project: Project) => Value): (project: Project) => Value {
  const made = new WeakMap<Project, Value>();
  return (project) => {
    if (!made.has(project)) made.set(project, make(project));
    return made.get(project) as Value;
  };
}

export interface Studio {
  readonly project: Project;
  readonly player: Player;
  /** Reads the mod from disk again, after the page has changed it. */
  reload(): void;
}

export const StudioContext = createContext<Studio | undefined>(undefined);

export const useStudio = (): Studio => useContext(StudioContext) as Studio;
