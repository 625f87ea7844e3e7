import { expect, test } from 'vitest';
import { builtInTrack, content } from '../../../test/support/scenes.ts';
import { along, distance, vector } from '../../base/math/index.ts';
import { CutscenePlayer } from '../../kit/cutscene/index.ts';
import { findScene } from '../content/index.ts';
import { createRace, hashRace, packInput } from '../race/index.ts';
import { buildTrack, mirrorTrack } from '../track/index.ts';
import { LocalRace, Rewind, SceneSequence } from './index.ts';

const track = builtInTrack('clover-hills');
const mirrored = buildTrack(mirrorTrack(content.tracks.find(({ id }) => id === track.id)));
const chase = {
  position: vector(),
  target: vector(0, 0, 1),
  up: vector(0, 1, 0),
  fieldOfViewDegrees: 58,
};

/** A race in which the player takes the wheel from a bot now and then, so that inputs matter. */
function occasion({ hasIntro = false, isEnabled = true, mirror = false } = {}) {
  const raced = mirror ? mirrored : track;
  const race = createRace(raced, { entrants: [{}, {}, {}, {}], laps: 1, items: content.items });
  // With no way to run it out, as online.
  const live = Object.assign(new LocalRace(race, raced, 3), { finishWithBots: undefined });
  const rewind = new Rewind(race, raced, 3);
  const finalOrder = () =>
    race.karts
      .toSorted((first, second) => first.progress.place - second.progress.place)
      .map(({ index }) => index);
  const scenes = new SceneSequence(
    {
      cutscenes: content.cutscenes,
      player: new CutscenePlayer(),
      prepare: (scene) => scene,
      isEnabled: () => isEnabled,
    },
    { plan: { mirror }, live, kart: 3, cup: null, hasIntro },
    rewind,
  );
  const hashes = new Map();
  live.onTick = (_, tick) => {
    hashes.set(race.tick, hashRace(race));
    rewind.note(race, tick);
  };
  const readInput = () => packInput(race.tick % 40 < 4 ? { throttle: 0, steer: 0.5 } : undefined);
  const advance = (seconds, raceSeconds = seconds) => {
    live.advance(raceSeconds, readInput);
    return scenes.advance(seconds, chase);
  };
  const advanceUntil = (isThere, seconds = 1 / 60) => {
    for (let frames = 0; frames < 10_000; frames++) {
      const frame = advance(seconds);
      if (isThere(frame)) return frame;
    }
    throw new Error('it never came');
  };
  return { race, scenes, hashes, advance, advanceUntil, finalOrder };
}

test('the finish scene replays the race as it was, and is slowest as the kart is on the line', () => {
  const { scenes, hashes, advance, advanceUntil } = occasion();
  advanceUntil(() => scenes.scene);
  const frames = [];
  for (let frame = advance(1 / 60); scenes.scene.kind === 'finish'; frame = advance(1 / 60)) {
    expect(hashRace(frame.race)).toBe(hashes.get(frame.race.tick));
    const metres = along(
      frame.poses[3].position,
      track.world.start.position,
      track.world.start.forward,
    );
    frames.push({ metres, seconds: frame.seconds, cues: scenes.scene.events });
  }
  const crossing = frames.find(({ cues }) => cues.some(({ name }) => name === 'crossing'));
  expect(Math.abs(crossing.metres)).toBeLessThan(0.1);
  expect(crossing.seconds).toBeCloseTo(1 / 60 / 8, 9);
  // Between ticks too, so that slow motion is smooth.
  expect(frames.every(({ metres }, at) => at === 0 || metres > frames[at - 1].metres)).toBe(true);
});

test('neither slow motion, a stall nor a skip holds up the live race', () => {
  const [watched, unwatched] = [occasion(), occasion({ isEnabled: false })];
  const kinds = new Set();
  for (let frame = 0; !watched.scenes.isOver; frame++) {
    const seconds = frame % 7 === 0 ? 0.45 : 0.02;
    for (const each of [watched, unwatched]) each.advance(seconds);
    kinds.add(watched.scenes.scene?.kind);
    if (watched.scenes.scene?.seconds > 4) watched.scenes.skip();
  }
  expect([...kinds]).toEqual([undefined, 'finish', 'podium']);
  expect(hashRace(watched.race)).toBe(hashRace(unwatched.race));
  expect(unwatched.scenes.isOver).toBe(true);
});

test('the first three stand on the podium, highest first, and each cheers', () => {
  const { scenes, advance, advanceUntil, finalOrder } = occasion();
  const { poses, staging } = advanceUntil(() => scenes.scene?.kind === 'podium', 0.25);
  const { position, up } = staging.podium.frame;
  const heights = finalOrder().map((kart) => along(poses[kart].position, position, up));
  expect(heights.slice(0, 3).map((metres) => metres.toFixed(1))).toEqual(['1.5', '1.0', '0.6']);
  expect(distance(poses[finalOrder()[3]].position, position)).toBeGreaterThan(10);
  const cheers = [];
  while (scenes.scene) cheers.push(...(advance(0.25)?.staging.cheers ?? []));
  expect(cheers.slice(0, 3)).toEqual(finalOrder().slice(0, 3).reverse());
});

test('an intro gives way as soon as the countdown begins without it', () => {
  const { scenes, advance } = occasion({ hasIntro: true });
  expect(advance(1, 0)).toBeDefined();
  expect([advance(0.1), scenes.isInIntro]).toEqual([undefined, false]);
});

test('an intro hands over to the chase camera without a jump', () => {
  const { scenes, advance } = occasion({ hasIntro: true });
  let last;
  while (scenes.isInIntro) last = advance(1 / 60, 0) ?? last;
  expect(distance(last.camera.position, chase.position)).toBeLessThan(0.01);
});

test('each built-in track has its own intro, which names its sections, and others have one too', () => {
  for (const { id, features } of content.tracks) {
    const intro = findScene(content.cutscenes, 'intro', id);
    expect(intro.id).toBe(`intro-${id}`);
    expect(features.map(({ name }) => name)).toEqual(
      expect.arrayContaining(intro.subtitles.map(({ text }) => text)),
    );
  }
  expect(findScene(content.cutscenes, 'intro', 'monza').id).toBe('intro');
});

test("on a mirrored track, an intro's shots of the road are mirrored too", () => {
  const [plain, other] = [false, true].map((mirror) => occasion({ hasIntro: true, mirror }));
  for (let frame = 0; frame < 80; frame++) {
    const [seen, seenInMirror] = [plain, other].map(({ advance }) => advance(0.1, 0).camera);
    for (const key of ['position', 'target'])
      expect(distance({ ...seen[key], x: -seen[key].x }, seenInMirror[key])).toBeLessThan(1e-6);
  }
});
