import type { RoomMember } from './member.ts';

const MOST_READY_SECONDS = 15;
const STRANGER_WAITING_SECONDS = 20;

/** Returns how long the lobby may wait before a race, given its connected members, or Infinity if nobody is waiting. */
export function longestWaitSeconds(connected: readonly RoomMember[], isPublic: boolean): number {
  const ready = connected.filter(({ isReady }) => isReady).length;
  if (ready > 0 && ready === connected.length) return 0;
  if (ready > connected.length / 2) return MOST_READY_SECONDS;
  // Strangers cannot nudge an idle host, and to ask for a quick match is to ask for a race.
  const isStrangerWaiting = connected.some(({ isReady, isQuickMatch, hasRaced }) =>
    isQuickMatch ? isReady || !hasRaced : isReady && isPublic,
  );
  return isStrangerWaiting ? STRANGER_WAITING_SECONDS : Infinity;
}
