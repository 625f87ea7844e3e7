import type { ClassChoice } from '../../game/content/index.ts';
import type { MemberProfile, RoomConnection } from '../../game/net/index.ts';
import { tryStorage } from '../profile/index.ts';
import type { RoomGateway } from '../screens/index.ts';
import type { JoinMethod } from '../ui/index.ts';

/** It is kept for one tab alone, so that each of a player's tabs comes back to its own seat. */
const SEAT_KEY = 'whirlkart.seat';

type SavedSeat = Pick<RoomConnection, 'code' | 'token'>;

/** Solo play never needs it, so it is fetched on the way in. */
const loadOnline = (): Promise<typeof import('../online/index.ts')> => import('../online/index.ts');

const baseUrl = (): string => new URL('.', document.baseURI).href;

const savedSeat = (): SavedSeat | undefined =>
  tryStorage(() => JSON.parse(sessionStorage.getItem(SEAT_KEY) ?? ''));

async function connect(
  wayIn: JoinMethod,
  profile: MemberProfile,
  playerKey: string,
  wanted: ClassChoice,
): Promise<RoomConnection> {
  const online = await loadOnline();
  if (wayIn.by === 'making')
    return online.createRoom(baseUrl(), profile, { isPublic: false, playerKey, wanted });
  if (wayIn.by === 'quickMatch')
    return online.quickMatch(baseUrl(), profile, { playerKey, wanted });
  const seat = savedSeat();
  const token = seat?.code === wayIn.code ? seat.token : undefined;
  return online.joinRoom(baseUrl(), wayIn.code, profile, { playerKey, token });
}

/** The address also becomes the room's link, so that a reload comes back to the room. */
function rememberSeat(seat: SavedSeat | undefined): void {
  const text = seat ? JSON.stringify({ code: seat.code, token: seat.token }) : '';
  tryStorage(() => sessionStorage.setItem(SEAT_KEY, text));
  const address = new URL(location.href);
  if (seat) address.searchParams.set('room', seat.code);
  else address.searchParams.delete('room');
  history.replaceState(null, '', address);
}

export const roomGateway: RoomGateway = {
  list: async () => (await loadOnline()).listRooms(baseUrl()),
  connect,
  rememberSeat,
  linkTo: (code) => new URL(`.?room=${code}`, document.baseURI).href,
};
