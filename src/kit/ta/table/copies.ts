// A unit's own category is mostly a copy of the one that it had. It follows that one in a game, so
// that other mods' lines and a patch's changes still reach the unit.
import { SOUND_EVENTS } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import type { TdfSection } from '../tdf/index.ts';
import { type Change, isSameSound, linesIn, type TableChanges } from './changes.ts';
import type { Line } from './lines.ts';

/**
 * `versions` are those of the category that the units of the new one, `name`, had until now, with
 * the newest first. If the new one has at least half of its lines, each event that has all of them
 * starts from what the old one plays.
 */
export function withParent(
  table: TableChanges,
  name: string,
  versions: readonly TdfSection[],
): TableChanges {
  const isOwn = ({ section }: Change): boolean => foldCase(section) === foldCase(name);
  const own = new Map(table.changes.filter(isOwn).map((change) => [change.subject, change]));
  const keptOf = (version: TdfSection, event: string): Line[] =>
    linesIn(version, event).filter((line) =>
      own.get(event)?.after.some((other) => isSameSound(line, other)),
    );
  const isCopyOf = (version: TdfSection): boolean => {
    const kept = SOUND_EVENTS.flatMap((event) => keptOf(version, event)).length;
    return kept > 0 && 2 * kept >= SOUND_EVENTS.flatMap((event) => linesIn(version, event)).length;
  };
  const origins = versions.filter(isCopyOf);
  for (const event of SOUND_EVENTS) {
    const origin = origins.find((it) => keptOf(it, event).length === linesIn(it, event).length);
    const change = own.get(event) ?? {
      section: name,
      subject: event,
      after: [],
      isWhole: false,
      line: 0,
    };
    if (!origin || change.isWhole) continue;
    own.set(event, { ...change, before: linesIn(origin, event), parent: origin.name });
  }
  return { ...table, changes: [...table.changes.filter((it) => !isOwn(it)), ...own.values()] };
}
