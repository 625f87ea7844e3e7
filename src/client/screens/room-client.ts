import { playerNameSchema } from '../../base/text/index.ts';
import { startRace } from '../../game/content/index.ts';
import {
  type ClosingReason,
  type Command,
  type Emote,
  type LobbyState,
  Prediction,
  type RaceEntrants,
  type RaceStart,
  type RoomConnection,
  type RoomListener,
  type Snapshot,
} from '../../game/net/index.ts';
import type { ActiveRace } from '../../game/play/index.ts';
import { log } from '../reporting/index.ts';
import type { RoomModel } from '../ui/index.ts';
import type { Choices } from './choices.ts';
import type { Platform } from './platform.ts';
import type { LoadRequest, TrackCache } from './track-cache.ts';

const EMOTE_MILLISECONDS = 3000;
/** After these the room's code stays in the form, because the connection may return or the host relent. */
const MAY_TRY_AGAIN: readonly ClosingReason[] = ['lost', 'kicked', 'roomClosed'];

export interface RoomClientHost {
  readonly platform: Platform;
  readonly choices: Choices;
  readonly tracks: TrackCache;
  /** The race's track has meshes that are still on the host. */
  onLoading(request: LoadRequest): void;
  onRaceStart(activeRace: ActiveRace): void;
  /** This is called when there is no race to show. */
  onLobby(): void;
  /**
   * `why` is absent if the player chose to leave. If it has a `code`, they may try that room again.
   */
  onLeft(why: { message: string; code: string } | undefined): void;
}

/** This player's side of a room, from joining it to leaving it. It outlasts each race and lobby screen. */
export class RoomClient implements RoomListener {
  readonly #connection: RoomConnection;
  readonly #host: RoomClientHost;
  readonly #emotes = new Map<string, { emote: Emote; untilMilliseconds: number }>();
  #lobby: LobbyState | undefined;
  #startsAtMilliseconds: number | undefined;
  #race: { number: number; prediction: Prediction; isOnGrid: boolean } | undefined;
  /** A race whose track is being loaded. Until it is, what the room sends of the race is dropped. */
  #awaited: { number: number; isUnderWay: boolean } | undefined;
  readonly #prefetched = new Set<string>();
  #isReconnecting = false;
  #hasLeft = false;
  #name: string;

  constructor(connection: RoomConnection, host: RoomClientHost) {
    // A seat that was kept has its own name and kart, and the profile may have another tab's.
    const { name, kart, driver, voice } = connection.profile;
    host.choices.set({ kart, driver, voice });
    this.#name = name;
    this.#connection = connection;
    this.#host = host;
    host.platform.rooms.rememberSeat(connection);
  }

  /** This is separate from the constructor, because messages that were waiting arrive at once. */
  listen(): void {
    this.#connection.listen(this);
  }

  /** There is no model until the room has sent its state. */
  get model(): RoomModel | undefined {
    const lobby = this.#lobby;
    const now = performance.now();
    const startsAt = this.#startsAtMilliseconds;
    const emotes = [...this.#emotes].filter(([, { untilMilliseconds }]) => untilMilliseconds > now);
    return (
      lobby && {
        lobby,
        memberId: this.#connection.memberId,
        name: this.#name,
        link: lobby.link ?? this.#host.platform.rooms.linkTo(lobby.code),
        startsInSeconds: startsAt && Math.max(0, Math.ceil((startsAt - now) / 1000)),
        emotes: new Map(emotes.map(([member, { emote }]) => [member, emote])),
        isReconnecting: this.#isReconnecting,
        figures: this.#race?.prediction.figures,
        send: (command) => this.send(command),
        rename: (name) => this.#rename(name),
        leave: () => this.leave(),
      }
    );
  }

  send(command: Command): void {
    this.#connection.send(command);
  }

  /** Call this when the player has picked another name, kart, driver or voice. */
  sendProfile(): void {
    this.send({ type: 'profile', profile: this.#host.choices.memberProfile(this.#name) });
  }

  #rename(text: string): void {
    const { data: name } = playerNameSchema.safeParse(text);
    if (name === undefined) return;
    this.#name = name;
    this.#host.platform.store.change((profile) => Object.assign(profile, { name }));
    this.sendProfile();
  }

  /** Tells the room that the race has loaded and its intro is over. */
  arriveOnGrid(): void {
    if (!this.#race || this.#race.isOnGrid) return;
    this.#race.isOnGrid = true;
    this.send({ type: 'onGrid' });
  }

  /**
   * Call this when the page is hidden. It then gets no frames, and the server would go on repeating
   * its last input.
   */
  onPageHidden(): void {
    this.#race?.prediction.handOverToBot();
  }

  leave(): void {
    this.#end(undefined);
    this.#connection.leave();
  }

  #end(why: Parameters<RoomClientHost['onLeft']>[0]): void {
    if (this.#hasLeft) return;
    this.#hasLeft = true;
    // A seat that may still be there is kept, for another try.
    if (!why?.code) this.#host.platform.rooms.rememberSeat(undefined);
    this.#host.onLeft(why);
  }

  onLobby(state: LobbyState): void {
    const { startsInSeconds, phase } = state;
    log.online.debug('lobby', { phase, members: state.members.length });
    this.#lobby = state;
    this.#startsAtMilliseconds =
      startsInSeconds === null ? undefined : performance.now() + startsInSeconds * 1000;
    const prediction = this.#race?.prediction;
    if (this.#hasLeft || phase === 'racing') return;
    this.#prefetch(state);
    if (!this.#awaited && (!prediction || prediction.isOver)) return;
    // The race ended while the connection was down, or before its track had been loaded.
    this.#awaited = undefined;
    prediction?.abandon();
    this.#host.onLobby();
  }

  /** Fetches the tracks that may be next, so that the others seldom have to wait on the grid. */
  #prefetch({ settings, cup, members }: LobbyState): void {
    const { platform, tracks } = this.#host;
    const { cups, tracks: known } = platform.content;
    const rounds = cups.find(({ id }) => id === settings.cup)?.tracks ?? [];
    const likely =
      settings.series === 'cup'
        ? [rounds[(cup?.racesDone ?? 0) % rounds.length]]
        : members.map(({ vote }) => vote);
    for (const track of known) {
      if (!likely.includes(track.id) || this.#prefetched.has(track.id)) continue;
      this.#prefetched.add(track.id);
      if (!tracks.isLoaded(track)) tracks.load(track);
    }
  }

  onRace(start: RaceStart): void {
    const { number, plan } = start;
    if (this.#hasLeft || [this.#race?.number, this.#awaited?.number].includes(number)) return;
    this.#prefetched.clear();
    [this.#race, this.#awaited] = [undefined, undefined];
    if (this.#host.tracks.isLoaded(plan.track)) this.#enterRace(start);
    else this.#loadRace(start);
  }

  #loadRace(start: RaceStart): void {
    const awaited = { number: start.number, isUnderWay: false };
    // The others must not wait for someone who is not coming. A bot drives this player's kart.
    const stopWaiting = (): void => this.send({ type: 'onGrid' });
    this.#awaited = awaited;
    this.#host.onLoading({
      track: start.plan.track,
      onLoaded: () => {
        this.#awaited = undefined;
        this.#enterRace(awaited.isUnderWay ? { ...start, startsInSeconds: 0 } : start);
      },
      onFailed: stopWaiting,
      onCancelled: () => {
        this.#awaited = undefined;
        stopWaiting();
        this.#host.onLobby();
      },
    });
  }

  /** If the race is under way, the prediction finds that it has missed ticks, and asks for a snapshot. */
  #enterRace({ number, plan, kart: seat, startsInSeconds, cup }: RaceStart): void {
    const kart = seat ?? undefined;
    const track = this.#host.tracks.build(plan.track);
    const prediction = new Prediction(startRace(plan, track), track, kart, {
      sendRaceBytes: (bytes) => this.#connection.sendRaceBytes(bytes),
      askForSnapshot: () => this.send({ type: 'resync' }),
    });
    this.#race = { number, prediction, isOnGrid: false };
    const hasIntro = startsInSeconds > 0 && kart !== undefined;
    const entrants = (): RaceEntrants | undefined =>
      this.#lobby?.entrants?.race === number ? this.#lobby.entrants : undefined;
    this.#host.onRaceStart({ plan, live: prediction, kart, cup, hasIntro, entrants });
  }

  onSnapshot(snapshot: Snapshot): void {
    log.online.info('a snapshot has come');
    this.#race?.prediction.restore(snapshot);
  }

  onRaceBytes(bytes: Uint8Array): void {
    if (this.#awaited) this.#awaited.isUnderWay = true;
    this.#race?.prediction.receive(bytes);
  }

  onEmote(member: string, emote: Emote): void {
    this.#emotes.set(member, { emote, untilMilliseconds: performance.now() + EMOTE_MILLISECONDS });
  }

  onReconnecting(isReconnecting: boolean): void {
    log.online.info(isReconnecting ? 'reconnecting' : 'reconnected');
    this.#isReconnecting = isReconnecting;
    // An `onGrid` that was sent as the connection broke may not have arrived, so it is sent again.
    if (this.#race && !isReconnecting) this.#race.isOnGrid = false;
  }

  onClosed(reason: ClosingReason, message: string): void {
    log.online.info('closed:', reason);
    this.#end({ message, code: MAY_TRY_AGAIN.includes(reason) ? this.#connection.code : '' });
  }
}
