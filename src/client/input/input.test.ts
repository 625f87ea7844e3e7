import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DRIVING_ACTIONS } from './device.ts';
import { Pad, pastDeadZone } from './gamepad.ts';
import { Keyboard } from './keyboard.ts';
import { buttonLabel, keyLabel } from './labels.ts';
import { PlayerInput } from './player-input.ts';
import {
  actionsOf,
  controlSettingsSchema,
  KEYBOARD_HALVES,
  rebind,
  USUAL_KEYS,
  withChanges,
} from './settings.ts';
import { TouchPad } from './touch.ts';

const inputFrom = (devices, settings = {}) =>
  new PlayerInput(devices, () => controlSettingsSchema.parse(settings));

test('no order of rebinding leaves an action without a key, or a key with two actions', () => {
  const codes = [...DRIVING_ACTIONS.flatMap((action) => USUAL_KEYS[action]), 'KeyQ', 'KeyM'];
  const change = fc.tuple(fc.constantFrom(...DRIVING_ACTIONS), fc.constantFrom(...codes));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 30 }), (changes) => {
      let [own, bindings] = [{}, USUAL_KEYS];
      for (const [action, code] of changes) {
        own = rebind(USUAL_KEYS, own, action, code);
        bindings = withChanges(USUAL_KEYS, own);
        expect(bindings[action][0]).toBe(code);
      }
      for (const action of DRIVING_ACTIONS) {
        expect(bindings[action].length).toBeGreaterThan(0);
        for (const code of bindings[action]) expect(actionsOf(bindings, code)).toEqual([action]);
      }
    }),
    { seed: 1 },
  );
});

test('no default is on Shift, and none that is named or shared is Space', () => {
  const halves = Object.values(KEYBOARD_HALVES).flatMap(Object.values).flat();
  const all = [...halves, ...Object.values(USUAL_KEYS).flat()];
  expect(all.filter((code) => code.startsWith('Shift'))).toEqual([]);
  expect([...halves, USUAL_KEYS.drift[0]]).not.toContain('Space');
});

test('a player’s own key wins over a default, and only what they changed is stored', () => {
  const bindings = withChanges(USUAL_KEYS, { lookBack: ['KeyV'] });
  expect([actionsOf(bindings, 'KeyV'), bindings.drift]).toEqual([['lookBack'], ['Space']]);
  expect(withChanges(USUAL_KEYS, { drift: ['ShiftLeft'] }).drift).toEqual(['ShiftLeft']);
  expect(rebind(USUAL_KEYS, {}, 'rescue', 'KeyT')).toEqual({ rescue: ['KeyT'] });
});

test('a stick does nothing in its dead zone, and then rises from nothing to full', () => {
  const tilts = [0.1, -0.15, 0.16, -0.55, 0.96];
  expect(tilts.map((tilt) => pastDeadZone(tilt, 0.15).toFixed(2))).toEqual([
    '0.00',
    '0.00',
    '0.01',
    '-0.50',
    '1.00',
  ]);
});

test('an unplugged pad lets go of everything', () => {
  const pad = new Pad();
  const player = inputFrom([pad]);
  pad.poll(
    { id: '', mapping: 'standard', axes: [-1, 0], buttons: [{ pressed: true, value: 1 }] },
    0,
  );
  expect(player.read()).toMatchObject({ throttle: 1, steer: 1 });
  pad.poll(undefined, 0);
  expect(player.read()).toMatchObject({ throttle: 0, steer: 0 });
});

test('a tap between two ticks counts once, and a button is held while any finger is on it', () => {
  const touch = new TouchPad();
  const player = inputFrom([touch]);
  touch.put(1, 'item');
  touch.put(1, undefined);
  expect([player.read().item, player.read().item]).toEqual([true, false]);
  touch.put(1, 'drift');
  touch.put(2, 'drift');
  touch.put(1, undefined);
  expect([player.read().drift, player.read().drift]).toEqual([true, true]);
});

test('a thumb that landed on the item keeps it, and lets it go with the brake still on', () => {
  const touch = new TouchPad();
  const player = inputFrom([touch]);
  const readAfter = (action) => {
    touch.put(1, action);
    const { item, drift, throttle } = player.read();
    return [item, drift, throttle < 0, player.isHeld('lookBack')].map(Number).join('');
  };
  const slide = ['item', 'lookBack', 'drift', 'brake', undefined, undefined];
  expect(slide.map(readAfter)).toEqual(['1000', '1000', '1100', '1010', '0010', '0000']);
  // A thumb that only rolls over the item's button uses the item at once.
  expect(['drift', 'item', 'drift'].map(readAfter)).toEqual(['0100', '1000', '0100']);
});

test('the throttle opens by itself only while touch is the device in use', () => {
  const [keyboard, touch] = [new Keyboard(USUAL_KEYS), new TouchPad()];
  const player = inputFrom([keyboard, touch]);
  expect(player.read().throttle).toBe(0);
  touch.usedMilliseconds = 5;
  expect(player.read().throttle).toBe(1);
  expect(inputFrom([touch], { autoAccelerate: 'never' }).read().throttle).toBe(0);
  touch.put(1, 'brake');
  expect(player.read().throttle).toBe(-1);
});

test('labels are what is printed on the device', () => {
  const azerty = new Map([['KeyW', 'z']]);
  expect(['KeyW', 'ShiftLeft', 'ArrowLeft'].map((code) => keyLabel(code, azerty))).toEqual([
    'Z',
    'Shift',
    '←',
  ]);
  expect(['Vendor: 054c', 'Xbox'].map((id) => buttonLabel(5, id))).toEqual(['R1', 'RB']);
});
