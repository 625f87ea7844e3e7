import { MAX_KARTS } from '../../game/race/index.ts';
import type { RoomMember } from './member.ts';

/** A member who has been away for less than this, as for a reload, still gets a kart if one is free. */
const BRIEF_ABSENCE_SECONDS = 30;

/**
 * Chooses who drives in the next race, in the order in which they joined. Those who have waited
 * longest go first. Of the last race's drivers, those who have gone longest without a rest sit out.
 */
export function chooseDrivers(members: readonly RoomMember[], nowSeconds: number): RoomMember[] {
  const chosen = members
    .filter(
      (member) => member.hasConnected && member.absentSeconds(nowSeconds) < BRIEF_ABSENCE_SECONDS,
    )
    .sort(
      (first, second) =>
        Number(!first.connection) - Number(!second.connection) ||
        first.lastDrivenRace - second.lastDrivenRace ||
        second.lastWatchedRace - first.lastWatchedRace,
    )
    .slice(0, MAX_KARTS);
  return members.filter((member) => chosen.includes(member));
}
