import { createStickDriver } from '../../bench/people.ts';
import { readContent } from '../../src/cli/content.ts';
import { racerOf, startRace } from '../../src/game/content/index.ts';
import { PLAYER_KEY_HEADER } from '../../src/game/net/index.ts';
import { packInput, stepTick } from '../../src/game/race/index.ts';
import { Recorder } from '../../src/game/replay/index.ts';
import { buildTrack, parseTrack } from '../../src/game/track/index.ts';

export const builtIn = readContent();

/** One lap of 200 m, so that a run is quick to drive. */
export const RING = parseTrack(
  JSON.stringify({
    format: 'whirlkart-track',
    version: 1,
    id: 'ring',
    name: 'Ring',
    theme: 'space',
    laps: 1,
    points: [0, 1, 2, 3, 4, 5].map((step) => ({
      position: [32 * Math.cos((step * Math.PI) / 3), 0, 32 * Math.sin((step * Math.PI) / 3)],
    })),
    features: [{ kind: 'boxes', atMetres: 30 }],
  }),
);

export const content = { ...builtIn, tracks: [RING] };

/**
 * A race with a person in the first kart. `hand` seeds their thumb, and `alter` may change each
 * tick before it is run.
 */
export function driveRace({ hand = 1, alter = (tick, _race) => tick, meshes, ...change } = {}) {
  const plan = {
    track: RING,
    racers: [racerOf(content, '', '')],
    mode: change.racers?.length > 1 || change.items?.length > 0 ? 'race' : 'trial',
    options: { laps: 1 },
    skill: 'normal',
    items: [],
    seed: 1,
    drift: true,
    speedClass: 'normal',
    mirror: false,
    ...change,
  };
  const track = buildTrack(plan.track, meshes);
  const race = startRace(plan, track);
  const recorder = new Recorder(plan, race);
  const person = createStickDriver(track, hand);
  while (race.phase !== 'finished' && race.tick < 20_000) {
    const inputs = race.karts.map((kart) => packInput(kart.index === 0 ? person(kart) : undefined));
    const tick = alter({ inputs }, race);
    recorder.note(tick);
    stepTick(race, tick, track);
  }
  return { replay: recorder.finish(), race, track };
}

/** A copy of a replay, changed. */
export function tamper(replay, change) {
  const copy = structuredClone(replay);
  change(copy);
  return copy;
}

const keyHeader = (key) => key && { [PLAYER_KEY_HEADER]: key };

/** The records routes of a server, as a client uses them. */
export function recordsAt(url, id = RING.id) {
  return {
    async submit(body, name, key) {
      const response = await fetch(`${url}api/records/${id}?${new URLSearchParams({ name })}`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/octet-stream', ...keyHeader(key) },
        body,
      });
      return { status: response.status, ...(await response.json()) };
    },
    async board(query, track = id) {
      const response = await fetch(`${url}api/records/${track}${query}`);
      return { status: response.status, ...(await response.json()) };
    },
    /** Any request, as the player who has this key. A `body` is sent as JSON. */
    async ask(key, method, path, body) {
      const headers = { 'Content-Type': 'application/json', ...keyHeader(key) };
      const response = await fetch(url + path, {
        method,
        headers,
        body: body && JSON.stringify(body),
      });
      return { status: response.status, ...(await response.json().catch(() => ({}))) };
    },
    async names(track = id) {
      const { records } = await (await fetch(`${url}api/records/${track}`)).json();
      return records?.map(({ name }) => name);
    },
    async replay(replayId) {
      const response = await fetch(`${url}api/replays/${replayId}`);
      return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
    },
  };
}
