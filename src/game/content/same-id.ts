// Which file counts when several in one mod give the same id, as a backup copy does.
import { groupBy } from '../../base/math/index.ts';
import { idFrom } from '../../base/text/index.ts';
import { type MountedFile, type Problem, someOf } from '../../kit/ta/index.ts';

const BACKUP_WORD = /(?:^|-)(?:backups?|bak|old|copy|orig|original|conflicted|conflict)\d*(?:-|$)/;

/** `tracks/My Track.track.json` gives `my-track`. */
function stemOf(path: string): string {
  const name = path.replace(/^.*[\\/]/, '');
  return idFrom(
    name.replace(
      /(?:\.(?:track|roster|items|cups|mix|effects|theme|cutscene|controller))?\.json$/i,
      '',
    ),
  );
}

/**
 * Of the files in one mod that give `id`, the one that counts. The order of `paths` makes no
 * difference. For example, `loop.json` wins over `loop_old.json` and `backup/loop.json`.
 */
export function winningPath(id: string, paths: readonly string[]): string {
  const stems = new Map(paths.map((path) => [path, stemOf(path)]));
  const [shortest] = [...stems.values()].sort((first, second) => first.length - second.length);
  const preferences: ((path: string) => boolean)[] = [
    (path) => stems.get(path) === idFrom(id),
    // The id is taken out first, because it may itself hold such a word, as `old-town` does.
    (path) => !BACKUP_WORD.test(idFrom(path).replace(id, '')),
    // A copy's name is the original's with more added, as in `roster (2).json`.
    (path) => stems.get(path) === shortest || !stems.get(path)?.includes(shortest),
  ];
  let candidates = paths;
  for (const isPreferred of preferences) {
    if (candidates.some(isPreferred)) candidates = candidates.filter(isPreferred);
  }
  return [...candidates].sort()[candidates.length - 1];
}

/** A file's entry of some kind, such as a track or a kart. */
export interface IdInFile {
  readonly file: MountedFile;
  readonly kind: string;
  readonly id: string;
}

/**
 * Returns the entries that count, and warns of each file that loses any. `entries` must be one
 * mod's, from its top layer down. A loose file wins over one in an archive, whatever its name.
 */
export function resolveDuplicateIds<Each extends IdInFile>(
  entries: readonly Each[],
  problems: Problem[],
): Each[] {
  const losses: { loser: Each; winner: Each }[] = [];
  for (const sameId of groupBy(entries, ({ kind, id }) => `${kind} ${id}`).values()) {
    const top = sameId.filter(({ file }) => file.layer === sameId[0].file.layer);
    const paths = top.map(({ file }) => file.path);
    const winner = top[paths.indexOf(winningPath(top[0].id, paths))];
    for (const loser of sameId) if (loser !== winner) losses.push({ loser, winner });
  }
  const byFiles = groupBy(losses, ({ loser, winner }) => `${loser.file.path}\n${winner.file.path}`);
  for (const group of byFiles.values()) {
    const [{ loser, winner }] = group;
    const { path, layer } = winner.file;
    const other = layer === loser.file.layer ? path : `${path} in ${layer.name}`;
    const names = group.map(({ loser: { kind, id } }) => `${kind} "${id}"`);
    problems.push({
      severity: 'warning',
      code: 'same-id',
      layer: loser.file.layer.name,
      file: loser.file.path,
      line: null,
      message: `${other} also has the ${someOf(names, 2)}, and wins; change the id in one, or move this file out of the mod`,
    });
  }
  const lost = new Set(losses.map(({ loser }) => loser));
  return entries.filter((entry) => !lost.has(entry));
}
