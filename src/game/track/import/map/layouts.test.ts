// @module-tag slow
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  arc,
  asGeoJson,
  asOverpass,
  elementsOf,
  lonLat,
  OVAL_METRES,
  oval,
  path,
  venue,
  way,
} from '../../../../../test/support/venues.ts';
import { buildTrack } from '../../build.ts';
import { importTrack } from '../index.ts';
import { chooseLayout } from '../layout.ts';
import { readSource } from '../readers/read-source.ts';

/** All of an import but the laying of the road, which takes most of its time. */
function choose(content, choice = {}) {
  const notes = [];
  const text = typeof content === 'string' ? content : asGeoJson(content);
  const { chosen, layouts } = chooseLayout(readSource(text, {}), choice, notes);
  const { points, addedMetres = 0 } = chosen.trace(notes);
  const area = points.reduce(
    (sum, to, at) =>
      sum + (points.at(at - 1).east - to.east) * (points.at(at - 1).north + to.north - 120),
    0,
  );
  return { ...chosen, points, layouts, addedMetres, isClockwise: area < 0, notes: notes.join(' ') };
}

const near = (metres) => expect.toSatisfy((value) => Math.abs(value / metres - 1) < 0.003);
const THE_OVAL = { metres: near(OVAL_METRES), addedMetres: 0, isClockwise: false };
const twoWay = { oneway: undefined };
/** A detour from the north straight, 250 m longer than what it replaces. */
const detour = (tags) => way('400,300 360,320 345,460 255,460 240,320 200,300', tags);
const DETOUR_METRES = OVAL_METRES + 261;
const backwards = ({ points, tags }, oneway) => way(points.toReversed(), { ...tags, oneway });

describe('the main circuit', () => {
  test.each(
    Object.entries({
      'a side track that is the longest single way': [way(arc([300, -400], 200, 0, 360, 24))],
      'a longer kart track': [way(arc([300, -900], 500, 0, 360, 24), { sport: 'karting' })],
      'the longer outline of an area': [way(arc([300, 0], 900, 0, 360, 24), { area: 'yes' })],
      'a fence round it all': [
        way(arc([300, 0], 900, 0, 360), { highway: undefined, barrier: 'fence' }),
      ],
      'an escape road': [way('600,0 700,0 1400,-20')],
      'a one-way link against it': [way('0,0 200,100 400,300')],
      'a two-way road that doubles back': [way('500,0 100,100 80,150 100,200 400,300', twoWay)],
      'a longer pit lane': [detour({ name: 'Pit Lane' })],
      'a pit lane in German': [detour({ name: 'Boxengasse' })],
      'a pit lane by its tag': [detour({ raceway: 'pit_lane' })],
      'a pit lane in Spanish': [detour({ name: 'Carril de boxes' })],
      'an escape road by its tag': [detour({ service: 'escape' })],
      'an unnamed pit lane that is a little longer': [way('100,0 180,-90 420,-90 500,0')],
      'a long drag strip': [way('0,-99 5000,-99', { name: 'Drag Strip' })],
      'two dead ends side by side': [
        way('600,0 1600,120', twoWay),
        way('1600,180 600,300', twoWay),
      ],
      'a penalty loop': [detour({ name: 'Long Lap Penalty' })],
      'a disused loop': [detour({ disused: 'yes' })],
      'a gravel loop': [detour({ surface: 'gravel' })],
      'a two-way access road': [detour(twoWay)],
      'a public road': [detour({ highway: 'service' })],
      'a dead end that stops near a junction': [
        way('400,300 350,330 250,330 215,310'),
        way('200,300 100,400'),
      ],
    }),
  )('is the oval beside %s', (_, others) => {
    expect(choose([...others, ...oval()])).toMatchObject(THE_OVAL);
  });

  test('takes an extension, whatever its corners are called', () => {
    for (const name of [
      undefined,
      'Pit Straight',
      'Pits Hairpin',
      'Subida dos Boxes',
      'Club',
      'Jakarta Bend',
    ])
      expect(choose([...oval(), detour({ name })]).metres).toEqual(near(DETOUR_METRES));
  });

  test("keeps to the ways that have the venue's name", () => {
    const found = choose([...oval({ name: 'Heath Park' }), detour()]);
    expect(found).toMatchObject({ ...THE_OVAL, name: 'Heath Park' });
  });

  test('is the same in any order of the ways, cut anywhere and drawn either way', () => {
    const ways = [...venue(), way('600,0 700,0 1400,-20'), detour({ name: 'Pit Lane' })];
    const redrawn = fc.property(
      fc.shuffledSubarray(ways, { minLength: ways.length }),
      fc.infiniteStream(fc.nat(20)),
      (shuffled, draws) => {
        const pieces = shuffled.flatMap(({ points, tags }) => {
          const cut = draws.next().value % points.length;
          return [points.slice(0, cut + 1), points.slice(cut)]
            .filter((part) => part.length > 1)
            .map((part) =>
              draws.next().value % 2 ? way(part, tags) : backwards({ points: part, tags }, '-1'),
            );
        });
        expect(choose(pieces)).toMatchObject({ ...THE_OVAL, name: 'Heath Ring' });
      },
    );
    fc.assert(redrawn, { seed: 1, numRuns: 25 });
  });

  test('is found among 2 to the power of 60 loops', () => {
    const corners = arc([0, 0], 1000, 0, 360, 60);
    const ways = corners.slice(1).flatMap((to, index) => {
      const from = corners[index];
      const inside = from.map((value, axis) => ((value + to[axis]) / 2) * 0.99);
      return [way([from, to]), way([from, inside, to], { name: `Escape road ${index}` })];
    });
    expect(choose(ways).metres).toEqual(near(120 * 1000 * Math.sin(Math.PI / 60)));
  });

  test('crosses itself where an eight has a node at its crossing', () => {
    const [east, west] = [
      path('0,0 200,200 400,0 200,-200 0,0'),
      path('0,0 -100,100 -200,0 -100,-100 0,0'),
    ];
    expect(choose([way(east), way(west)]).metres).toEqual(near(1200 * Math.SQRT2));
  });

  test('is found where each layout is drawn whole, over the others', () => {
    const [south, east, north, west] = oval().map(({ points }) => points);
    const long = [...south, ...east, ...detour().points, ...west];
    const { layouts } = choose([way([...south, ...east, ...north, ...west]), way(long)]);
    expect(layouts.map(({ lengthMetres }) => lengthMetres)).toEqual([
      near(DETOUR_METRES),
      near(OVAL_METRES),
    ]);
  });
});

describe('the direction', () => {
  test.each(['-1', -1, 'reverse', 'T'])('is against the drawing for oneway=%s', (oneway) => {
    const ring = oval({ oneway });
    expect(choose(ring).isClockwise).toBe(true);
    expect(
      choose([
        way(
          ring.flatMap(({ points }) => points),
          { oneway },
        ),
      ]).isClockwise,
    ).toBe(true);
  });

  test.each(['yes', true, 't', 'F'])(
    'is as drawn for oneway=%s, whatever a reversed layout says',
    (oneway) => {
      const relations = [{ rel: 1, role: 'backward', reltags: { type: 'circuit' } }];
      expect(choose(oval({ oneway, '@relations': relations })).isClockwise).toBe(false);
    },
  );

  test('comes from the only one-way piece, or else from the pit lane', () => {
    const [south, ...rest] = oval(twoWay);
    expect(choose([backwards(south, 'yes'), ...rest]).isClockwise).toBe(true);
    const pitLane = way('500,0 450,-20 150,-20 100,0', { name: 'Pit Lane' });
    expect(choose([south, ...rest, pitLane]).isClockwise).toBe(true);
    expect(choose([south, ...rest])).toMatchObject({
      isClockwise: false,
      notes: expect.stringMatching(/--reverse/),
    });
  });

  test('that a way forbids is refused, with its name', () => {
    const [south, ...rest] = oval();
    const wrong = backwards({ ...south, tags: { name: 'South Straight' } }, 'yes');
    expect(() => choose([wrong, ...rest])).toThrow(/against the oneway of "South Straight"/);
  });
});

describe('gaps', () => {
  const withHole = (metres) => {
    const [, ...rest] = oval();
    return [way(`0,0 100,0`), way(`${100 + metres},0 600,0`), ...rest];
  };

  test('that are short are closed and reported, and ends that all but meet are joined', () => {
    const found = choose([...withHole(80), venue().at(-1)]);
    expect(found).toMatchObject({ metres: near(OVAL_METRES), addedMetres: expect.closeTo(80, 0) });
    expect(found.notes).toMatch(/Closed 1 gap with 80 m of new road, at 60\.00000, 20\.00/);
    expect(choose(withHole(1))).toMatchObject(THE_OVAL);
  });

  test('that are long are refused, even beside a small track that closes', () => {
    expect(() => choose(withHole(400))).toThrow(/not a circuit: its ends .* are 400 m apart/);
    const beside = [...withHole(400), venue().at(-1)];
    expect(() => choose(beside)).toThrow(/400 m apart.*--layout 1 for "Hire Karts"/);
    expect(choose(beside, { layout: 1 }).name).toBe('Hire Karts');
  });

  describe('in a long layout, beside a short one that is whole,', () => {
    const [south, east, north, west] = oval();
    const link = venue().at(-2);
    const withEast = (...parts) => choose([south, ...parts, north, west, link]);

    test('are closed if they are short, also up to a junction', () => {
      const found = withEast(way(east.points.slice(0, 5)), way(east.points.slice(8)));
      expect(found).toMatchObject({
        metres: near(OVAL_METRES - 8),
        addedMetres: expect.closeTo(150, 0),
      });
      const cut = choose([south, east, way('600,300 300,300'), way('200,300 0,300'), west, link]);
      expect(cut).toMatchObject({ metres: near(OVAL_METRES), addedMetres: expect.closeTo(100, 0) });
    });

    test('are reported if they are long', () => {
      expect(withEast().notes).toMatch(/Left out 900 m of road that does not close/);
    });

    test('and one reversed way is refused', () => {
      expect(() => withEast(backwards(east, 'yes'))).toThrow(
        /a loop of 21\d\d m closes only.*--layout 1/,
      );
    });
  });

  test('are no reason to join two whole tracks by service roads', () => {
    const roads = ['510,-20 500,-100', '100,-100 100,0'].map((road) =>
      way(road, { highway: 'service' }),
    );
    const side = way('500,-100 500,-500 100,-500 100,-100 500,-100');
    const [south, ...rest] = oval();
    const stub = way('500,0 510,-20');
    expect(choose([south, ...rest, stub, side, ...roads])).toMatchObject(THE_OVAL);
  });

  test('are closed by a public road or a drawn line, if the file has one', () => {
    for (const tags of [{ highway: 'primary', oneway: '-1' }, { highway: undefined }]) {
      const found = choose([...withHole(400), way('100,0 500,0', { ...twoWay, ...tags })]);
      expect(found).toMatchObject(THE_OVAL);
      expect(found.notes).toMatch(/Took 400 m of road/);
    }
  });
});

describe('layouts', () => {
  test('are listed with the main one first, and any can be picked', () => {
    expect(choose(venue()).layouts).toEqual([
      { name: 'Heath Ring', lengthMetres: near(OVAL_METRES) },
      { name: 'Via Short Course', lengthMetres: near(400 + 300 * Math.PI - 2) },
      { name: 'Hire Karts', lengthMetres: near(501) },
    ]);
    expect(choose(venue(), { layout: 3 })).toMatchObject({ name: 'Hire Karts', metres: near(501) });
    expect(() => choose(venue(), { layout: 4 })).toThrow(/has 3 layouts/);
    expect(choose([...oval(), detour({ name: 'Pit Lane' })]).layouts).toEqual([]);
  });

  const relation = (refs, tags = {}) => ({
    type: 'relation',
    id: 1,
    members: refs.map((ref) => ({ type: 'way', ref, role: '' })),
    tags: { type: 'circuit', name: 'Grand Prix', ...tags },
  });

  test('that a relation names come before a longer loop', () => {
    const found = choose(
      asOverpass([...elementsOf([...oval(), detour()]), relation([1, 2, 3, 4])]),
    );
    expect(found).toMatchObject({ ...THE_OVAL, name: 'Grand Prix' });
    expect(found.layouts).toHaveLength(2);
  });

  test('in a town need a relation, whose streets are driven against their traffic if need be', () => {
    const [south, ...rest] = oval({ highway: 'primary' });
    const blocks = Array.from({ length: 8 }, (_, row) =>
      Array.from({ length: 8 }, (_, column) => [column * 90, 900 + row * 90]),
    );
    const streets = [...blocks, ...blocks.map((_, column) => blocks.map((row) => row[column]))].map(
      (points) => way(points, { highway: 'residential' }),
    );
    const town = elementsOf([backwards(south, 'yes'), ...rest, ...streets]);
    expect(choose(asOverpass([...town, relation([1, 2, 3, 4])]))).toMatchObject(THE_OVAL);
    const busRoute = relation([1, 2, 3, 4], { type: 'route', route: 'bus' });
    expect(() => choose(asOverpass([...town, busRoute]))).toThrow(/streets are too many/);
  });

  test('that are longer than the main one are pointed out', () => {
    expect(choose([...oval(), detour({ name: 'Bypass' })]).notes).toMatch(
      /longer layout, of 240\d m/,
    );
  });

  test('of paths that were drawn past each other, or inside a boundary, are one lap', () => {
    const paths = [0, 120, 240].map((from) => ({
      points: arc([0, 0], 300 + from / 99, from, from + 127, 30),
      tags: {},
    }));
    const boundary = { points: arc([0, 0], 900, 0, 360), tags: { name: 'Site boundary' } };
    expect(choose([...paths, boundary])).toMatchObject({
      metres: near(602 * Math.PI),
      addedMetres: 0,
    });
  });

  test('of a log that has a line for each lap are one', () => {
    const plain = (points) => ({ points, tags: {} });
    const laps = [
      plain(arc([0, 0], 200, -90, 0)),
      ...[0, 1, 2].map((lap) => plain(arc([0, 0], 200 + lap, 0, 356, 89))),
    ];
    const driveThere = plain(path('-9000,-900 0,-900'));
    const { layouts, lengthMetres, addedMetres } = importTrack(asGeoJson([driveThere, ...laps]));
    expect([layouts, addedMetres]).toEqual([[], 0]);
    expect(lengthMetres / (400 * Math.PI)).toBeCloseTo(1, 1);
  });

  test('past the limit are refused', () => {
    const scraps = Array.from({ length: 2001 }, (_, at) => way(`${at * 9},0 ${at * 9},50`));
    expect(() => choose(scraps)).toThrow(/over 2000 roads/);
    expect(() => choose(Array(10_001).fill(scraps[0]))).toThrow(/over 10000 ways/);
  });
});

test('the start line is at its marker, or else beside the pits', () => {
  const ways = [...oval(), way('400,300 380,320 220,320 200,300', { name: 'Pit Lane' })];
  const startOf = (text) => {
    const [{ east, north }] = choose(text).points;
    return [east, north];
  };
  const at = (point) => lonLat(point).map((degrees) => expect.closeTo(degrees, 5));
  expect(startOf(asGeoJson(ways))).toEqual(at([300, 300]));
  const geometry = { type: 'Point', coordinates: lonLat([250, 4]) };
  const marker = { type: 'Feature', properties: { raceway: 'start-finish' }, geometry };
  expect(startOf(asGeoJson(ways, [marker]))).toEqual(at([250, 0]));
});

test.each([0, 1])("the map's bridge is on top at a crossing (%d)", (bridge) => {
  const diagonals = ['-100,-100 100,100', '100,-100 -100,100'].map((text, index) =>
    way(text, index === bridge ? { bridge: 'yes' } : {}),
  );
  const ends = ['100,100 300,100 300,-100 100,-100', '-100,100 -300,100 -300,-100 -100,-100'];
  const track = buildTrack(
    importTrack(asGeoJson([...diagonals, ...ends.map((end) => way(end))])).file,
  );
  const top = track.course.routes[0].stations.reduce((a, b) =>
    b.position.y > a.position.y ? b : a,
  );
  expect(Math.sign(top.forward.x)).toBe(bridge === 0 ? 1 : -1);
});
