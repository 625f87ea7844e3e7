// Full rooms of players on real sockets. They run no race of their own, or one process could not
// hold so many: each plays back what a bot did from the same place on the grid, with a shaky thumb.

import { createRoom, joinRoom } from '../../src/client/online/index.ts';
import { type Content, drawRivals, startRace, USUAL_RULES } from '../../src/game/content/index.ts';
import { encodeInputs, type RoomConnection, TICKS_PER_MESSAGE } from '../../src/game/net/index.ts';
import { decodeReport } from '../../src/game/net/wire.ts';
import { MAX_KARTS, packInput, stepRace, TICKS_PER_SECOND } from '../../src/game/race/index.ts';
import { buildTrack, type TrackDefinition } from '../../src/game/track/index.ts';
import { DEAF, PROFILE } from './listener.ts';

const LAPS = 9;
const TAPE_TICKS = 40 * TICKS_PER_SECOND;
const LEAD_TICKS = 8;
const SHAKE = 0.05;

/** For each kart, its packed inputs. */
function recordTapes(content: Content, definition: TrackDefinition): number[][] {
  const track = buildTrack(definition);
  const racers = drawRivals(content, MAX_KARTS, 1);
  const { items } = content;
  const race = startRace(
    { track: definition, racers, ...USUAL_RULES, options: { laps: LAPS }, items, seed: 1 },
    track,
  );
  const tapes = racers.map((): number[] => []);
  while (race.tick < TAPE_TICKS) {
    stepRace(race, [], track);
    for (const { index, input } of race.karts)
      tapes[index].push(packInput({ ...input, steer: input.steer + SHAKE * Math.sin(race.tick) }));
  }
  return tapes;
}

export class Crowd {
  readonly counts = { messagesUp: 0, messagesDown: 0, disconnections: 0 };
  readonly #url: string;
  readonly #tracks: readonly { id: string; tapes: number[][] }[];
  readonly #players: RoomConnection[] = [];

  constructor(url: string, content: Content) {
    this.#url = url;
    this.#tracks = content.tracks.map((track) => ({
      id: track.id,
      tapes: recordTapes(content, track),
    }));
  }

  get size(): number {
    return this.#players.length;
  }

  /** Rooms take the tracks in turn. Returns once the race is running. */
  async addRoom(): Promise<void> {
    const { id, tapes } = this.#tracks[(this.size / MAX_KARTS) % this.#tracks.length];
    const host = await createRoom(this.#url, PROFILE, { isPublic: false });
    const guests = await Promise.all(
      Array.from({ length: MAX_KARTS - 1 }, () => joinRoom(this.#url, host.code, PROFILE)),
    );
    const players = [host, ...guests];
    this.#players.push(...players);
    const running = players.map((player) => this.#play(player, tapes));
    host.send({ type: 'settings', change: { options: { laps: LAPS } } });
    host.send({ type: 'vote', track: id });
    await Promise.all(running);
  }

  leave(): void {
    for (const player of this.#players) player.leave();
  }

  /** Each message of ticks is answered with one of inputs, which keeps a real client's rate. */
  #play(player: RoomConnection, tapes: number[][]): Promise<void> {
    const { counts } = this;
    let tape: number[] = [];
    let tick = LEAD_TICKS;
    let hasSaidReady = false;
    return new Promise((resolve) =>
      player.listen({
        ...DEAF,
        onLobby: ({ members }) => {
          if (hasSaidReady || members.length < MAX_KARTS) return;
          hasSaidReady = true;
          player.send({ type: 'ready', isReady: true });
        },
        onRace: ({ kart }) => {
          tape = tapes[kart ?? 0];
          player.send({ type: 'onGrid' });
        },
        onRaceBytes: (bytes) => {
          counts.messagesDown++;
          if (decodeReport(bytes)) return;
          if (tick === LEAD_TICKS) resolve();
          const at = tick % TAPE_TICKS;
          player.sendRaceBytes(encodeInputs(tick, tape.slice(at, at + TICKS_PER_MESSAGE)));
          tick += TICKS_PER_MESSAGE;
          counts.messagesUp++;
        },
        onReconnecting: (isReconnecting) => {
          if (isReconnecting) counts.disconnections++;
        },
        onClosed: () => {
          counts.disconnections++;
        },
      }),
    );
  }
}
