import { describe, expect, test } from 'vitest';
import {
  builtInTrack,
  content,
  GAS,
  oval,
  scene,
  sectionMetres,
} from '../../../test/support/scenes.ts';
import { SOUND_STEMS } from '../../assets/synth/index.ts';
import { vector } from '../../base/math/index.ts';
import { builtInBank } from '../../cli/content.ts';
import { findScene, racerOf, stemsIn } from '../../game/content/index.ts';
import { createRace, stepRace } from '../../game/race/index.ts';
import { SOUND_EVENTS } from '../../kit/ta/index.ts';
import { BankPlayer } from './bank-player.ts';
import { loopsOf } from './kart-loops.ts';
import { chooseMp3s } from './music.ts';
import { RaceAudio } from './race-audio.ts';
import { RaceCues } from './race-cues.ts';
import { resolveSounds } from './scene-sounds.ts';
import { spatialise } from './spatial.ts';
import { SpeechLimiter } from './speech-limiter.ts';

const { items } = content;
const { bank } = builtInBank();
const label = (cue) => cue.name ?? cue.event ?? `${cue.item.id} ${cue.key} ${cue.pulse}`;

test('every driver, item, event and entry of the mix has its place in the built-in bank', () => {
  for (const { id } of content.drivers) {
    const { by, category } = bank.categoryOf(bank.unit(id));
    expect([by, Object.keys(category.events)]).toEqual(['name', SOUND_EVENTS]);
  }
  for (const { id, effect } of items) {
    expect(Object.keys(bank.weapon(id).sounds)).toEqual(
      'hit' in effect ? ['soundstart', 'soundhit', 'soundwater'] : ['soundstart'],
    );
  }
  expect(content.voices.map(({ id }) => id).sort()).toEqual([...SOUND_EVENTS].sort());
  expect(
    content.sounds.filter(
      ({ id }) => !(bank.interfaceSound(id) ?? bank.weapon(id) ?? bank.category(id)),
    ),
  ).toEqual([]);
});

test('the bank names every synthesised sound, and no other', () => {
  expect(stemsIn(bank.data).sort()).toEqual(SOUND_STEMS.toSorted());
});

test("every sound of every scene is found, with the track's own music and the drivers' captions", () => {
  const player = new BankPlayer({ data: bank.data, files: [] }, content, undefined);
  const racer = racerOf(content, content.karts[0].id, 'bramble');
  const voices = {
    scene: { track: { id: 'mine', look: { theme: 'snow' } }, racers: [racer] },
    speakers: [{ name: 'Bramble', category: bank.category('bramble') }],
    cast: { player: 0, first: 0, second: 0, third: 0 },
    volumes: { music: 1, effects: 1, voices: 0.5 },
  };
  const sounds = ({ clips, ambience }) => [...clips, ...ambience].map(({ sound }) => sound);
  for (const scene of content.cutscenes) {
    const stems = sounds(resolveSounds(scene, player, voices));
    expect(stems.filter((stem) => SOUND_STEMS.includes(stem))).toHaveLength(sounds(scene).length);
  }
  const intro = resolveSounds(findScene(content.cutscenes, 'intro', 'mine'), player, voices);
  expect(sounds(intro)).toEqual(['intro-snow', 'engine-racer', 'bramble-select1', 'ambience-snow']);
  expect(intro.clips[2].gainDecibels).toBeCloseTo(-12, 0);
  expect(intro.subtitles).toMatchObject([{ speaker: 'Bramble', text: 'Bramble is up' }]);
});

test('a whole race asks only for sections that the bank has, and speaks from start to finish', () => {
  const track = builtInTrack('frost-flume');
  const race = createRace(track, { entrants: Array(8).fill({}), items, laps: 3, seed: 3 });
  const cues = new RaceCues(race, track, 0);
  const [sections, said] = [new Set(), new Set()];
  while (race.phase !== 'finished') {
    for (const cue of cues.take(stepRace(race, [], track))) {
      if (cue.kind !== 'weapon') (cue.kind === 'voice' ? said : sections).add(label(cue));
    }
    for (const { name } of loopsOf(race, race.karts[0], 'tub')) sections.add(name);
  }
  expect([...sections].filter((name) => !bank.interfaceSound(name))).toEqual([]);
  expect([...sections]).toEqual(
    expect.arrayContaining([
      'COUNTDOWN',
      'GO',
      'ROTOR',
      'TYRES_SKID',
      'ITEMREADY',
      'LAP',
      'FINALLAP',
      'Victory Condition',
    ]),
  );
  expect([...said].filter((event) => event.startsWith('count'))).toEqual([
    'count3',
    'count2',
    'count1',
    'count0',
  ]);
  expect([...said]).toEqual(
    expect.arrayContaining([
      'underattack',
      'capture',
      'ok',
      'load',
      'unload',
      'activate',
      'build',
      'unitcomplete',
      'arrived',
    ]),
  );
});

test.each([
  ['Duckling Ford', 24, 'soundwater'],
  ['Home Straight', 40, 'soundhit'],
])(
  'one press of a burst item fires three times, and a hit at %s has its sound',
  (section, metres, key) => {
    const track = builtInTrack('clover-hills');
    const { race, place } = scene(track, { entrants: [{}, {}], items });
    const [shooter, target] = race.karts;
    place(sectionMetres(track, section) + metres - 9, 0, shooter);
    place(sectionMetres(track, section) + metres, 0, target);
    Object.assign(shooter.gear, {
      item: items.findIndex(({ id }) => id === 'popcorn'),
      usesLeft: 3,
    });
    const cues = new RaceCues(race, track, 0);
    const heard = [];
    for (let tick = 0; tick < 40; tick++) {
      const taken = cues.take(stepRace(race, [{ item: tick === 2 }, {}], track));
      heard.push(...taken.filter(({ kind }) => kind === 'weapon').map((cue) => [label(cue), tick]));
    }
    expect(heard.filter(([name]) => name.includes('start'))).toEqual([
      ['popcorn soundstart 0', 3],
      ['popcorn soundstart 1', 12],
      ['popcorn soundstart 2', 21],
    ]);
    expect(heard.filter(([name]) => !name.includes('start')).map(([name]) => name)).toEqual([
      `popcorn ${key} 0`,
    ]);
    expect(shooter.gear.item).toBe(-1);
  },
);

test('the engine climbs with speed, and a frozen one is silent', () => {
  const track = oval();
  const { race } = scene(track);
  const [kart] = race.karts;
  const engine = () => loopsOf(race, kart, 'racer').find(({ name }) => name === 'ENGINE_RACER');
  const idle = engine().rate;
  for (let tick = 0; tick < 200; tick++) stepRace(race, [GAS], track);
  expect(engine().rate).toBeGreaterThan(idle * 2.2);
  kart.frozenTicks = 10;
  expect(engine()).toBeUndefined();
});

describe('the sound of a move', () => {
  const give = ({ gear }, id) =>
    Object.assign(gear, { item: items.findIndex((item) => item.id === id), usesLeft: 1 });

  /** The first kart is this far behind the second. It lists each section that is played or held. */
  function listen(gapMetres, listeners = { player: 0 }) {
    const track = oval();
    const made = scene(track, { entrants: [{}, {}], items });
    const { race, run, place, launch } = made;
    for (const kart of race.karts) {
      place(10 + kart.index * gapMetres, 0, kart);
      launch(25, kart);
    }
    run(1, GAS);
    const heard = [];
    const note = (name, { rate } = {}) => heard.push({ name, rate, tick: race.tick });
    const section = (name) => bank.interfaceSound(name) && name;
    const player = {
      bank,
      section,
      variant() {},
      play: note,
      hold: (_, ...sound) => note(...sound),
    };
    const racers = race.karts.map(() => ({ kart: content.karts[0] }));
    const audio = new RaceAudio({ race, track, racers, ...listeners }, [], player, { say() {} });
    const camera = { position: vector(), target: vector(0, 0, 1), up: vector(0, 1, 0) };
    const play = (ticks, input) =>
      run(ticks, input, () => audio.frame({ poses: race.karts, camera, events: race.events }));
    return { ...made, play, all: (wanted) => heard.filter(({ name }) => name === wanted) };
  }

  test('a trick sounds at the press and at the landing', () => {
    const { kart, play, all } = listen(60);
    kart.position.y += 3;
    play(60, (tick) => ({ throttle: 1, drift: tick === 2 }));
    expect(all('TRICKBOOST')[0].tick - all('TRICK')[0].tick).toBeGreaterThan(20);
    expect(all('NITRO')).toEqual([]);
  });

  test('a slipstream rises until its boost', () => {
    const { play, all } = listen(10);
    play(100, GAS);
    const rates = all('SLIPSTREAM').map(({ rate }) => rate);
    expect(rates).toEqual(rates.toSorted());
    expect(rates.at(-1) / rates[0]).toBeGreaterThan(2);
    expect(all('SLIPSTREAMBOOST')).toMatchObject([{ tick: all('SLIPSTREAM').at(-1).tick + 1 }]);
  });

  test('a trap is heard as it is put out, thrown and lands', () => {
    const { kart, play, all } = listen(90);
    give(kart, 'jam');
    play(70, (tick) => [{ item: tick < 5, throttle: tick === 5 ? -1 : 1 }, GAS]);
    const [out, thrown, landed] = ['TRAIL', 'TRAPTHROW', 'TRAPLAND'].map(all);
    expect([out.length, thrown.length, landed.length]).toEqual([1, 1, 1]);
    expect(landed[0].tick - thrown[0].tick).toBeGreaterThan(30);
  });

  test.each([
    ['its target', { player: 1 }, true],
    ['a split screen that its target shares', { player: 0, otherPlayers: [1] }, true],
    ['the kart that fired it', { player: 0 }, false],
  ])('a seeker beeps ever faster until it is blocked, or not at all: %s', (_, who, isWarned) => {
    const { race, play, all } = listen(60, who);
    give(race.karts[0], 'paper-wasp');
    give(race.karts[1], 'jam');
    play(260, (tick) => [
      { throttle: 1, item: tick === 0 },
      { throttle: 1, item: true },
    ]);
    const ticks = all('SEEKERWARNING').map(({ tick }) => tick);
    expect(ticks.length > 0).toBe(isWarned);
    if (!isWarned) return;
    const gaps = ticks.slice(1).map((tick, index) => tick - ticks[index]);
    expect(gaps).toEqual(gaps.toSorted((first, second) => second - first));
    expect(gaps[0] / gaps.at(-1)).toBeGreaterThan(2.5);
    expect(all('BLOCK')[0].tick - ticks.at(-1)).toBeGreaterThan(0);
  });
});

describe('hearing', () => {
  const at = (x, z, velocity = vector()) => ({ position: vector(x, 0, z), velocity });
  const camera = (upY, aheadZ = 1) => ({
    position: vector(),
    target: vector(0, 0, aheadZ),
    up: vector(0, upY, 0),
  });

  test('left is the left of the picture, upside down and looking back too', () => {
    const pans = [camera(1), camera(-1), camera(1, -1)].map(
      (view) => spatialise(at(10, 0), at(0, 0), view).pan,
    );
    expect(pans).toEqual([-0.85, 0.85, 0.85]);
  });

  test('a sound fades with distance, and is higher as it closes in', () => {
    const gains = [0, 7, 28, 70].map(
      (metres) => spatialise(at(0, metres), at(0, 0), camera(1)).gain,
    );
    expect(gains).toEqual([1, 1, 0.25, 0]);
    expect(spatialise(at(0, 20, vector(0, 0, -34.3)), at(0, 0), camera(1)).rate).toBeCloseTo(1.1);
  });
});

describe('who gets to speak', () => {
  const script = (...lines) => {
    const speakers = new SpeechLimiter(content.voices);
    return lines.map(([nowSeconds, speaker, event]) =>
      speakers.admit({ speaker, isRival: speaker > 0, event, seconds: 0.8 }, nowSeconds),
    );
  };

  test('a cooldown belongs to one driver and one event', () => {
    expect(
      script([0, 0, 'ok'], [5, 0, 'ok'], [5, 1, 'ok'], [6, 0, 'build'], [10, 0, 'ok']),
    ).toEqual([true, false, true, true, true]);
  });

  test('a line cuts short only a lesser one, but no count is missed', () => {
    expect(script([0, 0, 'ok'], [0.2, 0, 'underattack'], [0.4, 0, 'unload'])).toEqual([
      true,
      true,
      false,
    ]);
    expect(script([0, 0, 'count3'], [1, 0, 'count2'], [2, 0, 'count1'])).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('rivals take turns, and leave the small talk to the player', () => {
    expect(
      script(
        [0, 1, 'underattack'],
        [0.1, 2, 'underattack'],
        [3, 2, 'underattack'],
        [9, 3, 'count3'],
      ),
    ).toEqual([true, false, true, false]);
  });
});

test("an MP3 named after a track or theme is that one's, and the others are for any race", () => {
  const files = ['music/snow.mp3', 'music/flume.mp3', 'music/song.mp3', 'sounds/a.wav'];
  const choose = (names, orSpare = true) =>
    chooseMp3s(files, names, ['menu', 'flume', 'snow'], orSpare);
  expect([
    choose(['flume', 'snow']),
    choose(['peak', 'snow']),
    choose(['dune', 'desert']),
    choose(['menu'], false),
  ]).toEqual([['music/flume.mp3'], ['music/snow.mp3'], ['music/song.mp3'], []]);
});

test("a mod's theme has the sounds of the theme that it extends, after its own", () => {
  const themes = [{ id: 'thaw', ancestors: ['slush', 'snow'] }];
  const player = new BankPlayer({ data: bank.data, files: [] }, { ...content, themes }, undefined);
  const track = { id: 'mine', look: { theme: 'thaw' } };
  expect(player.namesOf(track)).toEqual(['mine', 'thaw', 'slush', 'snow']);
  expect(player.variant('AMBIENCE', track).stem).toMatch(/ambience-snow/);
});
