// Invented racing venues, drawn in metres east and north, and written as maps write them.
const [LONGITUDE, LATITUDE] = [20, 60];
// At 60° north a degree is 111,412 m of latitude and 55,800 m of longitude.
export const lonLat = ([east, north]) =>
  [LONGITUDE + east / 55_800, LATITUDE + north / 111_412].map((degrees) =>
    Number(degrees.toFixed(7)),
  );

/** Anticlockwise, from one angle to another in degrees. */
export function arc([east, north], radius, from, to, steps = 12) {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / steps) * Math.PI) / 180;
    return [east + radius * Math.cos(angle), north + radius * Math.sin(angle)];
  });
}

/** `'0,0 50,10'` is two points. */
export const path = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));

export const way = (points, tags = {}) => ({
  points: typeof points === 'string' ? path(points) : points,
  tags: { highway: 'raceway', oneway: 'yes', ...tags },
});

/** Two straights of 600 m and two bends of radius 150 m, anticlockwise from the south straight. */
export const oval = (tags = {}) => [
  way('0,0 100,0 500,0 600,0', tags),
  way(arc([600, 150], 150, -90, 90), tags),
  way('600,300 400,300 200,300 0,300', tags),
  way(arc([0, 150], 150, 90, 270), tags),
];
export const OVAL_METRES = 1200 + 300 * Math.PI;

export const asGeoJson = (ways, more = []) =>
  JSON.stringify({
    type: 'FeatureCollection',
    features: [
      ...ways.map(({ points, tags }) => ({
        type: 'Feature',
        properties: tags,
        geometry: { type: 'LineString', coordinates: points.map(lonLat) },
      })),
      ...more,
    ],
  });

/** OpenStreetMap's elements. Ways are numbered from 1, and share a node where they share a point. */
export function elementsOf(ways) {
  const nodes = new Map();
  const idOf = (point) => {
    const [lon, lat] = lonLat(point);
    const key = `${lon} ${lat}`;
    if (!nodes.has(key)) nodes.set(key, { type: 'node', id: nodes.size + 1, lat, lon });
    return nodes.get(key).id;
  };
  const lines = ways.map(({ points, tags }, index) => ({
    type: 'way',
    id: index + 1,
    nodes: points.map(idOf),
    tags,
  }));
  return [...lines, ...nodes.values()];
}

export const asOverpass = (elements) => JSON.stringify({ version: 0.6, elements }, null, 1);

export function asOsmXml(elements) {
  const attributes = (values) =>
    Object.entries(values)
      .map(([key, value]) => ` ${key}="${value}"`)
      .join('');
  const lines = elements.map(({ type, nodes = [], members = [], tags = {}, ...own }) => {
    const inside = [
      ...nodes.map((ref) => `<nd ref="${ref}"/>`),
      ...members.map((member) => `<member${attributes(member)}/>`),
      ...Object.entries(tags).flatMap(([k, v]) => (v ? `<tag${attributes({ k, v })}/>` : [])),
    ];
    return `<${type}${attributes(own)}>${inside.join('')}</${type}>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n${lines.join('\n')}\n</osm>`;
}

/** The oval, with a short course across it and a hire kart track beside it. */
export const venue = () => [
  ...oval({ name: 'Heath Ring' }),
  way([[100, 0], ...arc([200, 150], 150, -90, 90)], { name: 'Short Course' }),
  way(arc([300, -300], 80, 0, 360, 24), { name: 'Hire Karts', sport: 'karting' }),
];
