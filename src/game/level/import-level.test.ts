import { describe, expect, test } from 'vitest';
import {
  bakeLevel,
  block,
  ellipse,
  field,
  PLAIN_LEVEL,
  ribbon,
  roadAlong,
} from '../../../test/support/levels.ts';
import { distance, vector } from '../../base/math/index.ts';
import { buildTrack, formatTrack, parseTrack, useOf } from '../track/index.ts';
import { stationAt } from '../world/index.ts';
import { importLevel } from './index.ts';

const NAMES = { id: 'level', name: 'Level' };
const ROAD = { ...NAMES, road: ['Blacktop'] };
const cart = {
  name: 'Cart',
  triangles: block([0, 0, 0], [2, 2, 4]),
  at: [0, 0, 40],
  movesTo: [0, 0, 80],
};

async function imported(entries, options = ROAD, earlier = undefined) {
  const baked = await bakeLevel(entries);
  const result = importLevel(baked, options, earlier);
  // What is written must read back, since the next import starts from that.
  const file = JSON.parse(formatTrack(result.file));
  return { ...result, file, mesh: baked.mesh, track: buildTrack(file, { get: () => baked.mesh }) };
}

describe('names and extras', () => {
  test('set the road, the start, zones and movers, with no options', async () => {
    const { file, track } = await imported(
      [
        field(),
        { name: 'Loop', material: 'Asphalt.001', triangles: ribbon(ellipse()) },
        { name: 'wk_start', at: [0, 0, -60], turnDegrees: -90 },
        { name: 'Boost', at: [90, 0, 0], extras: { whirlkart: 'pad' } },
        { name: 'wk_box.001', triangles: block([-90, 0, 0], [1, 1, 1]) },
        { name: 'wk_find Old well', at: [0, 0, 0] },
        { name: 'wk_gravity', triangles: block([0, 0, 100], [20, 10, 20]) },
        { ...cart, name: 'Cart wk_hit' },
      ],
      NAMES,
    );
    expect(distance(track.world.start.position, vector(0, 0, -60))).toBeLessThan(2);
    expect(track.world.start.forward.x).toBeLessThan(-0.9);
    expect(file.zones.map(({ kind, position }) => [kind, position])).toEqual([
      ['pad', [90, 0, 0]],
      ['box', [-90, 0, 0]],
      ['find', [0, 0, 0]],
      ['gravity', [0, 0, 100]],
    ]);
    expect([file.zones[2].name, file.zones[3].down, file.movers[0].effect]).toEqual([
      'Old well',
      'surface',
      'hit',
    ]);
    expect(track.look.level.model.parts.length).toBe(2);
  });

  test.each([
    ['Lake', 'Water', {}, 'water', false],
    ['Ferns wk_scenery', 'Paint', {}, 'scenery', false],
    ['Guard', 'Paint', { whirlkart: 'wall hidden' }, 'wall', true],
    ['Ice field', 'Sand', {}, 'sand', false],
    ['Patch wk_ice', 'Sand', {}, 'ice', false],
    ['Checkpoint.003', 'Paint', {}, 'scenery', false],
    ['Office', 'Service', {}, 'grass', false],
  ])('make "%s" of "%s" %j into %s', async (name, material, extras, role, isHidden) => {
    const { file, mesh } = await imported([
      ...PLAIN_LEVEL,
      { name, material, extras, triangles: block([0, 0, 0], [4, 1, 4]) },
    ]);
    const { level } = parseTrack(JSON.stringify(file));
    expect(useOf(mesh, mesh.parts.at(-1), level)).toEqual({ role, isHidden, isRoad: false });
  });

  test('make an arena of a level that has spawns', async () => {
    const { file } = await imported([field(50), { name: 'wk_spawn', at: [5, 0, 5] }], NAMES);
    expect([file.kind, file.spawns.length, file.zones.length]).toEqual(['arena', 1, 6]);
  });
});

describe('importing again', () => {
  const LARGER = [field(), roadAlong(ellipse(110, 60))];

  test('changes nothing if the level is the same', async () => {
    const { file } = await imported([...PLAIN_LEVEL, cart]);
    for (const options of [ROAD, NAMES])
      expect((await imported([...PLAIN_LEVEL, cart], options, file)).file).toEqual(file);
  });

  test('follows a changed road, and keeps what the maker added where it stood', async () => {
    const first = await imported([...PLAIN_LEVEL, cart]);
    const at = first.track.course.routes[0].stations.find(
      ({ position }) => Math.abs(position.x) < 1.5,
    );
    const edited = {
      ...first.file,
      theme: 'snow',
      level: { ...first.file.level, ground: 'sand', parts: [{ name: 'Field', role: 'ice' }] },
      features: [{ kind: 'pad', atMetres: Math.round(at.metres) }],
      props: [{ model: 'oak', position: [0, 0, 0] }],
      movers: [{ ...first.file.movers[0], effect: 'hit' }],
    };
    const { file, track, lengthMetres } = await imported(
      [...LARGER, cart, { ...cart, name: 'Second' }],
      NAMES,
      edited,
    );
    expect(lengthMetres).toBeGreaterThan(first.lengthMetres + 50);
    expect(file).toMatchObject({
      theme: 'snow',
      props: edited.props,
      level: { ground: 'sand', parts: edited.level.parts },
    });
    expect(file.movers.map(({ node, effect }) => [node, effect])).toEqual([
      ['Second', 'push'],
      ['Cart', 'hit'],
    ]);
    expect(
      distance(stationAt(track.course.routes[0], file.features[0].atMetres).position, at.position),
    ).toBeLessThan(4);
  });

  test('keeps a corrected course and a deleted mover, import after import', async () => {
    const first = await imported([...PLAIN_LEVEL, cart]);
    const points = first.file.points.with(3, { ...first.file.points[3], widthMetres: 9 });
    let file = { ...first.file, points, movers: [] };
    for (const entries of [LARGER, PLAIN_LEVEL])
      ({ file } = await imported([...entries, cart], ROAD, file));
    expect([file.points, file.movers]).toEqual([points, []]);
    const anew = await imported([...PLAIN_LEVEL, cart], { ...ROAD, findAnew: true }, file);
    expect([anew.dropsCorrections, anew.file.points[3].widthMetres > 12]).toEqual([true, true]);
  });

  test("lays a new flight under the maker's own pad, and leaves a file alone that needs no change", async () => {
    const open = (steps) => [field(300), roadAlong(ellipse(160, 110).slice(0, steps))];
    const first = await imported(open(100));
    const edited = {
      ...first.file,
      features: [{ kind: 'pad', atMetres: 100 }, ...first.file.features],
    };
    expect((await imported(open(100), NAMES, edited)).file).toEqual(edited);
    const { file } = await imported(open(92), NAMES, edited);
    const fresh = await imported(open(92), NAMES, first.file);
    expect(file.features).toMatchObject([...fresh.file.features, { kind: 'pad' }]);
  });

  test('at another scale moves the props with the level', async () => {
    const first = await imported(PLAIN_LEVEL);
    const { file, lengthMetres } = await imported(
      PLAIN_LEVEL,
      { ...NAMES, scale: 2 },
      { ...first.file, props: [{ model: 'oak', position: [10, 0, 5] }] },
    );
    expect([file.props[0].position, Math.round(lengthMetres / first.lengthMetres)]).toEqual([
      [20, 0, 10],
      2,
    ]);
  });

  test('turns the course round, and keeps it so', async () => {
    const first = await imported(PLAIN_LEVEL);
    const second = await imported(PLAIN_LEVEL, { ...NAMES, reverse: true }, first.file);
    const third = await imported(PLAIN_LEVEL, NAMES, second.file);
    for (const { track } of [second, third])
      expect(distance(track.world.start.forward, first.track.world.start.forward)).toBeGreaterThan(
        1.9,
      );
  });

  test('says so when a mover that the maker changed has lost its node', async () => {
    const first = await imported([...PLAIN_LEVEL, cart]);
    const edited = { ...first.file, movers: [{ ...first.file.movers[0], phase: 0.5 }] };
    const { file, changes } = await imported(PLAIN_LEVEL, NAMES, edited);
    expect([file.movers, changes]).toEqual([
      [],
      ['The level no longer has "Cart" to move, so its mover is gone.'],
    ]);
  });

  test('as an arena, and back as a circuit', async () => {
    const first = await imported(PLAIN_LEVEL);
    const arena = await imported(PLAIN_LEVEL, { ...NAMES, kind: 'arena' }, first.file);
    const back = await imported(PLAIN_LEVEL, { ...NAMES, kind: 'circuit' }, arena.file);
    expect([arena.track.course, arena.file.spawns.length]).toEqual([undefined, 12]);
    expect(parseTrack(JSON.stringify(back.file))).toEqual(parseTrack(JSON.stringify(first.file)));
  });
});
