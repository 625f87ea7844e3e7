import {
  foldPath,
  type MountedFile,
  type SoundUse,
  soundPath,
  usesOf,
} from '../../../kit/ta/index.ts';
import { type Project, perProject } from '../shell/project.ts';

const usesByPath = perProject(
  ({ bank }) => new Map([...usesOf(bank)].map(([stem, uses]) => [foldPath(soundPath(stem)), uses])),
);

/** The keys that play a sound file. */
export const usesOfFile = (project: Project, { path }: MountedFile): SoundUse[] =>
  usesByPath(project).get(foldPath(path)) ?? [];

/** The sound file that each line of a text plays, by the line's number. */
export function soundsByLine(project: Project, text: MountedFile): Map<number, MountedFile> {
  const sounds = new Map<number, MountedFile>();
  for (const [path, uses] of usesByPath(project)) {
    const sound = project.files.find(path);
    for (const { place } of uses) {
      const isHere = place.file === text.path && place.layer === text.layer.name;
      if (sound && isHere) sounds.set(place.line, sound);
    }
  }
  return sounds;
}
