import { playerNameSchema } from '../../base/text/index.ts';
import type { Profile, PublicRoom, RoomConnection } from '../../game/net/index.ts';
import { savedName, savedSeat, saveName } from '../profile/index.ts';
import { type DoorModel, type Entry, phrase, t } from '../ui/index.ts';

const LIST_EVERY_MILLISECONDS = 4000;

/** Solo play never needs it, so it is fetched on the way in. */
const loadOnline = (): Promise<typeof import('../online/index.ts')> => import('../online/index.ts');

const baseUrl = (): string => new URL('.', document.baseURI).href;

export interface Doorway {
  profileFor(name: string): Profile;
  onEntered(connection: RoomConnection, name: string): void;
  onClosed(): void;
}

/** The way into a room: by making one, by quick match, by a code or link, or from the list. */
export class Door implements DoorModel {
  name = savedName();
  code: string;
  rooms: readonly PublicRoom[] = [];
  isBusy = false;
  fault: DoorModel['fault'];
  readonly #doorway: Doorway;
  readonly #timer = setInterval(() => this.#list(), LIST_EVERY_MILLISECONDS);
  #isOpen = true;

  constructor(doorway: Doorway, { code = '', message }: { code?: string; message?: string } = {}) {
    this.#doorway = doorway;
    this.code = code;
    this.fault = message === undefined ? undefined : { message, needsReload: false };
    this.#list();
    // A link leads straight in, for someone whose name is known.
    if (code && this.name && message === undefined) this.enter({ by: 'code', code });
  }

  type(change: { name?: string; code?: string }): void {
    Object.assign(this, change);
  }

  async enter(entry: Entry): Promise<void> {
    if (this.isBusy) return;
    const name = playerNameSchema.safeParse(this.name);
    if (!name.success) {
      const fault = phrase(name.error.issues[0].message, 'faults');
      this.fault = { message: t('online:first', { fault }), needsReload: false };
      return;
    }
    saveName(name.data);
    [this.isBusy, this.fault] = [true, undefined];
    try {
      const connection = await this.#connect(entry, this.#doorway.profileFor(name.data));
      if (!this.#isOpen) return connection.leave();
      this.#shut();
      this.#doorway.onEntered(connection, name.data);
    } catch (error) {
      const { message, reason } = error as Error & { reason?: string };
      // Without a reason, it is the script that did not load: the host is gone, or has a newer game.
      this.fault = {
        message: reason ? message : t('online:unreachable'),
        needsReload: reason === 'outdated' || reason === undefined,
      };
    }
    this.isBusy = false;
  }

  close(): void {
    this.#shut();
    this.#doorway.onClosed();
  }

  #shut(): void {
    this.#isOpen = false;
    clearInterval(this.#timer);
  }

  async #connect(entry: Entry, profile: Profile): Promise<RoomConnection> {
    const online = await loadOnline();
    if (entry.by === 'making') return online.createRoom(baseUrl(), profile, { isPublic: false });
    if (entry.by === 'quickMatch') return online.quickMatch(baseUrl(), profile);
    const join = (): Promise<RoomConnection> => online.joinRoom(baseUrl(), entry.code, profile);
    const seat = savedSeat();
    if (seat?.code !== entry.code) return join();
    return online
      .rejoinRoom(baseUrl(), seat.code, seat.token)
      .catch((error) => (error.reason === 'seatGone' ? join() : Promise.reject(error)));
  }

  async #list(): Promise<void> {
    if (document.hidden) return;
    this.rooms = await loadOnline()
      .then((online) => online.listRooms(baseUrl()))
      .catch(() => []);
  }
}
