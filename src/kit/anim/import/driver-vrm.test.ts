import { NodeIO } from '@gltf-transform/core';
import { describe, expect, test } from 'vitest';
import { bring, near, said } from '../../../../test/support/drivers.ts';
import { addBox, humanoid } from '../../../../test/support/humanoid.ts';
import { PLAIN } from '../../../../test/support/rigs.ts';
import { parseModel } from '../node/gltf.ts';
import { dropUnusedVertices } from '../node/gltf-vrm.ts';
import { writeGlb } from '../node/index.ts';
import { bakeParts, pointsOf, sceneOf } from './parts.ts';
import { worldPlace } from './pose.ts';
import { turnAbout, Y } from './space.ts';

describe('a VRM', () => {
  const TABLE = {
    hips: 'hips',
    spine: 'spine',
    head: 'head',
    UpperArm: 'arm',
    LowerArm: 'forearm',
    Hand: 'hand',
    UpperLeg: 'thigh',
    LowerLeg: 'shin',
    Foot: 'foot',
  };

  /** Its names say the wrong side, and it has a second body that only its wearer should see. */
  async function avatar(rotation, edit) {
    const { document, joints } = humanoid(PLAIN, { sides: ['R', 'L'], armature: { rotation } });
    addBox(document, joints.hips, 'Headless');
    await writeGlb(document);
    const { json, resources } = await new NodeIO().writeJSON(document);
    const indexOf = (name) => json.nodes.findIndex((node) => node.name === name);
    const bones = Object.entries(TABLE).flatMap(([bone, part]) =>
      (joints[part] ? [''] : ['left', 'right']).map((side) => ({
        bone: side + bone,
        node: indexOf(joints[`${part} ${side}`.trim()].getName()),
      })),
    );
    edit(json, bones, indexOf('Headless'));
    const read = await parseModel(Buffer.from(JSON.stringify(json)), (uri) => resources[uri]);
    const named = (name) => read.getRoot().listNodes()[indexOf(name)];
    const result = bring(read);
    expect(result.controller.bones).toMatchObject({
      upper_arm_right: 'UpperArm.L',
      shin_left: 'LowerLeg.R',
    });
    expect(worldPlace(named('Hand.L'))).toEqual(near([-0.15, 0.36, 0.4]));
    expect(named('Headless').getMesh()).toBeNull();
    return result;
  }

  test('0.x faces -Z, and may come from an exporter that writes -1', async () => {
    const result = await avatar(turnAbout(Y, Math.PI), (json, humanBones, copy) => {
      const meta = {
        title: 'Box',
        author: 'Tests',
        licenseName: 'CC_BY',
        commercialUssageName: 'Disallow',
      };
      const meshAnnotations = [{ mesh: json.nodes[copy].mesh, firstPersonFlag: 'FirstPersonOnly' }];
      json.extensions = {
        VRM: { meta, humanoid: { humanBones }, firstPerson: { meshAnnotations } },
      };
      json.extensionsUsed = ['VRM', 'KHR_materials_unlit'];
      json.nodes[0].skin = -1;
      json.meshes[0].primitives[0].targets = [{ POSITION: 0, TANGENT: -1 }];
    });
    expect(said(result, 'facing')).toContain('-z is forward');
    expect(said(result, 'licence')).toBe('Box by Tests; CC_BY; no commercial use');
  });

  test('1.0 may require its extensions', async () => {
    const result = await avatar([0, 0, 0, 1], (json, bones, node) => {
      const humanBones = Object.fromEntries(bones.map(({ bone, node }) => [bone, { node }]));
      const meta = {
        name: 'Box',
        authors: ['A', 'B'],
        avatarPermission: 'everyone',
        commercialUsage: 'corporation',
      };
      const firstPerson = { meshAnnotations: [{ node, type: 'firstPersonOnly' }] };
      json.extensions = { VRMC_vrm: { meta, humanoid: { humanBones }, firstPerson } };
      json.extensionsRequired = ['VRMC_vrm', 'VRMC_springBone', 'VRMC_materials_mtoon'];
    });
    expect(said(result, 'licence')).toBe(
      'Box by A, B; no redistribution; no modification; credit is required',
    );
  });

  test('gives each primitive only the shared vertices that it uses', () => {
    const { document } = humanoid(PLAIN);
    const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
    primitive.setIndices(
      document.createAccessor().setArray(new Uint16Array([80, 81, 82, 82, 81, 85])),
    );
    const drawn = () =>
      bakeParts(sceneOf(document)).map((part) => [part.owner.getName(), pointsOf(part)]);
    const before = drawn();
    dropUnusedVertices(document);
    expect([drawn(), primitive.getAttribute('JOINTS_0').getCount()]).toEqual([before, 4]);
  });
});
