import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  asGeoJson,
  asOsmXml,
  asOverpass,
  elementsOf,
  venue,
  way,
} from '../../../../../test/support/venues.ts';
import { InputError } from '../../../../base/text/index.ts';
import { chooseLayout } from '../layout.ts';
import { readSource } from '../readers/read-source.ts';

// Its first way is drawn against the driving, so a reader that loses a tag finds no loop.
const [first, ...rest] = venue();
const ways = [way(first.points.toReversed(), { ...first.tags, oneway: '-1' }), ...rest];
const elements = elementsOf(ways);
const lines = elements.filter(({ type }) => type === 'way');
const nodes = elements.filter(({ type }) => type === 'node');
const withGeometry = lines.map((line) => ({
  ...line,
  geometry: line.nodes.map((id) => ({ lat: nodes[id - 1].lat, lon: nodes[id - 1].lon })),
}));
const retagged = (change) =>
  asGeoJson(ways.map(({ points, tags }) => ({ points, tags: change(tags) })));

function read(content) {
  try {
    const { chosen, layouts } = chooseLayout(readSource(content, {}), {}, []);
    return { layouts, points: chosen.trace([]).points };
  } catch (error) {
    if (error instanceof InputError) return error.describe();
    throw error;
  }
}

test.each(
  Object.entries({
    'Overpass with nodes': asOverpass(elements),
    'Overpass with geometry': asOverpass(withGeometry),
    'Overpass with each way twice': asOverpass([
      ...lines.map(({ tags: _, ...bare }) => bare),
      ...elements,
    ]),
    'OSM XML': asOsmXml(elements.toReversed().sort((a, b) => a.id - b.id)),
    'OSM XML in UTF-16': Buffer.from(`\uFEFF${asOsmXml(elements)}`, 'utf16le'),
    'OSM XML with points in its ways': asOsmXml(lines).replace(
      /<nd ref="(\d+)"/g,
      (start, id) => `${start} lat="${nodes[id - 1].lat}" lon="${nodes[id - 1].lon}"`,
    ),
    'OSM XML with a deleted way': asOsmXml([
      ...elements,
      { ...lines[1], id: 99, nodes: [1, 9, 20, 1], action: 'delete' },
    ]),
    'GeoJSON with nested tags': retagged((tags) => ({ type: 'way', tags })),
    'GeoJSON from QGIS': retagged(({ name, highway, ...others }) => ({
      name,
      highway,
      barrier: null,
      other_tags: Object.entries(others)
        .map(([key, value]) => `"${key}"=>"${value}"`)
        .join(),
    })),
  }),
)('%s gives the same layouts as GeoJSON', (_, content) => {
  const expected = read(asGeoJson(ways));
  expect(expected.layouts).toHaveLength(3);
  expect(read(content)).toEqual(expected);
});

test("a relation's members may carry their own points, or name it in GeoJSON", () => {
  const tags = { type: 'circuit', name: 'Town Prix' };
  const members = withGeometry.slice(0, 4).map(({ id, geometry }) => ({
    type: 'way',
    ref: id,
    role: id === 1 ? 'backward' : '',
    geometry,
  }));
  const streets = ways.slice(0, 4).map(({ points }, index) => ({
    points,
    tags: {
      highway: 'primary',
      '@relations': [{ rel: 7, role: members[index].role, reltags: tags }],
    },
  }));
  const { points } = read(asGeoJson(ways));
  expect(read(asOverpass([{ type: 'relation', id: 7, members, tags }])).points).toEqual(points);
  expect(read(asGeoJson([...streets, ways[5]])).layouts[0].name).toBe('Town Prix');
});

test.each([
  [asOverpass([]), /has no ways/],
  [asOverpass(lines), /6 ways but not their points.*out geom/],
  [JSON.stringify({ elements, remark: 'runtime error: Query timed out' }), /did not finish/],
  ['{"elements": [\n{"type": "node", "lat": 95, "lon": 1}]}', /^line 2: .*not on the globe/],
  ['<osm>\n<node id="1" lat="x" lon="1"/></osm>', /^line 2: .*lat is "x"/],
  [`{${' '.repeat(50_000_000)}}`, /JSON is over 50 MB/],
  // The edge of the export cuts the east bend off.
  [asOverpass([...lines.slice(0, 4), ...nodes.filter(({ lon }) => lon < 20.011)]), /300 m apart/],
])('refusal %# names its cause', (content, message) => {
  expect(read(content)).toMatch(message);
});

test('a damaged map gives layouts or a refusal, never a crash', () => {
  const files = fc.constantFrom(
    asOverpass(elements),
    asOverpass(withGeometry),
    asOsmXml(elements),
    asGeoJson(ways),
  );
  const values = fc.constantFrom('null', '0', '-1', '[]', '{}', '"x"', '1e400', '""');
  const damaged = fc.property(files, fc.nat(), values, (file, at, value) => {
    const marks = [...file.matchAll(/"[^"]*"|-?\d[\d.]*/g)];
    const { index, 0: old } = marks[at % marks.length];
    const result = read(file.slice(0, index) + value + file.slice(index + old.length));
    expect(typeof result === 'string' ? result : JSON.stringify(result.layouts)).not.toMatch(
      /NaN|undefined/,
    );
  });
  fc.assert(damaged, { seed: 1, numRuns: 150 });
});
