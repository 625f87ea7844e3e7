// Opens a new room in a process that has space for it. Left to itself, Colyseus takes the process
// with the fewest rooms even if that is full, and a process that is stopping asks no other.
import { randomInt } from 'node:crypto';
import { matchMaker, requestFromIPC, subscribeIPC } from '@colyseus/core';
import { CODE_ALPHABET, CODE_LENGTH } from '../../game/net/index.ts';
import { MAX_KARTS } from '../../game/race/index.ts';
import { type NewRoomOptions, ROOM_NAME } from './race-room.ts';

/** Space for a full grid is looked for first, so that the maker's friends can join. */
const PLAYERS_WANTED = [MAX_KARTS, 1];

const channelOf = (processId: string): string => `whirlkart:new-room:${processId}`;

const drawCode = (): string =>
  Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join(
    '',
  );

type RoomRequest = Omit<NewRoomOptions, 'code'>;

/** Gives the room's code, or null if this process refuses it. */
async function openHere(request: RoomRequest): Promise<string | null> {
  let code = drawCode();
  while (matchMaker.getLocalRoomById(code) || (await matchMaker.driver.has(code)))
    code = drawCode();
  const options: NewRoomOptions = { ...request, code };
  return matchMaker.createRoom(ROOM_NAME, options).then(
    () => code,
    () => null,
  );
}

/** Processes with the fewest rooms come first. This process is listed even while Redis is down. */
async function listProcesses(): Promise<string[]> {
  const { processId, stats } = matchMaker;
  const others = (await stats.fetchAll()).filter((each) => each.processId !== processId);
  return [{ processId, ...stats.local }, ...others]
    .sort((first, second) => first.roomCount - second.roomCount)
    .map((each) => each.processId);
}

/** This is Colyseus's option of the same name. By the time it is called, `openRoom` has chosen this process. */
export const selectProcessIdToCreateRoom = async (): Promise<string> => matchMaker.processId;

/** From now on, other processes can open rooms in this one. */
export function takeRoomsFromOthers(): Promise<void> {
  return subscribeIPC(matchMaker.presence, channelOf(matchMaker.processId), (_method, [request]) =>
    openHere(request),
  );
}

/**
 * Gives the new room's code, or null if no process has space. Each process answers for itself,
 * because any figures that it published would be out of date by the time they were read.
 */
export async function openRoom(asked: Omit<RoomRequest, 'players'>): Promise<string | null> {
  const processIds = new Set(await listProcesses());
  const openIn = (processId: string, request: RoomRequest): Promise<string | null> =>
    processId === matchMaker.processId
      ? openHere(request)
      : requestFromIPC<string | null>(matchMaker.presence, channelOf(processId), 'open', [
          request,
        ]).catch(() => {
          processIds.delete(processId);
          // The next room need not wait for it too. If it is alive, it soon lists itself again.
          void matchMaker.stats.excludeProcess(processId);
          // If it is dead, this takes its rooms off the list.
          void matchMaker.healthCheckProcessId(processId);
          return null;
        });
  for (const players of PLAYERS_WANTED) {
    for (const processId of processIds) {
      const code = await openIn(processId, { ...asked, players });
      if (code) return code;
    }
  }
  return null;
}
