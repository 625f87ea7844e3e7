import { expect, test } from 'vitest';
import { builtInTrack, floor, GAS, meshTrack, scene } from '../../../test/support/scenes.ts';
import { readDrawnRace } from './read-drawn-race.ts';

/** Asks for a trick whenever a kart is in the air, and lists how each one was last drawn. */
function stuntsOf(track, { race, run }, ticks, input) {
  const stunts = [];
  const current = [];
  run(ticks, input, () => {
    const { karts } = readDrawnRace({ race, track, poses: race.karts, tickShare: 1 });
    for (const { index, mode, trick, airTicks } of race.karts) {
      if (mode === 'air' && airTicks < 5) trick.askedTicks = 20;
      const { stunt, stuntShare } = karts[index];
      if (stunt) current[index] = { index, stunt, stuntShare };
      else if (current[index] && mode === 'ground') stunts.push(current[index]);
      if (!stunt) current[index] = undefined;
    }
  });
  return stunts;
}

test.each(['slow', 'normal', 'fast'])(
  'in the %s class, stunts differ from jump to jump, and each is over before the landing',
  (speedClass) => {
    const track = builtInTrack('dune-drop');
    const made = scene(track, { entrants: [{}, {}, {}], speedClass });
    const stunts = stuntsOf(track, made, 60 * 55);
    expect(stunts.length).toBeGreaterThanOrEqual(9);
    expect(stunts.filter(({ stuntShare }) => stuntShare < 1)).toEqual([]);
    const turns = stunts.filter(({ index, stunt }) => index === 0 && stunt !== 'whip');
    expect(new Set(turns.map(({ stunt }) => stunt)).size).toBeGreaterThanOrEqual(2);
  },
);

test.each([
  [0.8, 'whip'],
  [2.5, 'flip'],
  [12, 'flip'],
])('a drop of %d m has time for a %s', (metres, stunt) => {
  const track = meshTrack(floor());
  const made = scene(track);
  made.launch(20);
  made.kart.position.y = metres;
  expect(stuntsOf(track, made, 120, GAS)).toEqual([{ index: 0, stunt, stuntShare: 1 }]);
});
