// Makes one change in an event's lines, which others may have changed too.
import { type Change, isEvent, isSameSound, takeLine } from './changes.ts';
import type { Line } from './lines.ts';

/** Who gave a value, for a report. */
export interface Author {
  readonly file: string;
  readonly line?: number;
}

export interface MergedLine extends Line {
  /** The line that stood here before any change. A line that was added is its own. */
  readonly was: Line;
  readonly by?: Author | undefined;
}

/** Two values for one place. The one that came later is kept. */
export interface Clash {
  readonly kept: string;
  readonly lost: string;
  readonly loser: Author;
}

export interface LineMerge {
  readonly lines: MergedLine[];
  readonly clashes: Clash[];
}

type Step = readonly [from: Line | undefined, to: Line | undefined];

/** Lines are known by their sounds, not their numbers, which other changes shift. */
function stepsOf({ before, after }: Change): Step[] {
  const fresh = [...after];
  const twins = before.map((line) => takeLine(fresh, line));
  const steps = before.map((line, at): Step => [line, twins[at] ?? fresh.shift()]);
  return [...steps, ...fresh.map((line): Step => [undefined, line])];
}

const countOf = (lines: readonly Line[], like: Line): number =>
  lines.filter((line) => isSameSound(line, like)).length;

function replaceAll(current: readonly MergedLine[], change: Change, by: Author): LineMerge {
  const kept = change.after.map(({ sound }) => sound).join(', ');
  return {
    lines: change.after.map((line) => ({ ...line, was: line, by })),
    clashes: current.flatMap((line) =>
      line.by && countOf(change.after, line) === 0
        ? { kept, lost: line.sound, loser: line.by }
        : [],
    ),
  };
}

/**
 * Making a change twice is the same as making it once. With `yields`, a line that is no longer as
 * the change expects is left alone, which is how a person's edits are kept.
 */
export function mergeLines(
  current: readonly MergedLine[],
  change: Change,
  by: Author,
  yields: boolean,
): LineMerge {
  const { before, after } = change;
  if (!isEvent(change.subject) && yields) {
    const isExpected = current[0] && before[0] ? isSameSound(current[0], before[0]) : false;
    const isFree = current.length === 0 && before.length === 0;
    if (!isExpected && !isFree) return { lines: [...current], clashes: [] };
  }
  if (change.isWhole || !isEvent(change.subject)) return replaceAll(current, change, by);

  const lines = [...current];
  const clashes: Clash[] = [];
  const visited = new Set<Line>();
  const isLacking = (line: Line): boolean => countOf(lines, line) < countOf(after, line);
  const unvisited = (isLike: (line: MergedLine) => boolean): MergedLine | undefined =>
    lines.find((line) => !visited.has(line.was) && isLike(line));

  for (const [from, to] of stepsOf(change)) {
    const target =
      from &&
      (unvisited((line) => isSameSound(line, from)) ??
        unvisited((line) => isSameSound(line.was, from)));
    const isNewSound = !from || !to || !isSameSound(from, to);
    if (!from || !target) {
      const isWanted = to && isNewSound && isLacking(to) && !(from && yields);
      if (isWanted) lines.push({ ...to, was: { ...to }, by });
      continue;
    }
    visited.add(target.was);
    const note = (kept: string, lost: string): void => {
      if (target.by) clashes.push({ kept, lost, loser: target.by });
    };
    let { sound, caption } = target;
    if (isNewSound && !(to && isSameSound(target, to))) {
      if (!isSameSound(target, from)) note(to?.sound ?? '', sound);
      if (!to || !isLacking(to)) {
        lines.splice(lines.indexOf(target), 1);
        continue;
      }
      sound = to.sound;
    }
    if (to && to.caption !== from.caption && to.caption !== caption) {
      if (caption !== from.caption) note(to.caption, caption);
      if (caption === from.caption || !yields) caption = to.caption;
    }
    if (sound !== target.sound || caption !== target.caption) {
      lines[lines.indexOf(target)] = { sound, caption, was: target.was, by };
    }
  }
  return { lines, clashes };
}
