// @module-tag slow
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance } from '../../../base/math/index.ts';
import { checkTrack } from '../../../game/race/index.ts';
import { buildTrack, findProblems, parseTrack } from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';
import { lastValidFile } from './dragging.ts';
import {
  branchMoverOf,
  moverOf,
  piecesOf,
  removePiece,
  removePoint,
  resized,
  spanOf,
} from './pieces.ts';
import { changePoints } from './shaping.ts';
import { makeTwoSided, TOOLS } from './tools.ts';

const starter = () => JSON.parse(readFileSync('content/starter/tracks/my-track.json', 'utf8'));
const mainOf = (file) => buildTrack(file).course.routes[0];
const errorsIn = (problems) => problems.filter(({ severity }) => severity === 'error');
const pieceOf = (file, name) => piecesOf(file, 0).find((piece) => piece.name === name);
const moved = (file, name, metres) => moverOf(file, pieceOf(file, name), mainOf(file))(metres);

function placed(label, metres, file = starter()) {
  const spot = { route: mainOf(file), metres, leftMetres: 3 };
  TOOLS.find((tool) => tool.label === label).place(file, spot);
  return file;
}

/** The furthest that any part of one road is from the other. */
function apartMetres(first, second) {
  const others = mainOf(second).stations;
  const nearest = ({ position }) =>
    Math.min(...others.map((it) => distance(it.position, position)));
  return Math.max(...mainOf(first).stations.map(nearest));
}

test('a jump moves whole, and keeps its gap', () => {
  const file = placed('Jump', 223);
  expect(moved(file, 'jump', 300).features.slice(3)).toEqual([
    { kind: 'ramp', atMetres: 300, launchMph: 58 },
    { kind: 'gap', fromMetres: 300, toMetres: 314 },
  ]);
});

test.each([
  ['Wall ride', 'wall ride'],
  ['Underside', 'underside'],
  ['Flight', 'flight'],
])('%s: moving is as placing there, and deleting leaves the plain road', (label, name) => {
  const file = moved(placed(label, 90), name, 420);
  const [there, here] = [placed(label, 420), pieceOf(file, name)];
  expect(spanOf(file, here)[0]).toBe(420);
  expect(file.features.map(({ kind }) => kind)).toEqual(there.features.map(({ kind }) => kind));
  expect(apartMetres(file, there)).toBeLessThan(2.5);
  expect(stationAt(mainOf(file), 180).up.y).toBeGreaterThan(0.98);
  expect(errorsIn(checkTrack(buildTrack(file)).problems)).toEqual([]);

  removePiece(file, here, mainOf(file));
  expect(file.features.map(({ kind }) => kind)).toEqual(['boxes', 'pad', 'boxes']);
  expect(apartMetres(file, starter())).toBeLessThan(2.5);
  expect(Math.min(...mainOf(file).stations.map(({ up }) => up.y))).toBeGreaterThan(0.98);
});

test('a jump keeps its own ramp beside another, whichever came first', () => {
  for (const file of [
    placed('Jump', 300, placed('Ramp', 457)),
    placed('Ramp', 457, placed('Jump', 300)),
  ]) {
    const { features } = pieceOf(file, 'jump');
    for (const metres of [456, 457, 461])
      expect(pieceOf(moved(file, 'jump', metres), 'jump').features).toEqual(features);
  }
});

test("a wall ride that is moved and deleted leaves the corners' banking", () => {
  const file = moved(placed('Wall ride', 150), 'wall ride', 560);
  removePiece(file, pieceOf(file, 'wall ride'), mainOf(file));
  for (const metres of [230, 690]) {
    const [now, before] = [file, starter()].map((it) => stationAt(mainOf(it), metres).left.y);
    expect([Math.abs(before) > 0.12, Math.abs(now - before) < 0.02]).toEqual([true, true]);
  }
});

test('a wall ride stays one piece with a point or a trigger added, and keeps the points that it needs', () => {
  const file = placed('Gravity', 185, placed('Point', 101, placed('Wall ride', 90)));
  const wall = pieceOf(file, 'wall ride');
  expect(wall.laid.steps).toHaveLength(11);
  expect(() => removePoint(structuredClone(file), 0, wall.laid.firstPoint)).toThrow(
    /needs this point/,
  );
  removePiece(file, wall, mainOf(file));
  expect(Math.min(...mainOf(file).stations.map(({ up }) => up.y))).toBeGreaterThan(0.98);
});

test('a laid stretch keeps the widths under it, and does not take another apart', () => {
  const wide = starter();
  wide.points[2].widthMetres = 30;
  const file = placed('Flight', 520, placed('Wall ride', 90, wide));
  expect(Math.max(...file.points.map(({ widthMetres = 0 }) => widthMetres))).toBeGreaterThan(29);
  expect(() => moved(file, 'flight', 200)).toThrow(/the wall ride at 9\d m is in the way/);
  expect(() => placed('Wall ride', 480, file)).toThrow(/the flight at 5\d\d m is in the way/);
});

test('a wall ride follows the twist of a two-sided road, and is still one piece', () => {
  const file = starter();
  makeTwoSided(file);
  const upAt = (metres) => stationAt(mainOf(file), metres).up;
  const before = upAt(400);
  placed('Wall ride', 400, file);
  expect(distance(upAt(400), before)).toBeLessThan(0.15);
  expect(pieceOf(file, 'wall ride').features).toEqual([3, 4]);
});

test('pieces are found in tracks that were written by hand, and none is taken for a laid one', () => {
  const namesIn = (id) =>
    piecesOf(parseTrack(readFileSync(`content/tracks/${id}.json`)), 0)
      .filter(({ features, rings, laid }) => features.length + rings.length > 1 || laid)
      .map(({ name, rings, laid }) => [name, rings.length, laid]);
  expect(namesIn('dune-drop')).toEqual(Array(3).fill(['jump', 0, undefined]));
  expect(namesIn('frost-flume')).toEqual([['flight', 4, undefined]]);
  expect(namesIn('ember-loops')).toEqual([['flight', 3, undefined]]);
  expect(namesIn('neon-walls')).toEqual([['jump', 0, undefined]]);
});

test('a stretch slides across the start line, and its end never passes its start', () => {
  const file = placed('Surface', 300);
  const main = mainOf(file);
  const last = (track) => [track.features[3].fromMetres, track.features[3].toMetres];
  const lapMetres = Math.floor(main.lengthMetres);
  expect(last(moved(file, 'surface', lapMetres - 20))).toEqual([lapMetres - 20, 30]);
  expect(last(resized(file, pieceOf(file, 'surface'), main, -80))).toEqual([300, 304]);
  expect(last(resized(file, pieceOf(file, 'surface'), main, 25))).toEqual([300, 375]);
});

test('a branch slides with its points', () => {
  const [file, there] = [placed('Branch', 330), placed('Branch', 380)];
  const [branch] = branchMoverOf(file, 0, mainOf(file))(380).branches;
  expect([branch.fromMetres, branch.toMetres]).toEqual([380, 560]);
  for (const [index, { position }] of branch.points.entries()) {
    const wanted = there.branches[0].points[index].position;
    expect(Math.hypot(...position.map((part, axis) => part - wanted[axis]))).toBeLessThan(4);
  }
});

test('a drag stops short of a place where the track would be wrong, and says why', () => {
  const file = placed('Jump', 700);
  const lapMetres = Math.floor(mainOf(file).lengthMetres);
  const path = [-140, -100, -20].map((metres) => [lapMetres + metres, 0]);
  const result = lastValidFile(file, path, ([metres]) => moved(file, 'jump', metres));
  expect(result.file.features[3].atMetres).toBe(lapMetres - 100);
  expect(result.refusal).toMatch(/the starting grid/);
});

test('no drag of any piece or point makes a track with an error', () => {
  const file = placed('Flight', 560, placed('Jump', 330, placed('Wall ride', 90)));
  const pieces = piecesOf(file, 0);
  const toPoint = ([x, z], index) => {
    const copy = structuredClone(file);
    changePoints(copy, 0, (points) => Object.assign(points[index], { position: [x, 0, z] }));
    return copy;
  };
  const anyPiece = fc.tuple(fc.constantFrom(...pieces), fc.nat(900));
  const anyPlace = fc.oneof(
    fc.constantFrom(...file.points.map(({ position: [x, , z] }) => [x, z])),
    fc.tuple(fc.integer({ min: -50, max: 220 }), fc.integer({ min: -200, max: 200 })),
  );
  const drags = fc.oneof(
    anyPiece.map(
      ([piece, metres]) =>
        () =>
          moverOf(file, piece, mainOf(file))(metres),
    ),
    fc.tuple(anyPlace, fc.nat(file.points.length - 1)).map((args) => () => toPoint(...args)),
  );
  const outcomes = new Set();
  const property = fc.property(drags, (fileAt) => {
    const result = lastValidFile(file, [[0, 0]], fileAt);
    outcomes.add(result.refusal === undefined);
    expect(errorsIn(findProblems(buildTrack(result.file)))).toEqual([]);
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
  expect(outcomes.size).toBe(2);
});
