import { describe, expect, test } from 'vitest';
import { GAS, OVAL, oval, scene, trackFile } from '../../../../test/support/scenes.ts';
import { distance } from '../../../base/math/index.ts';
import { cloneRace, createRace, hashRace, runBots, stepRace } from '../../race/index.ts';
import { courseOf } from '../../replay/index.ts';
import { buildTrack, mirrorTrack, validateTrack } from '../../track/index.ts';
import { boxAt, createFrame, metresFromBox, poseAt } from '../../world/index.ts';

const path = (points, loops = false) => ({ kind: 'path', points, loops });
/** A van that goes to and fro across the first straight. */
const crossing = (extra = {}) => ({
  model: 'van',
  position: [-30, 0, 100],
  turnDegrees: 90,
  scale: 1.5,
  seconds: 5,
  motion: path([[30, 0, 100]]),
  ...extra,
});
const positionAt = (track, seconds) =>
  Object.values(poseAt(createFrame(), track.world.movers[0], seconds).position)
    .map(Math.round)
    .map((metres) => metres + 0);

describe('a pose depends on the time alone', () => {
  test.each([
    [
      'a path, there and back',
      crossing(),
      [
        [0, [-30, 0, 100]],
        [1.25, [0, 0, 100]],
        [2.5, [30, 0, 100]],
        [500, [-30, 0, 100]],
      ],
    ],
    ['a phase', crossing({ phase: 0.5 }), [[0, [30, 0, 100]]]],
    [
      'a swing',
      {
        model: 'ball',
        position: [0, 1, 100],
        seconds: 4,
        motion: { kind: 'swing', degrees: 90, pivotMetres: 10 },
      },
      [
        [0, [0, 1, 100]],
        [1, [10, 11, 100]],
        [3, [-10, 11, 100]],
      ],
    ],
  ])('%s', (_, mover, places) => {
    const track = oval({ movers: [mover] });
    expect(places.map(([seconds]) => [seconds, positionAt(track, seconds)])).toEqual(places);
  });

  test('a spin turns a quarter in a quarter of its round', () => {
    const { world } = oval({ movers: [{ model: 'beam', seconds: 8, motion: { kind: 'spin' } }] });
    expect(poseAt(createFrame(), world.movers[0], 2).forward.x).toBeCloseTo(1, 6);
  });

  test.each([
    crossing({
      motion: path(
        [
          [20, 0, 90],
          [0, 3, 140],
        ],
        true,
      ),
      turnDegrees: 20,
    }),
    {
      model: 'beam',
      position: [4, 1, 100],
      turnDegrees: 30,
      motion: { kind: 'spin', axis: [1, 2, 0.5] },
    },
    { model: 'ball', position: [4, 1, 100], turnDegrees: 30, motion: { kind: 'swing' } },
  ])('mover %# is its own mirror image on a mirrored track', (mover) => {
    const file = trackFile(OVAL, { movers: [mover] });
    const [plain, mirrored] = [file, mirrorTrack(file)].map((each) =>
      boxAt(createFrame(), buildTrack(each).world.movers[0], 1.3),
    );
    for (const key of ['position', 'forward', 'up'])
      expect(distance({ ...plain[key], x: -plain[key].x }, mirrored[key])).toBeLessThan(1e-6);
  });
});

describe('a mover', () => {
  /** The kart stands still in the van's way. */
  function runOver(effect) {
    const play = scene(
      oval({ movers: [crossing({ effect })], road: { edge: 'open', widthMetres: 100 } }),
    );
    play.place(100);
    let spun = false;
    play.run(300, {}, () => {
      spun ||= play.kart.gear.spinTicks > 0;
    });
    return { movedMetres: Math.hypot(play.kart.position.x, play.kart.position.z - 100), spun };
  }

  test.each([
    ['push', true, false],
    ['hit', true, true],
    ['none', false, false],
  ])('with the effect %s moves a kart: %s, and spins it: %s', (effect, moves, spins) => {
    const { movedMetres, spun } = runOver(effect);
    expect([movedMetres > 2, spun]).toEqual([moves, spins]);
  });

  test('cannot be driven through, and cannot press a kart through a wall', () => {
    const track = oval({
      movers: [
        crossing({ position: [0, 0, 100], scale: 5, seconds: 3, motion: path([[8, 0, 100]]) }),
      ],
    });
    const play = scene(track);
    play.place(40);
    play.run(200, GAS, () => {
      const box = boxAt(createFrame(), track.world.movers[0], play.race.tick / 60);
      expect(
        metresFromBox({ ...play.kart.position, y: 0.9 }, box, track.world.movers[0].halfSize),
      ).toBeGreaterThan(0);
      expect(Math.abs(play.kart.position.x)).toBeLessThan(12);
    });
    expect(play.eventsOf('wall').length).toBeGreaterThan(0);
  });

  test('carries a standing kart over a gap, and up', () => {
    const ferry = {
      model: 'platform',
      effect: 'carry',
      position: [0, 0, 96],
      seconds: 12,
      phase: 0.75,
      motion: path([[0, 3, 140]]),
    };
    const play = scene(
      oval({ movers: [ferry], features: [{ kind: 'gap', fromMetres: 104, toMetres: 150 }] }),
    );
    play.place(96, 0, play.kart, 0.2);
    play.run(360, {});
    expect(distance(play.kart.position, { x: 0, y: 3.2, z: 140 })).toBeLessThan(0.5);
    expect([play.kart.mode, play.kart.rescue.count]).toEqual(['ground', 0]);
  });

  test('turns a kart that stands on it', () => {
    const table = {
      model: 'platform',
      effect: 'carry',
      position: [0, 0, 100],
      seconds: 8,
      motion: { kind: 'spin' },
    };
    const play = scene(oval({ movers: [table] }));
    play.place(100, 0, play.kart, 0.2);
    play.run(120, {});
    expect(play.kart.forward.x).toBeCloseTo(1, 1);
  });

  test('adds nothing to a race, which rolls back as before', () => {
    const track = oval({ movers: [crossing({ effect: 'hit' })] });
    const race = createRace(track, { entrants: [{}, {}, {}] });
    while (race.tick < 400) stepRace(race, [GAS], track);
    const copy = cloneRace(race);
    for (const each of [race, copy]) while (each.tick < 700) stepRace(each, [GAS], track);
    expect(hashRace(copy)).toBe(hashRace(race));
    expect(JSON.stringify(race)).not.toContain('mover');
  });
});

describe('bots keep clear', () => {
  function touchesOf(extra, skill = 'hard') {
    const track = oval(extra);
    let touches = 0;
    const race = runBots(createRace(track, { entrants: [{ skill }], laps: 8 }), track, (events) => {
      touches += events.filter(({ type }) => type === 'wall' || type === 'rescue').length;
    });
    expect(race.karts[0].progress.finished).toBe(true);
    return touches;
  }

  test.each([
    ['of traffic that crosses', [crossing()]],
    [
      'of a train that fills the road',
      [crossing({ model: 'beam', turnDegrees: 0, scale: 3, seconds: 9 })],
    ],
    [
      'of a pendulum',
      [
        {
          model: 'ball',
          position: [0, 0.2, 100],
          scale: 1.5,
          seconds: 3.3,
          motion: { kind: 'swing' },
        },
      ],
    ],
    [
      'of a sweeper',
      [{ model: 'beam', position: [0, 0, 100], seconds: 4.1, motion: { kind: 'spin' } }],
    ],
    [
      'of traffic on their own road',
      [{ model: 'van', position: [0, 0, 20], seconds: 23, motion: path([[0, 0, 160]]) }],
    ],
  ])('%s', (_, movers) => {
    expect(touchesOf({ movers })).toBeLessThanOrEqual(1);
  });

  test.each(['easy', 'hard'])('of solid props, when %s', (skill) => {
    const props = [-4, 4, -3, 0].map((x, index) => ({
      model: index % 2 ? 'block' : 'oak',
      position: [x, 0, -130 + 70 * index],
    }));
    expect(touchesOf({ props }, skill)).toBe(0);
  });
});

describe('props', () => {
  test.each([
    ['solid', true],
    ['none', false],
    ['scatters', false],
  ])('with the contact %s stop a kart: %s, and count as another course', (contact, stops) => {
    const extra = { props: [{ model: 'block', position: [0, 0, 80], scale: 2, contact }] };
    const play = scene(oval(extra));
    play.place(60);
    play.run(150, GAS);
    const courses = [extra, {}].map((each) => courseOf(validateTrack(trackFile(OVAL, each))));
    expect([play.eventsOf('wall').length > 0, courses[0] !== courses[1]]).toEqual([stops, stops]);
  });

  test('in a row stand along the road, on both sides, across the start line too', () => {
    const row = {
      model: 'cone',
      fromMetres: oval().course.lengthMetres - 20,
      toMetres: 21,
      leftMetres: 5,
      everyMetres: 10,
      bothSides: true,
    };
    const places = oval({ propRows: [row] }).look.props.map(({ frame }) =>
      [frame.position.x, frame.position.z].map((metres) => Math.round(metres) + 0),
    );
    expect(places).toEqual(
      [-20, -10, 0, 10, 20].flatMap((z) => [
        [5, z],
        [-5, z],
      ]),
    );
  });

  test.each([
    [
      { props: [{ model: 'teapot', position: [0, 0, 0] }] },
      /give the hash of a mesh, or one of oak/,
    ],
    [
      { props: [{ model: 'a'.repeat(32), position: [0, 0, 0] }] },
      /the model of "Test" is missing; it is the file meshes\/a+\.wkmesh/,
    ],
    [
      {
        propRows: Array(6).fill({
          model: 'cone',
          fromMetres: 0,
          toMetres: 1000,
          everyMetres: 0.5,
          bothSides: true,
        }),
      },
      /may have 20000 props, not 24012/,
    ],
    [{ movers: [{ motion: { kind: 'spin' } }] }, /needs either a "model" or a "node"/],
    [{ movers: [{ node: 'train', motion: { kind: 'spin' } }] }, /has no such node/],
    [
      { movers: [crossing({ motion: path([[-30, 0, 100]]) })] },
      /two points of its path in the same place/,
    ],
    [{ movers: [crossing({ motion: { kind: 'animation' } })] }, /has no animation/],
  ])('fault %# is refused with its cause', (extra, message) => {
    expect(() => oval(extra)).toThrow(message);
  });
});
