// A mod with one small level, as a circuit, a stage and an arena. It has movers and solid props.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MeshStore } from '../../src/game/content/index.ts';
import { digestOf, encodeMesh, meshPath, validateTrack } from '../../src/game/track/index.ts';

const RADIUS_METRES = 45;
const STEPS = 48;

/** The ring rises and falls twice in a lap. */
function onRing(step, radius = RADIUS_METRES) {
  const angle = (step / STEPS) * 2 * Math.PI;
  const point = [radius * Math.cos(angle), Math.sin(2 * angle), radius * Math.sin(angle)];
  return point.map((metres) => Math.round(metres * 100) / 100 + 0);
}

/** Each quad's corners run anticlockwise, as seen from its front. */
const band = (inner, outer) =>
  Array.from({ length: STEPS }, (_, step) => [
    onRing(step, inner),
    onRing(step + 1, inner),
    onRing(step + 1, outer),
    onRing(step, outer),
  ]);

function block([x, y, z], half) {
  const ring = (height) =>
    [-1, -1, 1, 1].map((side, at) => [x + side * half, height, z + [-1, 1, 1, -1][at] * half]);
  const [low, high] = [ring(y - 1), ring(y + 2)];
  return [high, ...low.map((foot, at) => [foot, low[(at + 1) % 4], high[(at + 1) % 4], high[at]])];
}

/** Each entry becomes a node, a material and a part of its name. */
function meshFile(entries) {
  const bytes = encodeMesh({
    nodes: entries.map(([name]) => ({
      name,
      parent: -1,
      pose: [0, 0, 0, 0, 0, 1, 0, 1, 0],
      tags: [],
    })),
    materials: entries.map(([name, colour]) => ({
      name,
      colour: [...colour, 1],
      glow: [0, 0, 0],
      alpha: 'opaque',
      cutoff: 0.5,
      roughness: 1,
      isDoubleSided: false,
      isUnlit: false,
      tags: [],
    })),
    textures: [],
    parts: entries.map(([, , quads], index) => ({
      node: index,
      material: index,
      positions: new Float32Array(quads.flat(2)),
      normals: new Int8Array(),
      uvs: new Float32Array(),
      colours: new Uint8Array(),
      indices: new Uint32Array(
        quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner)),
      ),
      coarse: [],
    })),
    animations: [],
  });
  const hash = digestOf(bytes);
  return { hash, bytes, path: meshPath(hash), size: bytes.length, read: () => bytes };
}

export const LEVEL = meshFile([
  ['tarmac', [0.1, 0.1, 0.12], band(36, 54)],
  ['lawn', [0.1, 0.4, 0.05], [...band(20, 36), ...band(54, 80)]],
  ['cart', [0.8, 0.1, 0.1], block(onRing(14, 34), 1.5)],
]);
export const CRATE = meshFile([['crate', [0.5, 0.3, 0.1], block([0, 1, 0], 0.7)]]);
export const levelMeshes = new MeshStore([LEVEL, CRATE]);

const points = Array.from({ length: 12 }, (_, point) => ({ position: onRing(4 * point) }));
const shared = {
  format: 'whirlkart-track',
  version: 1,
  level: { mesh: LEVEL.hash, road: ['tarmac'] },
  road: { widthMetres: 18, vergeMetres: 0 },
  props: [
    { model: CRATE.hash, position: onRing(20, 41), contact: 'solid' },
    { model: CRATE.hash, position: onRing(26, 48), contact: 'solid' },
  ],
  movers: [
    { node: 'cart', motion: { kind: 'path', points: [onRing(14, 56)] }, seconds: 4 },
    { model: 'ball', position: onRing(31), effect: 'hit', motion: { kind: 'swing' }, seconds: 3 },
  ],
};

export const YARD = validateTrack({
  ...shared,
  id: 'yard',
  name: 'Yard',
  laps: 1,
  points,
  features: [{ kind: 'section', atMetres: 20, name: 'Cart Corner' }],
});
/** Its file keeps the usual three laps, which a stage must ignore. */
export const YARD_STAGE = validateTrack({
  ...shared,
  id: 'yard-stage',
  name: 'Yard Stage',
  kind: 'stage',
  points: points.slice(0, 11),
});
export const YARD_ARENA = validateTrack({
  ...shared,
  id: 'yard-arena',
  name: 'Yard Arena',
  kind: 'arena',
  points: [],
  spawns: [{ position: onRing(0) }, { position: onRing(40) }],
});
export const LEVEL_TRACKS = [YARD, YARD_STAGE, YARD_ARENA];

export function writeLevelMod(folder, tracks = LEVEL_TRACKS) {
  const files = tracks.map((track) => ({ path: `${track.id}.json`, bytes: JSON.stringify(track) }));
  for (const { path, bytes } of [...files, LEVEL, CRATE]) {
    mkdirSync(dirname(join(folder, 'tracks', path)), { recursive: true });
    writeFileSync(join(folder, 'tracks', path), bytes);
  }
  return folder;
}
