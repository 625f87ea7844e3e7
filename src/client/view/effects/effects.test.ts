import { Group, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { builtInTrack, content, oval, scene } from '../../../../test/support/scenes.ts';
import { effectsSchema, findTheme } from '../../../game/content/index.ts';
import { createDrawnKart, readDrawnRace } from '../../../game/play/index.ts';
import { createPose } from '../../../kit/camera/index.ts';
import { QUALITIES } from '../quality.ts';
import { instancesFor } from './effect-instance.ts';
import { EffectTarget, readKart } from './effect-target.ts';
import { Effects } from './effects.ts';
import { Marks } from './marks.ts';
import { Particles } from './particles.ts';
import { SpeedLines } from './speed-lines.ts';

const OVAL = oval();
const listOf = (...effects) =>
  effectsSchema.parse({
    format: 'whirlkart-effects',
    version: 1,
    effects: effects.map((effect, at) => ({
      id: `e${at}`,
      parts: [{ kind: 'sprite' }],
      ...effect,
    })),
  }).effects;

function frameOf(drawn, poses, extra = {}) {
  const [{ position, forward }] = poses;
  const camera = {
    position: new Vector3().copy(position).addScaledVector(forward, -6),
    target: position,
  };
  return {
    drawn,
    poses,
    seconds: 0.1,
    events: [],
    focus: 0,
    camera,
    ...extra,
  };
}

/** One effect on one kart, with nothing drawn. */
function decide(effect) {
  const kart = createDrawnKart();
  const drawn = { karts: [kart], items: [{ id: 'jam', kind: 'trap' }] };
  const target = Object.assign(new EffectTarget(), {
    kart: 0,
    kartId: 'pippin',
    driverId: 'rusty',
  });
  const [instance] = instancesFor(listOf(effect), target, ['kart']);
  const step = (extra = {}) => {
    const frame = frameOf(drawn, [createPose()], extra);
    readKart(target, frame, extra.isSnowy);
    instance.step(frame, extra.isCut);
    return instance;
  };
  const triggers = (event) => step({ events: [{ kart: 0, ...event }] }).begins;
  return { kart, target, instance, step, triggers };
}

/** The whole assembly, on figures whose every socket is at the kart's origin. */
function assemble(list, track = OVAL, options = {}) {
  const { race, kart, run } = scene(track, options);
  const look = { kart: content.karts[0], driver: content.drivers[0] };
  const figures = race.karts.map(() => {
    const figure = new Group();
    const parts = { axles: figure, socket: () => figure, presence: { value: 1 } };
    return Object.assign(figure, parts, { look, flight: 0, cues: [] });
  });
  const clock = { value: 0 };
  const materials = { settings: QUALITIES.high, uniforms: { seconds: clock } };
  const effects = new Effects(
    track,
    findTheme(content.themes, track.look.theme),
    figures,
    materials,
    list,
  );
  const draw = (extra = {}) => {
    for (const { index, position, up, forward } of race.karts) {
      const basis = new Matrix4().makeBasis(new Vector3().crossVectors(up, forward), up, forward);
      figures[index].position.copy(position);
      figures[index].matrixWorld.copy(basis).setPosition(figures[index].position);
    }
    const drawn = readDrawnRace({ race, track, poses: race.karts, tickShare: 1 });
    const frame = frameOf(drawn, race.karts, extra);
    clock.value += frame.seconds;
    effects.update(frame);
  };
  const find = (type) => effects.children.find((child) => child instanceof type);
  const thrown = () => find(Particles).children[0].geometry.instanceCount;
  draw({ seconds: 0 });
  return { race, kart, run, effects, draw, find, thrown };
}

test('a lasting effect bursts once, flows while it holds, and then dies away', () => {
  const { kart, step } = decide({ when: { driftTier: 2, surface: 'road' } });
  kart.driftTier = 1;
  expect(step()).toMatchObject({ begins: false, flow: 0 });
  kart.driftTier = 2;
  expect(step()).toMatchObject({ begins: true, flow: 1 });
  expect(step()).toMatchObject({ begins: false, flow: 1, strength: 1 });
  kart.surface = undefined;
  expect(step()).toMatchObject({ flow: 0, strength: expect.closeTo(0.375) });
  expect(step().strength).toBe(0);
});

test('an event plays an effect for its seconds of race time, if it meets the conditions', () => {
  const { step, triggers } = decide({
    on: 'land',
    seconds: 0.25,
    when: { minImpactMetresPerSecond: 5 },
  });
  expect(triggers({ type: 'land', metresPerSecond: 4 })).toBe(false);
  expect(triggers({ type: 'wall', metresPerSecond: 9 })).toBe(false);
  expect(triggers({ type: 'land', metresPerSecond: 9, kart: 1 })).toBe(false);
  expect(triggers({ type: 'land', metresPerSecond: 9 })).toBe(true);
  expect([0, 0, 0.2, 0.1].map((seconds) => step({ seconds }).flow)).toEqual([1, 1, 1, 0]);
});

test('a hit knows its item, and that a shield which is gone by now took it', () => {
  const { instance, triggers } = decide({ on: 'hit', when: { is: 'shielded', item: 'jam' } });
  expect(triggers({ type: 'hit', item: 'jam', shielded: false })).toBe(false);
  expect(triggers({ type: 'hit', item: 'cork', shielded: true })).toBe(false);
  expect(triggers({ type: 'hit', item: 'jam', shielded: true })).toBe(true);
  expect(instance.item.id).toBe('jam');
});

test('the end of a state is a trigger, but not across a cut', () => {
  const { kart, step } = decide({ on: 'end', when: { is: 'frozen' } });
  const begins = (isFrozen, isCut = false) => {
    kart.isFrozen = isFrozen;
    return step({ isCut }).begins;
  };
  expect([begins(true), begins(false), begins(false)]).toEqual([false, true, false]);
  expect([begins(true), begins(false, true)]).toEqual([false, false]);
});

test('an animation event is a trigger', () => {
  const { target, step } = decide({ onCue: 'release' });
  target.cues = ['thud'];
  expect(step().begins).toBe(false);
  target.cues = ['thud', 'release'];
  expect(step().begins).toBe(true);
});

test('a boost is matched by its kind, and grass is snow in a snowy theme', () => {
  const { kart, step } = decide({ when: { boost: 'pad', surface: 'snow' } });
  kart.surface = 'grass';
  kart.boost = 'pad';
  expect([step().flow, step({ isSnowy: true }).flow]).toEqual([0, 1]);
  kart.boost = 'item';
  expect(step({ isSnowy: true }).flow).toBe(0);
});

test('every kind of boost has its own flames and its own burst', () => {
  for (const boost of Object.keys(scene(OVAL).kart.boostTicks)) {
    const own = content.effects.filter(({ when }) => when.boost?.includes(boost));
    expect(own.map(({ id }) => id)).toEqual(
      expect.arrayContaining([`boost-flames-${boost}`, `boost-kick-${boost}`]),
    );
  }
});

test('a slipstream flows as thickly as it has built up', () => {
  const { kart, step } = decide({ when: { is: 'slipstreaming' } });
  const flows = [0, 0.25, 0.9].map((share) => {
    kart.slipstreamShare = share;
    return step().flow;
  });
  expect(flows).toEqual([0, 0.25, 0.9]);
});

test('a thrown trap splashes once, as it lands, and a dropped one never does', () => {
  const splash = { source: 'trap', on: 'end', when: { is: 'thrown' } };
  const list = listOf({ ...splash, parts: [{ kind: 'particles', count: 1 }] });
  const countsAfter = (throttle) => {
    const { kart, run, draw, thrown } = assemble(list, OVAL, { items: content.items });
    Object.assign(kart.gear, {
      item: content.items.findIndex(({ id }) => id === 'jam'),
      usesLeft: 1,
    });
    run(2, (tick) => ({ item: tick === 0, throttle }));
    return [10, 60, 10].map((ticks) => {
      run(ticks, {}, () => draw({ seconds: 1 / 60 }));
      return thrown();
    });
  };
  expect([countsAfter(-1), countsAfter(0)]).toEqual([
    [0, 1, 1],
    [0, 0, 0],
  ]);
});

test('an effect that is off, or is for other karts or drivers, never runs', () => {
  expect(decide({ karts: ['other', 'pippin'], drivers: 'rusty' }).instance).toBeDefined();
  for (const limit of [{ karts: 'other' }, { drivers: 'other' }, { enabled: false }])
    expect(decide(limit).instance).toBeUndefined();
});

test('a stream keeps its rate at any frame length, stops in a pause, and is cleared by a cut', () => {
  for (const seconds of [1 / 240, 1 / 4]) {
    const { draw, thrown } = assemble(listOf({ parts: [{ kind: 'particles', perSecond: 300 }] }));
    for (let frame = 0; frame < 2 / seconds; frame++) draw({ seconds });
    const before = thrown();
    expect(Math.abs(before - 600)).toBeLessThan(30);
    draw({ seconds: 0 });
    expect(thrown()).toBe(before);
    draw({ seconds: 0, isCut: true });
    expect(thrown()).toBe(0);
  }
});

test('the list can be replaced in a running race', () => {
  const burst = (count) => listOf({ on: 'hop', parts: [{ kind: 'particles', count }] });
  const { effects, draw, thrown } = assemble(burst(3));
  draw({ events: [{ type: 'hop', kart: 0 }] });
  effects.replace(burst(10));
  draw({ events: [{ type: 'hop', kart: 0 }] });
  expect(thrown()).toBe(13);
});

test('speed lines show in a boost, but not under reduced motion', () => {
  const { kart, draw, find } = assemble(content.effects);
  kart.boostTicks.pad = 30;
  draw();
  expect(find(SpeedLines).visible).toBe(true);
  draw({ reducedMotion: true });
  expect(find(SpeedLines).visible).toBe(false);
});

test('marks lie on walls and ceilings', () => {
  const list = listOf({ when: { is: 'grounded' }, parts: [{ kind: 'mark' }] });
  const { kart, run, draw, find } = assemble(list, builtInTrack('neon-walls'));
  const marks = find(Marks);
  const seen = { wall: 0, ceiling: 0 };
  run(60 * 90, undefined, (tick) => {
    if (tick % 6 > 0) return;
    const before = marks.geometry.instanceCount;
    draw();
    if (marks.geometry.instanceCount === before || kart.up.y > 0.2) return;
    const at = before * marks.geometry.attributes.end.data.stride;
    const end = new Vector3().fromArray(marks.data, at + 8).sub(kart.position);
    expect(Math.abs(end.dot(kart.up))).toBeLessThan(0.3);
    expect(Math.abs(new Vector3().fromArray(marks.data, at + 12).dot(kart.up))).toBeLessThan(0.3);
    seen[kart.up.y < -0.8 ? 'ceiling' : 'wall']++;
  });
  expect(Math.min(seen.wall, seen.ceiling)).toBeGreaterThan(5);
});

test('a race with items fills the pools with finite numbers, and makes no new objects', () => {
  const options = { entrants: [{}, {}, {}, {}], items: content.items };
  const { race, run, effects, draw, find, thrown } = assemble(
    content.effects,
    builtInTrack('clover-hills'),
    options,
  );
  const objects = () => effects.getObjectsByProperty('isObject3D', true).length;
  const before = objects();
  const events = [];
  run(60 * 30, undefined, (tick) => {
    events.push(...race.events);
    if (tick % 6 === 0) draw({ events: events.splice(0) });
  });
  expect(thrown()).toBeGreaterThan(200);
  for (const { data } of [...find(Particles).children, find(Marks)])
    expect(data.every(Number.isFinite)).toBe(true);
  expect(objects()).toBe(before);
});
