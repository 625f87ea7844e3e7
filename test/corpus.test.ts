import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkTrack, createRace, runBots, SKILLS } from '../src/game/race/index.ts';
import { importTrack } from '../src/game/track/import/index.ts';
import { buildTrack, formatTrack, parseTrack } from '../src/game/track/index.ts';

const corpus = process.env.WHIRLKART_CORPUS;
const folder = join(corpus ?? '', 'circuits');
const files = corpus ? readdirSync(folder).filter((name) => /\.(csv|geojson)$/.test(name)) : [];

/** The length of a file's line, measured without the importer. */
function sourceMetres(name, text) {
  const isMap = name.endsWith('.geojson');
  const points = isMap
    ? JSON.parse(text).features[0].geometry.coordinates
    : text
        .trim()
        .split('\n')
        .slice(1)
        .map((row) => row.split(',').map(Number));
  const north = isMap ? 111_195 : 1;
  const east = isMap ? north * Math.cos((points[0][1] * Math.PI) / 180) : 1;
  return points.reduce((sum, [x, y], index) => {
    const before = points.at(index - 1);
    return sum + Math.hypot((x - before[0]) * east, (y - before[1]) * north);
  }, 0);
}

test.skipIf(!corpus)('WHIRLKART_CORPUS holds circuits', () => {
  expect(files.length).toBeGreaterThan(0);
});

test.for(files)('%s keeps its length, and eight bots lap it with no rescue', (name) => {
  const text = readFileSync(join(folder, name), 'utf8');
  const track = buildTrack(parseTrack(formatTrack(importTrack(text).file)));
  expect(Math.abs(track.course.lengthMetres / sourceMetres(name, text) - 1)).toBeLessThan(0.03);
  const entrants = Array.from({ length: 8 }, (_, index) => ({ skill: SKILLS[index % 3] }));
  const { karts } = runBots(createRace(track, { entrants, laps: 1 }), track);
  expect(karts.map((kart) => [kart.progress.finished, kart.rescue.count])).toEqual(
    entrants.map(() => [true, 0]),
  );
});

const OFFICIAL_METRES = {
  monza: 5793,
  'red-bull-ring': 4318,
  'road-atlanta': 4088,
  'spa-francorchamps': 7004,
  suzuka: 5807,
  'watkins-glen': 5435,
};

test.skipIf(!corpus).for(Object.entries(OFFICIAL_METRES))(
  'the map of %s gives its main circuit, clockwise, and bots finish it',
  ([venue, metres]) => {
    const { file, addedMetres } = importTrack(readFileSync(join(corpus, 'osm', `${venue}.json`)));
    const report = checkTrack(buildTrack(file));
    // North is -Z, so a clockwise lap has a positive area in X and Z.
    const area = file.points.reduce((sum, { position: [x, , z] }, at) => {
      const [beforeX, , beforeZ] = file.points.at(at - 1).position;
      return sum + beforeX * z - x * beforeZ;
    }, 0);
    expect([report.ok, addedMetres, Math.sign(area)]).toEqual([true, 0, 1]);
    expect(Math.abs(report.lengthMetres / metres - 1)).toBeLessThan(0.03);
  },
);
