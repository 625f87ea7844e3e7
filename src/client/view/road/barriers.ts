import { BoxGeometry, Color } from 'three';
import {
  addScaled,
  along,
  cross,
  distance,
  scale,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import {
  type Track,
  TWO_FACED_THICKNESS_METRES,
  type WallPost,
} from '../../../game/track/index.ts';
import { frameMatrix, glow } from '../render/model.ts';
import type { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';
import { TRIM_ROWS, trimCorners } from './trim.ts';

type Wall = readonly WallPost[];

/** The cross-section, as metres outward and up, from the foot on the road's side. */
const PROFILE = [
  [0, -0.06],
  [0.04, 0.98],
  [0.2, 1.13],
  [0.6, 1.02],
  [0.6, -0.9],
] as const;
/** A bay of wall shows one whole row of the trim sheet. */
const BAY = { steps: 8, stepMetres: 2 };
const BAY_ROWS = ['panels', 'banners', 'panels', 'panels', 'moreBanners'] as const;
const TURNS_PER_METRE = { arrows: 1 / 95, tyres: 1 / 62 };
const TYRES = { radiusMetres: 0.5, outMetres: 0.36, heightMetres: 1.28, sides: 8 };
const [WHITE, RUBBER, HOLLOW] = ['white', '#3a3c4a', '#08080c'].map((paint) => new Color(paint));

function section({ position, outward, up }: WallPost, lowestMetres: number): Vector[] {
  return PROFILE.map(([outMetres, upMetres]) => {
    const point = addScaled(vector(), position, outward, outMetres);
    return addScaled(point, point, up, Math.max(upMetres, lowestMetres));
  });
}

/** The outside of a corner warns with arrows, and that of a tight one is padded with tyres. */
function bayStyle(wall: Wall, first: number, bay: number, theme: Theme): keyof typeof TRIM_ROWS {
  const [from, to] = [wall[first], wall[Math.min(wall.length - 1, first + BAY.steps / 2)]];
  const turn = -along(to.position, from.position, from.outward) * 2;
  const turnPerMetre = turn / distance(from.position, to.position) ** 2;
  const takesTyres = !theme.road.neon && from.up.y > 0.8 && bay % 3 > 0;
  if (turnPerMetre > TURNS_PER_METRE.tyres && takesTyres) return 'tyres';
  return turnPerMetre > TURNS_PER_METRE.arrows ? 'arrows' : BAY_ROWS[bay % BAY_ROWS.length];
}

function addTyreStack(shape: Shape, { position, outward, up }: WallPost, paint: Color): void {
  const { radiusMetres, outMetres, heightMetres, sides } = TYRES;
  const forward = cross(vector(), outward, up);
  const centre = addScaled(vector(), position, outward, outMetres);
  const [, foot, , top] = trimCorners(TRIM_ROWS.tyres, 0, 0);
  const hollow = shape.vertex(addScaled(vector(), centre, up, 1.16), up, HOLLOW, 0, top + 0.01);
  for (let side = 0; side <= sides; side++) {
    const angle = (side / sides) * Math.PI * 2;
    const facing = scale(vector(), forward, Math.cos(angle));
    addScaled(facing, facing, outward, Math.sin(angle));
    const point = addScaled(vector(), centre, facing, radiusMetres);
    const low = shape.vertex(point, facing, paint, 0, foot);
    const high = shape.vertex(
      addScaled(point, point, up, heightMetres),
      facing,
      paint,
      0,
      top + 0.006,
    );
    if (side > 0)
      shape.indices.push(low - 2, low, high, low - 2, high, high - 2, high - 2, high, hollow);
  }
}

const PILLAR = new BoxGeometry(0.74, 1.3, 0.34).translate(0.3, 0.6, 0);

function addWall(
  walls: Shape,
  details: Shape | undefined,
  wall: Wall,
  theme: Theme,
  lowestMetres: number,
): void {
  const { barrier, kerb, line, neon, slab, snowy } = theme.road;
  const [rail, back, pillar] = [snowy ? 'white' : line, barrier[0], slab].map(
    (paint) => new Color(paint),
  );
  const stacks = kerb.map((paint) => new Color(paint));
  const lights = neon?.map(glow);
  const sections = wall.map((post) => section(post, lowestMetres));
  let [step, bay, style] = [0, -1, 'panels' as keyof typeof TRIM_ROWS];
  for (let post = 1; post < wall.length; post++) {
    const [near, far, from] = [sections[post - 1], sections[post], wall[post - 1]];
    const { position, outward, up } = wall[post];
    if (Math.floor(step / BAY.steps) > bay) {
      bay = Math.floor(step / BAY.steps);
      style = bayStyle(wall, post - 1, bay, theme);
    }
    const wanted = Math.max(1, Math.round(distance(from.position, position) / BAY.stepMetres));
    // A piece stops at the end of its bay, or the next banner would start partway through.
    const steps = wanted > BAY.steps ? wanted : Math.min(wanted, BAY.steps - (step % BAY.steps));
    const rightward = cross(vector(), outward, up);
    // Arrows point the way of the race, but lettering runs to the right on either side.
    const way = style === 'arrows' ? 1 : Math.sign(along(position, from.position, rightward));
    const mapped = trimCorners(
      TRIM_ROWS[style],
      (way * step) / BAY.steps,
      (way * (step + steps)) / BAY.steps,
    );
    const corners = (face: number) =>
      [near[face], near[face + 1], far[face + 1], far[face]] as const;
    walls.quad(
      corners(0),
      scale(vector(), outward, -1),
      style === 'tyres' ? RUBBER : WHITE,
      mapped,
    );
    walls.quad(corners(1), up, lights?.[(bay >> 1) % 2] ?? (style === 'tyres' ? RUBBER : rail));
    walls.quad(corners(2), up, lights ? back : style === 'tyres' ? RUBBER : rail);
    walls.quad(corners(3), outward, back);
    if (details && style === 'tyres') {
      const middle = addScaled(vector(), position, from.position, 1);
      addTyreStack(details, from, stacks[post % 2]);
      addTyreStack(details, { ...from, position: scale(middle, middle, 0.5) }, stacks[post % 2]);
    } else if (step % (BAY.steps / 2) === 0) {
      details?.append(PILLAR, frameMatrix({ ...from, left: outward, forward: rightward }), pillar);
    }
    step += steps;
  }
  for (const [end, neighbour] of [
    [0, 1],
    [wall.length - 1, wall.length - 2],
  ]) {
    const facing = addScaled(vector(), wall[end].position, wall[neighbour].position, -1);
    const [foot, shoulder, top, farShoulder, farFoot] = sections[end];
    walls.quad([foot, shoulder, farShoulder, farFoot], facing, back);
    walls.quad([shoulder, top, top, farShoulder], facing, back);
  }
}

/**
 * Both shapes are mapped to the trim sheet. `details` takes pillars and stacks of tyres; without
 * it, walls are also built from half as many pieces.
 */
export function addBarriers(
  walls: Shape,
  details: Shape | undefined,
  track: Track,
  theme: Theme,
): void {
  // The barriers of two faces meet halfway through the road.
  const lowestMetres = track.look.twoFaced ? -TWO_FACED_THICKNESS_METRES / 2 : -Infinity;
  for (const wall of track.look.walls) {
    const posts = wall.filter((_, post) => details || post % 2 === 0 || post === wall.length - 1);
    addWall(walls, details, posts, theme, lowestMetres);
  }
}
