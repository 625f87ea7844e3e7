// A whole mode in one file. Nothing else in the project knows of it.
import { expect, test } from 'vitest';
import { distanceSquared, nextRandom } from '../../src/base/math/index.ts';
import { drawRivals, planRace, startRace, USUAL_RULES } from '../../src/game/content/index.ts';
import { registerMode } from '../../src/game/modes/index.ts';
import {
  cloneRace,
  copyRace,
  createRaceInMode,
  hashRace,
  runBots,
  standingsOf,
  stepRace,
  stepTick,
} from '../../src/game/race/index.ts';
import {
  decodeReplay,
  encodeReplay,
  PosePlayer,
  Recorder,
  verifyReplay,
} from '../../src/game/replay/index.ts';
import { addScore, finishKart, rankKarts } from '../../src/game/simulation/index.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { zonesOfKind } from '../../src/game/world/index.ts';
import {
  content,
  hasResults,
  joinRoom,
  openGame,
  openRoom,
  runUntil,
} from '../support/headless.ts';
import { floor, meshTrack } from '../support/scenes.ts';

/** The first kart to open three boxes wins. The first box of the race is worth one or two. */
const boxHunt = {
  id: 'box-hunt',
  version: 1,
  name: 'Box hunt',
  description: 'Open the boxes first',
  options: { boxes: { label: 'Boxes', least: 1, most: 20, mostOffered: 9, usual: () => 3 } },
  hasRivals: true,
  hasItems: true,
  scoreLabel: 'Opened',
  create: (_race, _track, random) => ({ random, opened: [] }),
  afterTick(race) {
    const { random, opened } = race.modeState;
    for (const { type, kart, box } of race.events) {
      if (type !== 'box') continue;
      addScore(race, race.karts[kart], opened.length === 0 && nextRandom(random) < 0.5 ? 2 : 1);
      opened.push(box);
    }
    rankKarts(race, (first, second) => first.progress.score > second.progress.score);
    if (race.karts.some(({ progress }) => progress.score >= race.rules.options.boxes))
      for (const kart of race.karts) finishKart(race, kart);
  },
  botGoal(race, kart, { world, course }) {
    if (course) return 'course';
    const awayFrom = ({ position }) => distanceSquared(position, kart.position);
    const boxes = zonesOfKind(world, 'box').filter(
      ({ number }) => number !== race.modeState.opened.at(-1),
    );
    return boxes.sort((first, second) => awayFrom(first) - awayFrom(second))[0].position;
  },
  statusOf: ({ rules }, { progress }) => ({
    counter: { id: 'boxes', label: 'Boxes', value: progress.score, outOf: rules.options.boxes },
  }),
  longestSeconds: () => 120,
  hashedValues: ({ rules, modeState }) => [
    rules.options.boxes,
    modeState.random.state,
    ...modeState.opened,
  ],
};
registerMode(boxHunt);

const scoresOf = (race) => race.karts.map(({ progress }) => progress.score);
const confirmedOf = (tab) => tab.display.model.confirmed;

/** A replay of what a tab has raced, through a file. */
function replayOf({ reported }) {
  const {
    race: { plan, live },
    ticks,
  } = reported.at(-1);
  const race = startRace(plan, live.track);
  const recorder = new Recorder(plan, race);
  for (const tick of ticks) {
    recorder.note(tick);
    stepTick(race, tick, live.track);
  }
  return decodeReplay(encodeReplay(recorder.finish()));
}

function expectReplayToAgree(tab) {
  const replay = replayOf(tab);
  const track = buildTrack(replay.plan.track);
  expect(verifyReplay(replay, track)).toEqual({ valid: true, hash: hashRace(confirmedOf(tab)) });
  const player = new PosePlayer(replay, track);
  player.show(replay.ticks);
  expect(standingsOf(player.race, track)).toEqual(standingsOf(confirmedOf(tab), track));
  player.show(0);
  expect(Math.max(...scoresOf(player.race))).toBe(0);
}

test('it is chosen in the menu, raced solo with standings on the HUD, and replayed', () => {
  const tab = openGame();
  tab.act('goTo', 'home');
  expect(tab.html()).toContain('Open the boxes first');
  tab.act('goTo', 'box-hunt');
  expect(tab.text('pick-boxes')).toContain('Usual (3)');
  expect(tab.text('pick-laps')).toBeUndefined();
  tab.act('choose', { bots: 2 });
  tab.act('start');
  expect([tab.text('boxes'), tab.text('lap')]).toEqual(['0 /3', undefined]);

  runUntil([tab], () => tab.display.model.player.progress.score === 1);
  const { race, player } = tab.display.model;
  expect(tab.text('boxes')).toBe('1 /3');
  expect(tab.text('place')).toMatch(new RegExp(`^${player.progress.place} `));
  const neighbour = race.karts.find(
    ({ progress }) => Math.abs(progress.place - player.progress.place) === 1,
  );
  expect(tab.text('neighbours')).toContain(`${neighbour.name} ${neighbour.progress.score}`);

  runUntil([tab], () => hasResults(tab));
  const [winner] = standingsOf(race, tab.display.model.track);
  expect(winner.score).toBe(3);
  expect(tab.html()).toMatch(/<th>Opened<\/th>.*?<td>3<\/td>/);
  expectReplayToAgree(tab);
});

test('the address sets its option', () => {
  expect(openGame('track=ring&mode=box-hunt&boxes=7').text('boxes')).toBe('0 /7');
  expect(() => openGame('track=ring&mode=box-hunt&boxes=21')).toThrow('from 1 to 20');
});

test('it runs in a room, for one who drives and one who comes late, and is replayed', async () => {
  const room = openRoom();
  const host = await joinRoom(room, 'Host');
  host.display.room.send({
    type: 'settings',
    change: { mode: 'box-hunt', options: { boxes: 4 }, bots: 2 },
  });
  host.display.room.send({ type: 'start' });
  runUntil(
    [host],
    () => host.display.name === 'race' && Math.max(...scoresOf(confirmedOf(host))) > 0,
    room,
  );
  expect(host.text('boxes')).toMatch(/^\d \/4$/);

  const late = await joinRoom(room, 'Late');
  runUntil([host, late], () => hasResults(host) && hasResults(late) && !room.lobby.isRacing, room);
  expect(hashRace(confirmedOf(late))).toBe(hashRace(confirmedOf(host)));
  expect([host, late].map(({ display }) => display.model.room.figures.desyncs)).toEqual([0, 0]);
  expect(host.display.model.room.lobby.results.map(({ score }) => score)).toEqual(
    scoresOf(confirmedOf(host)).sort((first, second) => second - first),
  );
  expectReplayToAgree(host);
});

test('bots play it on a mesh, which has no course', () => {
  const zones = [
    [30, 40],
    [-50, 10],
    [0, -60],
  ].map(([x, z]) => ({ kind: 'box', position: { x, y: 0, z } }));
  const arena = meshTrack(floor(200), {}, { zones });
  const race = createRaceInMode(
    arena,
    { mode: 'box-hunt', options: { boxes: 5 } },
    { entrants: [{}, {}], items: content.items },
  );
  expect(runBots(race, arena).phase).toBe('finished');
  expect(Math.max(...scoresOf(race))).toBe(5);
});

test('its state is rolled back with the race, and its chance leaves the items’ alone', () => {
  const [definition] = content.tracks;
  const track = buildTrack(definition);
  const start = (mode) =>
    startRace(
      planRace(
        content,
        { ...USUAL_RULES, mode, options: { laps: 9 } },
        { track: definition, racers: drawRivals(content, 2, 1), seed: 5 },
      ),
      track,
    );
  const [race, lapRace] = [start('box-hunt'), start('race')];
  const saved = cloneRace(race);
  while (race.modeState.opened.length < 2)
    for (const each of [race, lapRace]) stepRace(each, [], track);
  expect(race.modeState.random).not.toEqual(saved.modeState.random);
  expect(race.random).toEqual(lapRace.random);

  const [ahead, hash] = [cloneRace(race), hashRace(race)];
  expect(copyRace(race, saved)).toEqual(saved);
  while (race.tick < ahead.tick) stepRace(race, [], track);
  expect([hashRace(race), saved.modeState.opened]).toEqual([hash, []]);
});
