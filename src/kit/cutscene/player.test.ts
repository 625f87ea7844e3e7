import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DilationCurve } from '../stretch/index.ts';
import { CutscenePlayer, GameParameters, parseTimeline, TIME_DILATION } from './index.ts';

const FRAME = 1 / 60;
const NOTICE_SECONDS = 0.15;
const SLOW_MOTION = [
  { frame: 60, value: 10 },
  { frame: 66, value: 1 },
];

const timelineOf = (fields = {}) =>
  parseTimeline({ format: 'whirlkart-cutscene', version: 1, id: 'scene', frames: 240, ...fields });
const cuesOn = (...frames) => frames.map((frame) => ({ frame, name: `${frame}` }));

/** Sound on a clock that is turned by hand. */
class FakeAudio {
  nowSeconds = 0;
  /** From a post to its first sound. */
  delaySeconds = 0;
  lengthSeconds = Infinity;
  isAvailable = true;
  /** Gives a position in place of the true one. */
  fault;
  posts = [];
  loads = [];
  playings = new Map();

  load({ id }) {
    this.loads.push(id);
  }

  post({ id }, { fromSeconds, dilation, joins }) {
    if (!this.isAvailable || fromSeconds >= this.lengthSeconds) return -1;
    const curve = new DilationCurve(dilation);
    const startSeconds = this.nowSeconds + (joins ? 0 : this.delaySeconds);
    const originSeconds = startSeconds - curve.outputSecondsAt(fromSeconds);
    const playingId = this.posts.push({ id, fromSeconds, joins });
    this.playings.set(playingId, { curve, fromSeconds, originSeconds });
    return playingId;
  }

  heardSeconds(playingId = this.posts.length, aheadSeconds = 0) {
    const { curve, fromSeconds, originSeconds } = this.playings.get(playingId);
    const outputSeconds = this.nowSeconds + aheadSeconds - originSeconds;
    return Math.max(fromSeconds, curve.sourceSecondsAt(outputSeconds));
  }

  sourceSeconds(playingId) {
    const seconds = this.heardSeconds(playingId);
    if (!this.isAvailable || seconds > this.lengthSeconds) return -1;
    return this.fault ? this.fault(seconds) : seconds;
  }

  setDilation(playingId, dilation) {
    const atSeconds = this.heardSeconds(playingId, NOTICE_SECONDS);
    this.playings.get(playingId).curve.set(atSeconds, dilation);
    return atSeconds;
  }

  stop(playingId) {
    expect(this.playings.delete(playingId)).toBe(true);
  }
}

function start(fields = {}, { parameters = new GameParameters(), ...sound } = {}) {
  const audio = Object.assign(new FakeAudio(), sound);
  const player = new CutscenePlayer({ audio, parameters });
  const fired = [];
  /** A game's frame time is not always the time that passed. */
  const step = (realSeconds = FRAME, frameSeconds = realSeconds) => {
    audio.nowSeconds += realSeconds;
    const frame = player.update(frameSeconds);
    fired.push(...(frame?.events.map(({ name }) => name) ?? []));
    return frame;
  };
  const run = (seconds) => Array.from({ length: Math.round(seconds / FRAME) }, () => step());
  const finish = () => {
    const frames = [step()];
    while (!frames.at(-1).hasEnded && frames.length < 10_000) frames.push(step());
    expect(frames.at(-1).hasEnded).toBe(true);
    return frames;
  };
  player.play(timelineOf(fields));
  return { audio, player, parameters, fired, step, run, finish };
}

describe('once a frame', () => {
  test('audio behind: the picture holds until it is passed', () => {
    const { audio, step, run } = start();
    run(1);
    audio.fault = (seconds) => seconds - 0.3;
    expect(run(0.25).map(({ stepSeconds }) => stepSeconds)).toEqual(Array(15).fill(0));
    expect(step(0.25)).toMatchObject({ seconds: expect.closeTo(1.2), clock: 'audio' });
  });

  test('audio ahead: the picture catches up at once', () => {
    const { step } = start();
    expect(step(0.5, FRAME)).toMatchObject({ seconds: 0.5, stepSeconds: 0.5, driftSeconds: 0 });
  });

  test('audio equal: nothing moves, whatever the frame time', () => {
    const { step } = start();
    step(0.5);
    expect(step(0, 0.1)).toMatchObject({ seconds: 0.5, stepSeconds: 0 });
  });

  test('the picture waits for the first sound', () => {
    const { step } = start({}, { delaySeconds: 0.25 });
    expect([step(0.2).seconds, step(0.3).seconds]).toEqual([0, 0.25]);
  });

  test.each([Number.NaN, -1, undefined])('a frame time of %s moves nothing', (frameSeconds) => {
    const player = new CutscenePlayer();
    player.play(timelineOf());
    expect(player.update(frameSeconds).seconds).toBe(0);
  });

  test('a hidden tab comes back where the sound is, with the cues that it missed', () => {
    const { step, fired } = start({ dilation: SLOW_MOTION, cues: cuesOn(30, 63, 200) });
    step();
    expect(step(3, 0.1).seconds).toBeCloseTo(3 + FRAME - 0.9);
    expect(fired).toEqual(['30', '63']);
  });
});

describe('cues', () => {
  const cues = cuesOn(0, 30, 31, 120, 240);

  test('fire once each and in order over a stall, with animation triggers among them', () => {
    const animations = [{ frame: 30.5, target: 'driver', trigger: 'cheer' }];
    const { step } = start({ cues, animations });
    expect(step(1).events).toEqual([
      { kind: 'cue', frame: 0, name: '0', isSkipped: false },
      { kind: 'cue', frame: 30, name: '30', isSkipped: false },
      { kind: 'animation', ...animations[0], isSkipped: false },
      { kind: 'cue', frame: 31, name: '31', isSkipped: false },
    ]);
    expect(step(0).events).toEqual([]);
  });

  test('do not repeat over a pause on their very frame', () => {
    const { audio, player, step, run, finish, fired } = start({ cues });
    step(0.5);
    player.pause();
    expect(audio.playings.size).toBe(0);
    expect(run(2).at(-1)).toMatchObject({ seconds: 0.5, stepSeconds: 0 });
    player.resume();
    player.resume();
    expect(audio.posts.slice(1)).toEqual([{ id: 'scene', fromSeconds: 0.5, joins: false }]);
    finish();
    expect(fired).toEqual(['0', '30', '31', '120', '240']);
  });

  test('before a seek stay unfired, and from it on fire again', () => {
    const { player, step, fired } = start({ cues });
    player.seek(31 / 60);
    step(0.1);
    player.seek(0.5);
    expect(step(0.1).seconds).toBeCloseTo(0.6);
    expect(fired).toEqual(['31', '30', '31']);
  });

  test('wait while a paused scene is scrubbed, even to its end', () => {
    const { audio, player, step, fired } = start({ cues });
    player.pause();
    player.seek(99);
    expect(step()).toMatchObject({ seconds: 4, hasEnded: false });
    expect([fired, audio.playings.size]).toEqual([[], 0]);
    player.resume();
    expect([step().hasEnded, fired]).toEqual([true, ['240']]);
    expect(() => player.seek(Number.NaN)).toThrow('must be a number');
  });

  test.each([false, true])('that are skipped all come at once, marked (paused: %s)', (isPaused) => {
    const { audio, player, step } = start({ cues });
    step(1);
    if (isPaused) player.pause();
    player.skip();
    expect(audio.playings.size).toBe(0);
    expect(step()).toMatchObject({
      hasEnded: true,
      stepSeconds: 0,
      events: ['120', '240'].map((name) => ({ name, isSkipped: true })),
    });
    expect(step()).toBeUndefined();
  });

  test('never come after a stop', () => {
    const { audio, player, step } = start({ cues });
    player.stop();
    expect([step(9), audio.playings.size]).toEqual([undefined, 0]);
  });
});

describe('the end', () => {
  test('comes when audio passes the duration, and stops the sound', () => {
    const { audio, step } = start();
    expect(step(3.9).hasEnded).toBe(false);
    expect(step(0.5)).toMatchObject({ seconds: 4, hasEnded: true });
    expect([audio.playings.size, step()]).toEqual([0, undefined]);
  });

  test('comes on the fallback clock, on time, when the audio is shorter', () => {
    const frames = start({ frames: 239.5 }, { lengthSeconds: 1 }).finish();
    expect([frames[50].clock, frames[70].clock, frames.length]).toEqual(['audio', 'fallback', 240]);
  });

  test.each([
    ['stands still', () => 0],
    ['trembles', (seconds) => (Math.round(seconds * 60) % 2) / 1000],
    ['runs backwards', (seconds) => 1 / (1 + seconds) / 100],
    ['is not a number', () => Number.NaN],
  ])('comes when the position %s', (_, fault) => {
    const frames = start({}, { fault }).finish();
    // Four seconds of picture, and at most two waits of one.
    expect(frames.length).toBeLessThan(6.2 * 60);
  });

  test('the first frame waits for slow sound for as long as the caller says', () => {
    const secondsAfterFour = (loadWaitSeconds) => {
      const audio = Object.assign(new FakeAudio(), { delaySeconds: 3 });
      const player = new CutscenePlayer({ audio, loadWaitSeconds });
      player.play(timelineOf());
      for (; audio.nowSeconds < 4; audio.nowSeconds += FRAME) player.update(FRAME);
      return player.update(FRAME).seconds;
    };
    expect(secondsAfterFour(5)).toBeCloseTo(1, 1);
    expect(secondsAfterFour(undefined)).toBeGreaterThan(2.9);
  });

  test('one long frame is not taken for stuck audio', () => {
    const { step } = start({}, { delaySeconds: 5 });
    step();
    expect(step(3)).toMatchObject({ clock: 'audio', seconds: 0 });
  });
});

describe('the fallback', () => {
  const curve = new DilationCurve([
    { atSeconds: 1, dilation: 10 },
    { atSeconds: 1.1, dilation: 1 },
  ]);
  const outputSteps = (frames) =>
    frames.map(
      ({ seconds, stepSeconds }) =>
        curve.outputSecondsAt(seconds) - curve.outputSecondsAt(seconds - stepSeconds),
    );
  const evenSteps = (count) => Array(count).fill(expect.closeTo(FRAME, 9));

  test('follows the curve with no engine at all, even within one long frame', () => {
    const player = new CutscenePlayer();
    player.play(timelineOf({ dilation: SLOW_MOTION }));
    expect(player.update(1.5)).toMatchObject({
      seconds: expect.closeTo(1.05),
      timeScale: 0.1,
      clock: 'fallback',
      driftSeconds: undefined,
    });
    expect(player.update(1).seconds).toBeCloseTo(1.6);
  });

  test.each([
    ['missing or blocked from the start', { isAvailable: false }],
    ['a placeholder that ends at once', { lengthSeconds: 0.05 }],
    ['cut short in the slow motion', { lengthSeconds: 1.05 }],
  ])('takes over without a jump from sound that is %s', (_, sound) => {
    const frames = start({ dilation: SLOW_MOTION }, sound).run(3);
    expect(outputSteps(frames)).toEqual(evenSteps(180));
    expect(frames.at(-1).clock).toBe('fallback');
  });

  test('hands back without a jump when lost sound returns', () => {
    const { audio, run } = start({ dilation: SLOW_MOTION }, { delaySeconds: 0 });
    const before = run(0.5);
    audio.isAvailable = false;
    const during = run(1);
    audio.isAvailable = true;
    const after = run(1);
    expect(outputSteps([...before, ...during, ...after])).toEqual(evenSteps(150));
    expect([during[0].clock, after[1].clock]).toEqual(['fallback', 'audio']);
    expect(audio.posts[1]).toMatchObject({ joins: true, fromSeconds: after[0].seconds });
  });

  test('goes on from where a frozen position held the picture', () => {
    const { audio, run } = start();
    const { seconds } = run(0.5).at(-1);
    audio.fault = () => seconds;
    const moved = run(1.5).find(({ stepSeconds }) => stepSeconds > 0);
    expect(moved).toMatchObject({ clock: 'fallback', seconds: expect.closeTo(seconds + FRAME) });
  });
});

test('the bypass uses plain game time and shows the drift, and sync returns after it', () => {
  const { player, step } = start({ dilation: SLOW_MOTION });
  player.bypass = true;
  expect(step(0.5, 0.1)).toMatchObject({ clock: 'bypass', seconds: 0.1, driftSeconds: -0.4 });
  // Unlike the fallback, it takes the whole step at the speed that it started with.
  expect(step(0.1, 0.95).seconds).toBeCloseTo(1.05);
  expect(step(0.1).stepSeconds).toBeCloseTo(0.01);
  player.bypass = false;
  expect(step(0.1)).toMatchObject({ clock: 'audio', stepSeconds: 0 });
  expect(step(2)).toMatchObject({ seconds: expect.closeTo(1.9), driftSeconds: 0 });
});

test('sound that ends ahead of a bypassed picture is not played again', () => {
  const { audio, player, step, run } = start({}, { lengthSeconds: 2 });
  player.bypass = true;
  step(1, 0.1);
  run(1.5);
  expect([audio.posts.length, audio.playings.size]).toEqual([1, 0]);
});

describe('the dilation', () => {
  test('keys act on their frames, and show in the parameter', () => {
    const { parameters, step } = start({ dilation: SLOW_MOTION });
    const heard = [];
    parameters.onChange(TIME_DILATION, (value) => heard.push(value));
    expect([0.99, 0.02, 0.98, 0.02].map((seconds) => step(seconds).timeScale)).toEqual([
      1, 0.1, 0.1, 1,
    ]);
    expect(heard).toEqual([10, 1]);
  });

  test('a key outside a narrowed range reads as 1', () => {
    const parameters = new GameParameters({ dilation: { max: 4 } });
    const { step } = start({ dilation: SLOW_MOTION }, { parameters });
    expect(step(1.05)).toMatchObject({ seconds: expect.closeTo(1.05), timeScale: 1 });
    expect(parameters.get(TIME_DILATION)).toBe(1);
  });

  test('a live value reaches picture and sound at one place, and holds until the next key', () => {
    const { audio, parameters, step } = start({ dilation: SLOW_MOTION });
    step(0.35);
    parameters.set(TIME_DILATION, 2);
    expect([step(0.1).timeScale, parameters.get(TIME_DILATION)]).toEqual([1, 2]);
    expect(step(0.25)).toMatchObject({ seconds: expect.closeTo(0.6), timeScale: 0.5 });
    expect(step(1).timeScale).toBe(0.1);
    expect([audio.heardSeconds(), parameters.get(TIME_DILATION)]).toEqual([
      expect.closeTo(1.02),
      10,
    ]);
  });

  test('a live value acts at once without sound', () => {
    const { parameters, step } = start({}, { isAvailable: false });
    parameters.set(TIME_DILATION, 0.25);
    expect(step(0.5)).toMatchObject({ seconds: 2, timeScale: 4 });
  });

  test('a live value that lands just after a key is what the parameter reads', () => {
    const { parameters, step, run } = start({ dilation: SLOW_MOTION.slice(0, 1) });
    step(0.95);
    parameters.set(TIME_DILATION, 2);
    expect([run(1).at(-1).timeScale, parameters.timeScale]).toEqual([0.5, 0.5]);
  });

  test('a live value that was on its way does not undo one that is set in a pause', () => {
    const { player, parameters, step } = start();
    parameters.set(TIME_DILATION, 4);
    player.pause();
    parameters.set(TIME_DILATION, 2);
    player.resume();
    expect(step(2)).toMatchObject({ seconds: 1, timeScale: 0.5 });
  });

  test('a live value outlasts the timeline, and a key does not', () => {
    const { player, parameters, step } = start({ dilation: SLOW_MOTION.slice(0, 1) });
    parameters.set(TIME_DILATION, 2);
    expect(step(5).timeScale).toBe(0.1);
    player.play(timelineOf());
    expect([parameters.get(TIME_DILATION), step(1).seconds]).toEqual([2, 0.5]);
  });

  test('a live value is put back even if a key had already set the same', () => {
    const { player, parameters, step } = start({ dilation: SLOW_MOTION });
    parameters.set(TIME_DILATION, 2);
    expect(step(4).timeScale).toBe(1);
    parameters.set(TIME_DILATION, 1);
    player.play(timelineOf());
    expect(step(1).seconds).toBe(1);
  });
});

test('a keyed property sets the game parameter of its name', () => {
  const parameters = new GameParameters();
  parameters.define('Wind', { min: 0, max: 10, usual: 0 });
  const properties = [
    { frame: 0, name: 'Wind', value: 0 },
    { frame: 120, name: 'Wind', value: 8 },
    { frame: 0, name: 'fade', value: 1 },
  ];
  start({ properties }, { parameters }).step(0.5);
  expect(parameters.get('Wind')).toBeCloseTo(2);
});

test('a sequence plays in order, loads ahead, and goes on after a skip', () => {
  const { audio, player, step } = start();
  player.play(...['first', 'second', 'third'].map((id) => timelineOf({ id })));
  expect(audio.loads).toEqual(['second']);
  const seen = [step(4)];
  player.skip();
  seen.push(step(), step(1), step(3.1));
  expect(seen.map(({ timeline, hasEnded }) => [timeline.id, hasEnded])).toEqual([
    ['first', true],
    ['second', true],
    ['third', false],
    ['third', true],
  ]);
  expect([player.timeline, audio.playings.size]).toEqual([undefined, 0]);
});

test('under any stalls and faults, it moves forwards, fires each cue once and ends', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const FAULTS = {
    none: () => undefined,
    late: (amount) => (seconds) => Math.max(0, seconds - amount),
    early: (amount) => (seconds) => seconds + amount,
    frozen: (amount) => () => amount,
    nonsense: () => () => Number.NaN,
  };
  const moment = fc.record({
    stallSeconds: between(0, 0.5),
    fault: fc.constantFrom('none', ...Object.keys(FAULTS)),
    amount: between(0, 1),
    isAvailable: fc.boolean(),
    action: fc.constantFrom('none', 'none', 'pause', 'resume', 'bypass', 'dilate'),
    dilation: between(-1, 4),
  });
  const frames = fc.uniqueArray(fc.integer({ min: 0, max: 240 }), { maxLength: 20 });

  const holds = (moments, cueFrames, lengthSeconds) => {
    const fields = { dilation: SLOW_MOTION, cues: cuesOn(...cueFrames) };
    const { audio, player, parameters, fired, step, finish } = start(fields, { lengthSeconds });
    const seen = [];
    for (const { stallSeconds, fault, amount, isAvailable, action, dilation } of moments) {
      Object.assign(audio, { fault: FAULTS[fault](amount), isAvailable });
      if (action === 'pause' || action === 'resume') player[action]();
      if (action === 'bypass') player.bypass = !player.bypass;
      if (action === 'dilate') parameters.set(TIME_DILATION, dilation);
      const frame = step(stallSeconds, Math.min(stallSeconds, 0.1));
      if (!frame) break;
      seen.push(frame);
      expect(audio.playings.size).toBeLessThan(2);
      if (frame.clock === 'audio' && frame.driftSeconds !== undefined)
        expect(frame.driftSeconds).toBeGreaterThanOrEqual(0);
    }
    player.resume();
    if (player.timeline) seen.push(...finish());
    const positions = seen.map(({ seconds }) => seconds);
    expect(positions).toEqual(positions.toSorted((first, second) => first - second));
    expect(seen.reduce((sum, { stepSeconds }) => sum + stepSeconds, 0)).toBeCloseTo(4);
    expect(fired.map(Number)).toEqual(cueFrames.toSorted((first, second) => first - second));
    expect([seen.filter(({ hasEnded }) => hasEnded).length, audio.playings.size]).toEqual([1, 0]);
  };
  const moments = fc.array(moment, { maxLength: 60, size: 'max' });
  fc.assert(fc.property(moments, frames, between(0, 8), holds), { seed: 1071, numRuns: 300 });
});
