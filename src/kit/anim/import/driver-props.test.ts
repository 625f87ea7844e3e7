import { describe, expect, test } from 'vitest';
import { bring, said } from '../../../../test/support/drivers.ts';
import { addBox, humanoid } from '../../../../test/support/humanoid.ts';
import { ARM, LEG, MIXAMO, PLAIN, RIGS, sides, TRUNK } from '../../../../test/support/rigs.ts';
import { bakeParts, sceneOf } from './parts.ts';

describe('props', () => {
  test.each([false, true])('are hidden anywhere on an arm with no hand (rigid: %s)', (isRigid) => {
    const { document, joints } = humanoid([TRUNK, `${ARM} > finger=Index1.#`, LEG], { isRigid });
    const held = [
      addBox(document, joints['finger right'], 'Blunderbuss', [0.05, 0.05, 0.6]),
      addBox(document, joints['forearm left'], 'Buckler', [0.4, 0.4, 0.05]),
    ];
    const kept = [
      addBox(document, joints['finger left'], 'Mug', [0.2, 0.2, 0.2]),
      addBox(document, joints['arm left'], 'Pauldron'),
      addBox(document, joints['forearm right'], 'Glove.R'),
      addBox(document, joints.head, 'Hat'),
    ];
    const result = bring(document, { keep: ['Mug'] });
    expect(said(result, 'hidden')).toMatch(/^"Buckler", "Blunderbuss" \(/);
    expect([...held, ...kept].map((node) => node.getMesh() !== null)).toEqual([
      false,
      false,
      true,
      true,
      true,
      true,
    ]);
  });

  test.each([false, true])(
    'are told from what is worn by more than a word (rigid: %s)',
    (isRigid) => {
      const { document, joints } = humanoid(MIXAMO, { sides, isRigid });
      addBox(document, joints['collar right'], 'Banner', [0.05, 0.5, 0.3]);
      addBox(document, joints['forearm right'], 'Ring Buoy', [0.1, 0.8, 0.8]);
      addBox(document, joints['hand right'], 'Prop_Hand_R');
      addBox(document, joints['finger left'], 'Ring', [0.03, 0.03, 0.03]);
      for (const side of ['left', 'right']) addBox(document, joints[`collar ${side}`], 'Plate');
      const hidden = said(bring(document), 'hidden').match(/(?<=")\w[^"]*/g);
      expect(hidden.sort()).toEqual(['Banner', 'Prop_Hand_R', 'Ring Buoy']);
    },
  );

  test('are hidden on a socket that hangs from the root, but a plinth stays', () => {
    const { document, joints } = humanoid(...RIGS.Unreal);
    addBox(document, joints['(hand) right'], 'SM_Thing');
    const plinth = addBox(document, joints.root, 'Base', [1, 0.1, 1]);
    expect(said(bring(document), 'hidden')).toContain('"SM_Thing" (');
    expect(plinth.getParentNode()).toBe(joints.root);
  });

  test("are cut out of the body's mesh when they have a joint of their own", () => {
    const [cut, kept] = [[], ['Sword.L', 'Sword.R']].map((keep) => {
      const { document } = humanoid([...PLAIN, 'hand > finger=Sword.#']);
      const result = bring(document, { keep });
      return [said(result, 'hidden').split(' (')[0], bakeParts(sceneOf(document)).length];
    });
    expect([cut, kept]).toEqual([
      ['"Sword.L", "Sword.R"', 15],
      ['', 17],
    ]);
  });
});

test('a capsule that "has" a collider is hidden round a skinned body, and a hat is not', () => {
  const { document, joints } = humanoid(PLAIN);
  addBox(document, sceneOf(document), 'Capsule', [0.7, 1.9, 0.7], [0, 0.95, 0]).setExtras({
    collider: 'capsule',
  });
  addBox(document, joints.head, 'Hat', [0.4, 0.02, 0.4]).setExtras({ collider: 'box' });
  expect(said(bring(document), 'hidden')).toMatch(/^"Capsule" \(/);
});
