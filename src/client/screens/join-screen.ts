import { MOST_NAME_CHARACTERS, playerNameSchema } from '../../base/text/index.ts';
import { racerOf } from '../../game/content/index.ts';
import type { PublicRoom } from '../../game/net/index.ts';
import { type ChoiceActions, type JoinMethod, type JoinRoomModel, phrase, t } from '../ui/index.ts';
import { RoomClient } from './room-client.ts';
import type { GameContext, JoinOptions, Screen } from './screen.ts';
import { choiceActions, choiceModel } from './shared-model.ts';

const LIST_EVERY_SECONDS = 4;

/** The name for a player who opens a room without giving one. They can change it in the lobby. */
function driverNameOf({ platform, choices: { current } }: GameContext): string {
  const { driver } = racerOf(platform.content, current.kart, current.driver);
  const letters = [...phrase(driver.name, 'drivers')];
  const name = letters.slice(0, MOST_NAME_CHARACTERS).join('');
  return letters.length > MOST_NAME_CHARACTERS ? name.replace(/ \S*$/, '') : name;
}

/** The way into a room: by making one, by quick match, by a code or link, or from the list. */
export class JoinScreen implements Screen {
  readonly actions: ChoiceActions;
  readonly #game: GameContext;
  readonly #typed: { name: string; code: string };
  readonly #makesRoom: boolean;
  #rooms: readonly PublicRoom[] = [];
  #fault: JoinRoomModel['fault'];
  #isBusy = false;
  #hasLeft = false;
  #secondsUntilList = 0;

  constructor(game: GameContext, { code = '', message, makesRoom = false }: JoinOptions = {}) {
    this.actions = choiceActions(game, () => game.backdrop.show());
    this.#game = game;
    this.#makesRoom = makesRoom;
    const { name } = game.platform.store.profile;
    this.#typed = { name: makesRoom && !name ? driverNameOf(game) : name, code };
    this.#fault = message === undefined ? undefined : { message, needsReload: false };
  }

  enter(): void {
    const { name, code } = this.#typed;
    this.#game.backdrop.show();
    // A link leads straight in, for someone whose name is known.
    if (code && name && !this.#fault) void this.#join({ by: 'code', code });
    else if (this.#makesRoom) void this.#join({ by: 'making' });
  }

  frame(seconds: number): void {
    const game = this.#game;
    this.#secondsUntilList -= seconds;
    if (this.#secondsUntilList <= 0) void this.#list();
    game.backdrop.frame(seconds);
    const form: JoinRoomModel = {
      ...this.#typed,
      rooms: this.#rooms,
      isBusy: this.#isBusy,
      fault: this.#fault,
      type: (change) => Object.assign(this.#typed, change),
      enter: (wayIn) => void this.#join(wayIn),
      close: () => {
        game.platform.rooms.rememberSeat(undefined);
        game.go.menu();
      },
    };
    game.platform.show({
      name: 'join',
      model: { ...choiceModel(game), actions: this.actions },
      form,
    });
  }

  leave(): void {
    this.#hasLeft = true;
  }

  async #list(): Promise<void> {
    this.#secondsUntilList = LIST_EVERY_SECONDS;
    this.#rooms = await this.#game.platform.rooms.list().catch(() => []);
  }

  async #join(wayIn: JoinMethod): Promise<void> {
    if (this.#isBusy) return;
    const { platform, choices, presenter, go } = this.#game;
    const { data: name, error } = playerNameSchema.safeParse(this.#typed.name);
    if (error) {
      const fault = phrase(error.issues[0].message, 'faults');
      this.#fault = { message: t('online:first', { fault }), needsReload: false };
      return;
    }
    platform.store.change((profile) => Object.assign(profile, { name }));
    [this.#isBusy, this.#fault] = [true, undefined];
    const { speedClass, mirror } = choices.current;
    try {
      const connection = await platform.rooms.connect(
        wayIn,
        choices.memberProfile(name),
        platform.store.playerKey(),
        { speedClass, mirror },
      );
      if (this.#hasLeft) return connection.leave();
      const room: RoomClient = new RoomClient(connection, {
        platform,
        choices,
        tracks: presenter.tracks,
        onRaceStart: (race) => go.onlineRace(room, race),
        onLoading: (request) => go.loading(request),
        onLobby: () => go.lobby(room),
        onLeft: (why) => (why ? go.join(why) : go.menu()),
      });
      go.lobby(room);
      room.listen();
    } catch (thrown) {
      const { message, reason } = thrown as Error & { reason?: string };
      // Without a reason, the online script did not load: the host is gone, or has a newer game.
      this.#fault = {
        message: reason ? message : t('online:unreachable'),
        needsReload: reason === 'outdated' || reason === undefined,
      };
    }
    this.#isBusy = false;
  }
}
