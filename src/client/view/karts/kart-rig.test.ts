import { readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { ShaderMaterial, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { readGameFiles, withBuiltInModels } from '../../../cli/content.ts';
import { KartRig } from './kart-rig.ts';
import { ModelCache } from './model-cache.ts';
import { prepareModel } from './prepare-model.ts';

const files = readGameFiles();
const { karts, drivers } = files.content;
const models = withBuiltInModels(files);
const preparedModels = new Map();
for (const [id, { bytes, controller }] of models)
  preparedModels.set(id, await prepareModel(new Uint8Array(bytes).buffer, controller));

const rigOf = (kart, driver) =>
  new KartRig(
    { kart, driver },
    preparedModels.get(kart.model),
    preparedModels.get(driver.model),
    () => new ShaderMaterial(),
  );
const placeOf = (node) => node.getWorldPosition(new Vector3());

test('all 30 models are valid glTF', async () => {
  expect([karts.length, drivers.length, models.size]).toEqual([20, 10, 30]);
  for (const [id, { bytes }] of models) {
    const { issues } = await validateBytes(new Uint8Array(bytes));
    expect(
      issues.messages.filter(({ severity }) => severity <= 1),
      id,
    ).toEqual([]);
  }
});

test.each(drivers)(
  '$id ducks in a slipstream, holds an item out, and has three tricks',
  (driver) => {
    const placesWith = (parameter, value) => {
      const rig = rigOf(karts[0], driver);
      rig.driver.set(parameter, value);
      rig.driver.animator.update(0.5);
      const [head, hand] = ['head', 'hand_right'].map((name) => placeOf(rig.socket(name)));
      return { head, hand, wheel: placeOf(rig.kart.socket('steering_wheel')) };
    };
    const seated = placesWith('trick', 0);
    const tucked = placesWith('tuck', 1);
    expect(seated.head.y - tucked.head.y).toBeGreaterThan(0.15);
    expect(tucked.hand.distanceTo(tucked.wheel)).toBeLessThan(0.3);
    expect(seated.hand.z - placesWith('holding', true).hand.z).toBeGreaterThan(0.3);
    const tricks = [1, 2, 3].map((pose) => placesWith('trick', pose));
    for (const [index, { head, hand }] of tricks.entries()) {
      expect(head.y - seated.head.y).toBeGreaterThan(0.15);
      expect(hand.distanceTo(tricks.at(index - 1).hand)).toBeGreaterThan(0.1);
    }
  },
);

test.each(karts)('every driver sits in $id at its seat, with hands at the wheel', (kart) => {
  for (const driver of drivers) {
    const rig = rigOf(kart, driver);
    rig.kart.set('drift', 1);
    rig.kart.trigger('land');
    for (const model of [rig.kart, rig.driver]) model.animator.update(0.1);
    const seat = placeOf(rig.kart.root.getObjectByName('seat'));
    const wheel = placeOf(rig.kart.root.getObjectByName('steering_wheel'));
    expect(rig.driver.root.position.length()).toBe(0);
    expect(placeOf(rig.driver.root).distanceTo(seat)).toBeLessThan(1e-6);
    for (const hand of ['hand_left', 'hand_right'])
      expect(placeOf(rig.socket(hand)).distanceTo(wheel), driver.id).toBeLessThan(0.3);
    expect(placeOf(rig.rotor).y - seat.y, driver.id).toBeGreaterThan(0.7);
  }
});

test.each(drivers)('$id throws with the right arm alone', (driver) => {
  const [throwing, steering] = [rigOf(karts[0], driver), rigOf(karts[0], driver)];
  throwing.driver.trigger('throw');
  for (const rig of [throwing, steering]) {
    rig.driver.set('steer', 0.6);
    rig.driver.animator.update(0.2);
  }
  const moved = (bone) => placeOf(throwing.socket(bone)).distanceTo(placeOf(steering.socket(bone)));
  expect(moved('hand_right')).toBeGreaterThan(0.15);
  expect([moved('hand_left'), moved('head')]).toEqual([0, 0]);
});

test('an entry from a roster without models is drawn by a stand-in', async ({ onTestFinished }) => {
  const realFetch = fetch;
  onTestFinished(() => Object.assign(globalThis, { fetch: realFetch }));
  globalThis.fetch = async ({ pathname }) => {
    const [, id, type] = /models\/(.*)\.(\w+)$/.exec(pathname) ?? [];
    if (type === 'glb') return new Response(models.get(id).bytes);
    return Response.json(id ? models.get(id).controller : [...models.keys()]);
  };
  const roster = JSON.parse(readFileSync('test/fixtures/roster-1.json', 'utf8'));
  const look = { kart: roster.karts[0], driver: { ...roster.drivers[0], model: 'gone' } };
  const cache = new ModelCache(roster, new URL('http://127.0.0.1/'));
  await cache.fetch([look]);
  expect(karts.map(({ id }) => id)).toContain(cache.find(look, 'kart').controller.id);
  expect(drivers.map(({ id }) => id)).toContain(cache.find(look, 'driver').controller.id);
});
