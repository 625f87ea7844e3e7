import { MAX_KARTS } from '../../game/race/index.ts';
import type { RoomMember } from './member.ts';

/** A member who has been away for less than this, as for a reload, still gets a kart if one is free. */
const BRIEF_ABSENCE_SECONDS = 30;

/** A member who has been away for less than this also keeps their turn. */
const RELOAD_SECONDS = 10;

/**
 * Chooses who drives in the next race, in the order in which they joined. Those who have waited
 * longest go first. Of the last race's drivers, those who have gone longest without a rest sit out.
 */
export function chooseDrivers(members: readonly RoomMember[], nowSeconds: number): RoomMember[] {
  const isAway = (member: RoomMember): boolean =>
    member.absentSeconds(nowSeconds) >= RELOAD_SECONDS;
  const chosen = members
    .filter(
      (member) => member.hasConnected && member.absentSeconds(nowSeconds) < BRIEF_ABSENCE_SECONDS,
    )
    .sort(
      (first, second) =>
        Number(isAway(first)) - Number(isAway(second)) ||
        first.lastDrivenRace - second.lastDrivenRace ||
        second.lastWatchedRace - first.lastWatchedRace ||
        // Ids are random, so among those who drove it is not always the first to join who go on.
        (Number.isInteger(first.lastDrivenRace) ? first.id.localeCompare(second.id) : 0),
    )
    .slice(0, MAX_KARTS);
  return members.filter((member) => chosen.includes(member));
}
