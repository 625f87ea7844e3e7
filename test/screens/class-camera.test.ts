import { expect, test } from 'vitest';
import { addScaled, vector } from '../../src/base/math/index.ts';
import { SPEED_CLASSES } from '../../src/game/race/index.ts';
import { content, openGame } from '../support/headless.ts';
import { onScreen } from '../support/projection.ts';
import { builtIn } from '../support/replays.ts';

const served = { ...content, tracks: [...content.tracks, ...builtIn.tracks] };
const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

/** A bot's lap of the track with the longest jumps, as the player would see it. */
function watchLap(speedClass) {
  const tab = openGame(`track=dune-drop&bots=0&laps=1&skill=hard&class=${speedClass}`, { served });
  const { session } = tab.game.presenter;
  session.reducedMotion = false;
  const seen = { offCentre: [], degrees: [], dial: [] };
  for (let frame = 0; !session.player.progress.finished; frame++) {
    const { camera, poses } = session.advance(1 / 30);
    const { position, up } = poses[0];
    const { across, down } = onScreen(camera, 16 / 9, addScaled(vector(), position, up, 0.7));
    seen.offCentre.push(Math.abs(across - 0.5), Math.abs(down - 0.5));
    seen.degrees.push(camera.fieldOfViewDegrees);
    if (frame % 10 !== 0) continue;
    const [, full, reached] = /class="needle".*?pathLength="(\d+)".*?dasharray="([\d.-]+)/i.exec(
      tab.html(),
    );
    seen.dial.push(reached / full);
  }
  return seen;
}

test('each class keeps its kart in the picture and its needle on the dial, and a faster one sees more widely', () => {
  const laps = SPEED_CLASSES.map(watchLap);
  for (const { offCentre, dial } of laps) {
    expect(Math.max(...offCentre)).toBeLessThan(0.4);
    expect(median(dial)).toBeGreaterThan(0.6);
    expect(median(dial)).toBeLessThan(0.9);
  }
  const [slow, normal, fast] = laps.map(({ degrees }) => median(degrees));
  expect(slow).toBeLessThan(normal - 1);
  expect(normal).toBeLessThan(fast - 1);
});
