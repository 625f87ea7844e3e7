import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readContent } from '../../../cli/content.ts';
import { racerOf } from '../../../game/content/index.ts';
import { checkTrack, packInput } from '../../../game/race/index.ts';
import { buildTrack } from '../../../game/track/index.ts';
import { controlSettingsSchema, PlayerInput } from '../../input/index.ts';
import { TouchPad } from '../../input/touch.ts';
import { schoolCourse } from './course.ts';
import { LESSONS } from './lessons.ts';
import { steerToMiddle } from './run-ups.ts';
import { School } from './school.ts';

const content = readContent();
const track = buildTrack(schoolCourse());
const settings = controlSettingsSchema.parse({ autoAccelerate: 'never' });

function enrol(kartId = 'pippin') {
  const hands = new TouchPad();
  const [passed, events] = [[], []];
  const school = new School({
    definition: schoolCourse(),
    track,
    items: content.items,
    racer: racerOf(content, kartId, 'juniper'),
    pilot: new PlayerInput([hands], () => settings),
    onCut: () => events.push({ type: 'cut' }),
    onStep: (id, _, outcome) => outcome === 'done' && passed.push(id),
  });
  const { live } = school.activeRace;
  const [kart] = live.race.karts;
  const frame = (held, steer = 0, seconds = 1 / 30) => {
    for (const [finger, action] of ['accelerate', 'brake', 'drift', 'item', 'rescue'].entries())
      hands.put(finger, held.includes(action) ? action : undefined);
    hands.steer = steer;
    events.push(...live.advance(school.pace(seconds), () => packInput(school.read())));
  };
  /** Does as the prompts say, and between them follows the road, asking for a rescue if stuck. */
  const obey = (isDone = () => school.isOver) => {
    for (let count = 1; count < 30 * 200 && !isDone(); count++) {
      const asked = school.model.prompt?.inputs ?? [];
      const isLost = kart.progress.wrongWay || (count % 150 === 0 && kart.scrapeTicks > 0);
      const side = asked.includes('left') ? 1 : asked.includes('right') ? -1 : undefined;
      const held = ['accelerate', ...asked, ...(isLost && count % 2 === 0 ? ['rescue'] : [])];
      frame(held, side ?? steerToMiddle(kart, track));
    }
  };
  return { school, kart, passed, events, frame, obey };
}

const ALL = LESSONS.map(({ id }) => id);

test('the course passes the track check', () => {
  expect(checkTrack(track).problems).toEqual([]);
});

test.each(['pippin', 'teacup', 'anvil'])('in %s, each lesson does what it says', (kartId) => {
  const { school, passed, events, obey } = enrol(kartId);
  obey();
  expect([school.isOver, passed]).toEqual([true, ALL]);
  const told = events.map(({ type, kind }) => kind ?? type);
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

test('no input, at any point, leaves a player unable to finish', () => {
  const spell = fc.record({
    held: fc.subarray(['accelerate', 'brake', 'drift', 'item', 'rescue']),
    steer: fc.constantFrom(-1, 0, 0.4, 1),
    frames: fc.integer({ min: 1, max: 45 }),
    seconds: fc.constantFrom(0, 1 / 60, 0.1, 0.5),
  });
  const muddle = fc.record({
    lesson: fc.constantFrom(...ALL),
    spells: fc.array(spell, { maxLength: 25, size: 'max' }),
  });
  fc.assert(
    fc.property(muddle, ({ lesson, spells }) => {
      const { school, passed, frame, obey } = enrol();
      obey(() => school.model.prompt?.id === lesson || passed.includes(lesson));
      for (const { held, steer, frames, seconds } of spells)
        for (let count = 0; count < frames; count++) frame(held, steer, seconds);
      obey();
      expect([school.isOver, passed]).toEqual([true, ALL]);
    }),
    { seed: 1, numRuns: 30, endOnFailure: true },
  );
});
