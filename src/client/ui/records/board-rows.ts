import { foldName } from '../../../base/text/index.ts';
import type { Leaderboard, RecordEntry } from '../../../game/replay/index.ts';

const LEAST_TAG_CHARACTERS = 4;

export interface BoardRow {
  readonly entry: RecordEntry;
  /** False for a run of the player's that is slower than their best, and so has no rank. */
  readonly isRanked: boolean;
  /** Some ranks are left out before this row. */
  readonly followsGap: boolean;
  /** Enough of the player's tag to tell them from their namesakes, if they have any. */
  readonly tag: string | undefined;
}

function shortTagOf({ name, tag }: RecordEntry, all: readonly RecordEntry[]): string | undefined {
  const namesakes = all.filter(
    (other) => other.tag !== tag && foldName(other.name) === foldName(name),
  );
  if (!tag || namesakes.length === 0) return undefined;
  let length = LEAST_TAG_CHARACTERS;
  // Someone could try keys until the start of their tag is another's.
  while (namesakes.some((other) => other.tag?.startsWith(tag.slice(0, length)))) length++;
  return tag.slice(0, length);
}

/** Lists the first `places` of a board, those around the player, and the run that they have just sent. */
export function boardRowsOf(
  { records, nearby = [] }: Pick<Leaderboard, 'records' | 'nearby'>,
  places: number,
  sent?: RecordEntry,
): BoardRow[] {
  const known = [...records, ...nearby];
  const wanted = [...(sent ? [sent] : []), ...records.slice(0, places), ...nearby];
  const entries = [...new Map(wanted.map((entry) => [entry.id, entry])).values()];
  let lastRank = 0;
  return entries
    .sort((first, second) => first.seconds - second.seconds)
    .map((entry) => {
      const isRanked = !known.some(
        (best) => best.isOwn && entry.isOwn && best.seconds < entry.seconds,
      );
      const followsGap = entry.rank > lastRank + 1;
      // Runs of the same time share a rank, and each uses one up.
      if (isRanked) lastRank = Math.max(entry.rank, lastRank + 1);
      return { entry, isRanked, followsGap, tag: shortTagOf(entry, known) };
    });
}
