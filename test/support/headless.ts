// The game's screens with no browser: a stand-in platform, and a room that runs in virtual time.
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { createRandom, nextRandom } from '../../src/base/math/index.ts';
import { PlayerInput, USUAL_KEYS } from '../../src/client/input/index.ts';
import { Keyboard } from '../../src/client/input/keyboard.ts';
import { KEYBOARD_HALVES } from '../../src/client/input/settings.ts';
import { MeshLoader } from '../../src/client/meshes/index.ts';
import { ProfileStore } from '../../src/client/profile/index.ts';
import { Game, readAddress } from '../../src/client/screens/index.ts';
import { Interface } from '../../src/client/ui/index.ts';
import { applyTranslations } from '../../src/client/ui/words.ts';
import { commandSchema } from '../../src/game/net/index.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { CutscenePlayer } from '../../src/kit/cutscene/index.ts';
import { Lobby } from '../../src/server/rooms/lobby.ts';
import { builtIn, RING } from './replays.ts';

const english = import.meta.glob('../../content/translations/en/*.json', {
  eager: true,
  import: 'default',
});
applyTranslations(
  'en',
  Object.fromEntries(
    Object.entries(english).map(([path, words]) => [/(\w+)\.json$/.exec(path)[1], words]),
  ),
);
// The split screen's layout reads the window's size.
Object.assign(globalThis, { innerWidth: 1280, innerHeight: 720 });

const SECOND_RING = { ...RING, id: 'ring-2', name: 'Second Ring' };

/** Two tracks of 200 m and a cup of both, so that a race takes only a few hundred ticks. */
export const content = {
  ...builtIn,
  tracks: [RING, SECOND_RING],
  cups: [{ id: 'breeze', name: 'Ring Cup', tracks: [RING.id, SECOND_RING.id] }],
};

const nothing = () => {};
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

/** The server's own lobby, joined by function calls in place of sockets. */
export function openRoom(served = content, meshes = undefined) {
  const random = createRandom(1);
  const lobby = new Lobby({
    code: 'CDFGH',
    link: null,
    isPublic: false,
    content: served,
    meshes,
    tracks: { isReady: true, get: (track) => buildTrack(track, meshes) },
    drawBelow: (limit) => Math.floor(nextRandom(random) * limit),
  });
  const connect = async (_wayIn, profile, player) => {
    const member = lobby.admit({ profile, player, isQuickMatch: false });
    const listen = (listener) =>
      lobby.connect(member, {
        notify(sent) {
          const { state, start, snapshot } = overTheWire(sent);
          if (state) listener.onLobby(state);
          if (start) listener.onRace(start);
          if (snapshot) listener.onSnapshot(snapshot);
        },
        sendRaceBytes: (bytes) => listener.onRaceBytes(bytes),
        holdRaceBytes: (bytes) => listener.onRaceBytes(bytes),
        close: (reason) => listener.onClosed(reason, reason),
      });
    return {
      code: 'CDFGH',
      memberId: member.id,
      token: member.token,
      profile: member.profile,
      listen,
      send: (command) => lobby.handleCommand(member, commandSchema.parse(overTheWire(command))),
      sendRaceBytes: (bytes) => lobby.receiveRaceBytes(member, bytes),
      leave: () => lobby.leave(member),
    };
  };
  return { lobby, connect };
}

function fakeControls(store) {
  const inputFrom = (...devices) => new PlayerInput(devices, () => store.profile.controls);
  const keyboard = new Keyboard(USUAL_KEYS);
  const halves = [new Keyboard(KEYBOARD_HALVES.left), new Keyboard(KEYBOARD_HALVES.right)];
  return {
    keyboard,
    halves,
    pads: [],
    padsToSetUp: new Set(),
    solo: inputFrom(keyboard),
    inputFrom,
    configure: nothing,
  };
}

/** The game, opened at an address such as `track=ring`. `room` is one from `openRoom`. */
export function openGame(query = '', { room, served = content, stored = new Map() } = {}) {
  const store = new ProfileStore(() => ({
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  }));
  const reported = [];
  const tab = { store, reported, display: undefined, isDrivenByBot: true };
  const platform = {
    content: served,
    meshes: new MeshLoader(new URL('http://127.0.0.1/')),
    store,
    settings: {
      get settings() {
        return { ...store.profile.settings, reducedMotion: true, isMetric: false };
      },
      change: (change) => store.change(({ settings }) => Object.assign(settings, change)),
      apply: nothing,
    },
    controls: fakeControls(store),
    audio: {
      voices: [],
      captions: [],
      enter: nothing,
      frame: nothing,
      play: nothing,
      say: nothing,
    },
    renderer: { aspect: 16 / 9, load: nothing, draw: nothing },
    pictures: { find: nothing, makeAsked: nothing, setPaused: nothing },
    scenes: { cutscenes: [], player: new CutscenePlayer(), isEnabled: () => false },
    reporter: {
      analytics: {},
      enter: (race, facts) => facts && reported.push({ race, facts, ticks: [] }),
      beforeTick: (race, tick) => {
        const last = reported.at(-1);
        if (race === last?.race.live.confirmed)
          last.ticks.push({ ...tick, inputs: [...tick.inputs] });
      },
      onFrame: nothing,
      onStep: nothing,
    },
    rooms: {
      list: async () => [],
      connect: room?.connect,
      rememberSeat: nothing,
      linkTo: (code) => `https://kart.example/?room=${code}`,
    },
    spotlight: { show: nothing, hide: nothing },
    show: (display) => Object.assign(tab, { display }),
  };
  const game = new Game(platform, readAddress(`?seed=1&${query}&tutorial=off`, served, []));
  const advance = game.presenter.advance.bind(game.presenter);
  game.presenter.advance = (seconds, inputs) => advance(seconds, tab.isDrivenByBot ? [] : inputs);
  game.screen.frame(0);
  return Object.assign(tab, {
    game,
    keyboard: platform.controls.keyboard,
    frame: (seconds = 1 / 60) => game.screen.frame(seconds),
    /** Calls an action of the current screen, as a button does. */
    act(name, ...values) {
      game.screen.actions[name](...values);
      tab.frame(0);
    },
    html: () => renderToString(h(Interface, tab.display)),
    /** The words in the element with this test id, or nothing if there is no such element. */
    text(testId) {
      const element = new RegExp(`<(\\w+)[^>]*data-testid="${testId}"[^>]*>(.*?)</\\1>`, 's');
      return element
        .exec(tab.html())?.[2]
        .replace(/<[^>]+>/g, ' ')
        .replace(/\s+/g, ' ')
        .trim();
    },
  });
}

/** Runs tabs, and their room if they have one, tick by tick until `isDone` holds. */
export function runUntil(tabs, isDone, room) {
  for (let tick = 0; !isDone(); tick++) {
    if (tick > 20_000) throw new Error('it never happened');
    room?.lobby.tick();
    for (const tab of tabs) tab.frame();
  }
}

/** Has a tab join a room under a name, as its form does. */
export async function joinRoom(room, name, options) {
  const tab = openGame(options?.query, { room, ...options });
  tab.act('goOnline');
  tab.display.form.type({ name });
  tab.display.form.enter({ by: 'making' });
  await new Promise((resolve) => setTimeout(resolve));
  tab.frame(0);
  return tab;
}

export const hasResults = (tab) => tab.display.name === 'race' && tab.display.model.isOver;
