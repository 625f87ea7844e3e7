import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readContent } from '../../../cli/content.ts';
import { racerOf } from '../../../game/content/index.ts';
import { checkTrack, nearestSeeker, packInput, raceSeconds } from '../../../game/race/index.ts';
import { buildTrack } from '../../../game/track/index.ts';
import { controlSettingsSchema, PlayerInput } from '../../input/index.ts';
import { TouchPad } from '../../input/touch.ts';
import { MOVES } from '../../profile/index.ts';
import { schoolCourse } from './course.ts';
import { SYLLABUSES } from './lessons.ts';
import { steerToLane } from './run-ups.ts';
import { School } from './school.ts';

const content = readContent();
const IDS = Object.keys(SYLLABUSES);
const tracks = Object.fromEntries(IDS.map((id) => [id, buildTrack(schoolCourse(id))]));
const settings = controlSettingsSchema.parse({ autoAccelerate: 'never', rumble: false });

function enrol(syllabus = 'lessons', kartId = 'pippin', { items = content.items } = {}) {
  const track = tracks[syllabus];
  const hands = new TouchPad();
  const [passed, events] = [[], []];
  const school = new School({
    syllabus,
    definition: schoolCourse(syllabus),
    track,
    content: { ...content, items },
    racer: racerOf(content, kartId, 'juniper'),
    playerInput: new PlayerInput([hands], () => settings),
    onCut: () => events.push({ type: 'cut' }),
    onStep: (id, _, outcome) => outcome === 'done' && passed.push(id),
  });
  const { live } = school.activeRace;
  const [kart] = live.race.karts;
  const frame = (held, steer = 0, seconds = 1 / 30) => {
    for (const [finger, action] of ['accelerate', 'brake', 'drift', 'item', 'rescue'].entries())
      hands.put(finger, held.includes(action) ? action : undefined);
    hands.steer = steer;
    const told = live.advance(school.pace(seconds), (seat) =>
      packInput(school.inputs[seat].read()),
    );
    for (const event of told.filter(({ kart }) => kart === 0)) {
      events.push(event);
      school.onKartEvent(event);
    }
  };
  const buttonsFor = (prompt) => {
    if (!prompt || prompt.id === 'slipstream') return [];
    if (prompt.isRelease) return prompt.keeps ? [prompt.keeps] : [];
    if (prompt.id === 'trickAlone') return kart.mode === 'air' ? ['drift'] : [];
    if (prompt.id === 'shieldAlone') return nearestSeeker(live.race, kart) ? ['item'] : [];
    return prompt.inputs;
  };
  /** Does as the prompts say, and between them follows the road, asking for a rescue if stuck. */
  const obey = (isDone = () => school.isOver) => {
    for (let count = 1; count < 30 * 200 && !isDone(); count++) {
      const { prompt } = school.model;
      const asked = buttonsFor(prompt);
      const lane = prompt?.id === 'slipstream' ? live.race.karts[1].location.leftMetres : 0;
      const isLost = kart.progress.wrongWay || (count % 150 === 0 && kart.scrapeTicks > 0);
      const side = asked.includes('left') ? 1 : asked.includes('right') ? -1 : undefined;
      const held = ['accelerate', ...asked, ...(isLost && count % 2 === 0 ? ['rescue'] : [])];
      frame(held, side ?? steerToLane(kart, track, lane));
    }
  };
  return { school, race: live.race, kart, passed, events, frame, obey };
}

const idsIn = (syllabus) => SYLLABUSES[syllabus].lessons.map(({ id }) => id);
const ALL = idsIn('lessons');
const KARTS = content.karts.map(({ id }) => id);
const namesOf = (events) => events.map(({ type, kind }) => kind ?? type);

test.each(['lessons', 'trick'])('the course of %s passes the track check', (id) => {
  expect(checkTrack(tracks[id]).problems).toEqual([]);
});

test.each(KARTS)('in %s, each lesson does what it says', (kartId) => {
  const { school, passed, events, obey } = enrol('lessons', kartId);
  obey();
  expect([school.isOver, passed]).toEqual([true, ALL]);
  const told = namesOf(events);
  expect(told).toEqual(expect.arrayContaining(['drift', 'nitro', 'use', 'takeOff', 'touchDown']));
  expect(told.filter((type) => ['wall', 'rescue', 'cut'].includes(type))).toEqual([]);
});

test('after many taps the kart is put back before the bend, and the drift still works', () => {
  const { school, kart, events, frame, obey } = enrol();
  obey(() => school.model.prompt?.id === 'drift');
  for (let count = 0; count < 600; count++) frame(count % 30 < 8 ? ['drift'] : [], 1);
  expect([school.model.prompt.id, events.some(({ type }) => type === 'cut')]).toEqual([
    'drift',
    true,
  ]);
  obey(() => school.model.prompt?.id === 'nitro');
  expect(kart.drift.tier).toBeGreaterThan(0);
});

test.each([
  ['trick', ['trick', 'trick', 'trick', 'trick']],
  ['slipstream', ['slipstream']],
  ['shield', ['trail', 'targeted', 'block', 'targeted', 'trail', 'block']],
  ['throw', ['trail', 'use']],
])('in every kart, %s is learnt at the first try and within half a minute', (move, wanted) => {
  for (const kartId of KARTS) {
    const { school, race, passed, events, obey } = enrol(move, kartId);
    obey(() => school.isPassed);
    const told = namesOf(events).filter((name) => !['countdown', 'land', 'hop'].includes(name));
    expect([kartId, passed, told]).toEqual([kartId, idsIn(move), wanted]);
    obey();
    expect([school.isOver, raceSeconds(race) < 30]).toEqual([true, true]);
  }
});

test.each([
  ['trick', 'trickAlone'],
  ['slipstream', 'slipstream'],
  ['shield', 'shieldAlone'],
  // The trap is let go with the brake off, and so is dropped behind.
  ['throw', 'throw'],
])('a miss in %s does not pass, and brings another try', (move, lesson) => {
  const { school, passed, events, frame, obey } = enrol(move);
  obey(() => school.model.prompt?.id === lesson);
  for (let count = 0; count < 600 && !school.model.isMissed; count++) frame([]);
  expect([school.model.isMissed, passed.includes(lesson)]).toEqual([true, false]);
  obey();
  expect([school.isOver, passed.at(-1)]).toEqual([true, lesson]);
  expect(namesOf(events).filter((name) => name === 'cut')).toHaveLength(1);
});

test.each(MOVES)('%s is not passed by a player who does nothing', (move) => {
  const { passed, events, frame } = enrol(move);
  for (let count = 0; count < 30 * 30; count++) frame([]);
  expect([passed, events.filter(({ type }) => type === 'boost')]).toEqual([[], []]);
});

test('a trap is thrown even if the brake comes off before the game is going again', () => {
  const { school, frame, obey } = enrol('throw');
  obey(() => school.model.prompt?.id === 'throw');
  for (let count = 0; count < 30; count++) frame(['item', 'brake']);
  frame(['brake'], 0, 1 / 120);
  for (let count = 0; count < 10; count++) frame([]);
  expect(school.isPassed).toBe(true);
});

test('a mod that leaves no trap or seeker does not spoil the lessons', () => {
  const { school, obey } = enrol('shield', 'pippin', { items: content.items.slice(0, 1) });
  obey();
  expect(school.isOver).toBe(true);
});

test.each(['lessons', ...MOVES])('no input leaves a player unable to finish %s', (syllabus) => {
  const ids = idsIn(syllabus);
  const spell = fc.record({
    held: fc.subarray(['accelerate', 'brake', 'drift', 'item', 'rescue']),
    steer: fc.constantFrom(-1, 0, 0.4, 1),
    frames: fc.integer({ min: 1, max: 45 }),
    seconds: fc.constantFrom(0, 1 / 60, 0.1, 0.5),
  });
  const muddle = fc.record({
    lesson: fc.constantFrom(...ids),
    spells: fc.array(spell, { maxLength: 25, size: 'max' }),
  });
  fc.assert(
    fc.property(muddle, ({ lesson, spells }) => {
      const { school, passed, frame, obey } = enrol(syllabus);
      obey(() => school.model.prompt?.id === lesson || passed.includes(lesson));
      for (const { held, steer, frames, seconds } of spells)
        for (let count = 0; count < frames; count++) frame(held, steer, seconds);
      obey();
      expect([school.isOver, [...new Set(passed)]]).toEqual([true, ids]);
    }),
    { seed: 1, numRuns: 30, endOnFailure: true },
  );
});
