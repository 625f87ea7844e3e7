import { Color, type Material, Mesh } from 'three';
import { addScaled, scale, type Vector, vector } from '../../../base/math/index.ts';
import type { Track } from '../../../game/track/index.ts';
import {
  createFrame,
  createRaycast,
  type Frame,
  frameAt,
  fromFrame,
  reachMetres,
  stationAt,
} from '../../../game/world/index.ts';
import { frameMatrix, glow, Model } from '../render/model.ts';
import type { Theme } from '../themes.ts';
import { chequerMetres } from './lines.ts';
import { NAME_SHARE, TRIM_ROWS, trimCorners } from './trim.ts';

const BEAM = { heightMetres: 8.9, depthMetres: 2.7 };
const BOARD_METRES = 14;
const OVER_KARTS_METRES = 1.5;
const LONGEST_LEG_METRES = 30;
const TOWER = { heightMetres: 11, halfMetres: 0.7, bays: 5 };
const [DARK, GOLD] = ['#23252e', '#ffc928'];

/** The start lights, which hang under the beam and face the grid. */
export const LAMPS = {
  asideMetres: [2.4, 1.2, 0, -1.2, -2.4],
  heightMetres: 6.55,
  radiusMetres: 0.42,
  proudMetres: 0.48,
};

/** A lattice on a plinth, with a banner down its front and a lamp on top. */
function addTower(model: Model, x: number, { road }: Theme): void {
  const { heightMetres, halfMetres, bays } = TOWER;
  model.pillow(road.accent, [x, 0, 0], [2.1, 4.6, 2.1]);
  model.pillow(road.line, [x, 2.3, 0], [2.25, 0.4, 2.25]);
  for (const z of [-halfMetres, halfMetres]) {
    for (const aside of [-halfMetres, halfMetres]) {
      model.box(road.line, [x + aside, heightMetres / 2, z], [0.24, heightMetres, 0.24]);
    }
    for (let bay = 0; bay < bays; bay++) {
      const lean = bay % 2 === 0 ? 0.7 : -0.7;
      model.box(road.line, [x, 3.3 + bay * 1.65, z], [0.14, 2.1, 0.14], [0, 0, lean]);
    }
  }
  model.box(road.accent, [x, heightMetres / 2, 0], [0.8, heightMetres, 0.8]);
  model.pillow(road.accent, [x, heightMetres, 0], [2.2, 0.6, 2.2]);
  model.ball(road.neon ? glow(road.neon[0]) : GOLD, [x, heightMetres + 1, 0], 0.75);
}

/** Chequers between two rails, with bulbs above and pennants below. */
function addBeam(
  model: Model,
  left: number,
  right: number,
  boardMetres: number,
  { road }: Theme,
): void {
  const { heightMetres, depthMetres } = BEAM;
  const bottom = heightMetres - depthMetres / 2;
  for (const y of [bottom, bottom + depthMetres]) {
    model.box(road.accent, [(left + right) / 2, y, 0], [left - right, 0.3, 1]);
  }
  const squares = Math.round((left - right) / (depthMetres / 3));
  const width = (left - right) / squares;
  for (let column = 0; column < squares; column++) {
    const x = right + (column + 0.5) * width;
    // Under multisampling, the seams between squares would show through the board.
    if (Math.abs(x) + width / 2 < boardMetres / 2) continue;
    for (const row of [-1, 0, 1]) {
      const y = heightMetres + (row * depthMetres) / 3;
      model.box(
        (column + row) % 2 === 0 ? road.line : DARK,
        [x, y, 0],
        [width, depthMetres / 3, 0.7],
      );
    }
    model.rod(road.flags[column % road.flags.length], [x, bottom, 0], [x, bottom - 1, 0], 0.28, 0);
  }
}

function addBoard(model: Model, widthMetres: number): void {
  const [half, rise] = [widthMetres / 2, BEAM.depthMetres / 2 + 0.15];
  const [low, high] = [BEAM.heightMetres - rise, BEAM.heightMetres + rise];
  model.box(GOLD, [0, BEAM.heightMetres, 0], [widthMetres + 0.6, rise * 2 + 0.6, 1.1]);
  for (const side of [1, -1]) {
    const at = (x: number, y: number): Vector => vector(x * side, y, 0.62 * side);
    model.shape.quad(
      [at(-half, low), at(-half, high), at(half, high), at(half, low)],
      vector(0, 0, side),
      new Color('white'),
      trimCorners(TRIM_ROWS.name, 0, NAME_SHARE, 2),
    );
  }
  for (let x = -half; x <= half + 0.01; x += half / 7) {
    model.box(glow('#fff0b8'), [x, high + 0.42, 0], [0.28, 0.28, 1.2]);
  }
}

function addLampHousing(model: Model): void {
  model.pillow(DARK, [0, LAMPS.heightMetres, 0], [6.3, 1.3, 0.8]);
  for (const x of LAMPS.asideMetres) {
    model.ring('#c9cedd', [x, LAMPS.heightMetres, -0.42], LAMPS.radiusMetres + 0.05, 0.08);
  }
}

/** Where a gantry stands. There is none where a level has no room for one, as in a tunnel. */
export function gantryFrame(track: Track, metres: number): Frame | undefined {
  if (!track.course) return undefined;
  const frame = frameAt(createFrame(), track.course.routes[0], metres, 0);
  if (!track.look.level) return frame;
  const overKarts = addScaled(vector(), frame.position, frame.up, OVER_KARTS_METRES);
  const wantedMetres = BEAM.heightMetres + BEAM.depthMetres / 2 - OVER_KARTS_METRES;
  const hasRoom = createRaycast(track)(overKarts, frame.up, wantedMetres) >= wantedMetres;
  return hasRoom ? frame : undefined;
}

/** A level's ground may fall away beside its road, so a tower gets a leg that reaches it. */
function addLeg(model: Model, x: number, frame: Frame, track: Track, { road }: Theme): void {
  const foot = fromFrame(vector(), frame, vector(x, 1, 0));
  const metres = createRaycast(track)(foot, scale(vector(), frame.up, -1), LONGEST_LEG_METRES);
  model.box(road.slab, [x, -metres / 2, 0], [1.6, metres, 1.6]);
}

/** The arches over the start and the finish, which bear the track's name. `trim` shows the trim sheet. */
export function buildGantries(track: Track, theme: Theme, trim: Material): Mesh[] {
  return chequerMetres(track).flatMap((metres, line) => {
    const frame = gantryFrame(track, metres);
    if (!frame || !track.course) return [];
    const station = stationAt(track.course.routes[0], metres);
    const [left, right] = [reachMetres(station, 1) + 1.8, -reachMetres(station, -1) - 1.8];
    const boardMetres = Math.min(BOARD_METRES, (left - right) * 0.7);
    const model = new Model(false);
    for (const x of [left, right]) {
      addTower(model, x, theme);
      if (track.look.level) addLeg(model, x, frame, track, theme);
    }
    addBeam(model, left, right, boardMetres, theme);
    addBoard(model, boardMetres);
    if (line === 0) addLampHousing(model);
    const gantry = new Mesh(model.toGeometry(), trim);
    gantry.castShadow = true;
    gantry.applyMatrix4(frameMatrix(frame));
    return gantry;
  });
}
