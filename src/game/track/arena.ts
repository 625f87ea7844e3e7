// The parts of an arena that a track gets from its course: where karts start, and where it ends.
import { addScaled, distance, mix, vector } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  type Box,
  type CollisionMesh,
  dropOnGround,
  SPAWN_COUNT,
  type Spawn,
  turnedFrame,
} from '../world/index.ts';
import type { Wall, WallPost } from './walls.ts';
import type { SpawnDefinition } from './world-format.ts';

const SPAWN_REACH = { aboveMetres: 1.5, belowMetres: 10 } as const;
const SHARING_METRES = 3;
const POST_SPACING_METRES = 2;
const MOST_POSTS_A_SIDE = 1000;
/** The fence is broken where the ground steps by more than this from one post to the next. */
const MOST_POST_STEP_METRES = 3;

/** Where there are too few spawns, karts share them, in rows of three. */
export function placeSpawns(given: readonly SpawnDefinition[], ground: CollisionMesh): Spawn[] {
  if (given.length === 0) throw new InputError('an arena needs at least one entry in "spawns"');
  const frames = given.map(({ position, turnDegrees }, index) => {
    const frame = turnedFrame(vector(...position), turnDegrees);
    if (dropOnGround(frame.position, ground, SPAWN_REACH)) return frame;
    throw new InputError(`spawns[${index}] has no ground under it; move it onto the arena`);
  });
  return Array.from({ length: SPAWN_COUNT }, (_, index) => {
    const frame = frames[index % frames.length];
    const sharer = Math.floor(index / frames.length);
    const position = addScaled(
      vector(),
      frame.position,
      frame.left,
      [0, 1, -1][sharer % 3] * SHARING_METRES,
    );
    addScaled(position, position, frame.forward, -Math.floor(sharer / 3) * SHARING_METRES);
    const isOnGround = dropOnGround(position, ground, SPAWN_REACH);
    return { ...frame, position: isOnGround ? position : frame.position, courseMetres: 0 };
  });
}

/** Fences the bounds wherever they cross ground, so that players see where the arena ends. */
export function fenceAround({ min, max }: Box, ground: CollisionMesh): Wall[] {
  const corners = [
    vector(min.x, max.y, min.z),
    vector(min.x, max.y, max.z),
    vector(max.x, max.y, max.z),
    vector(max.x, max.y, min.z),
  ];
  const outwards = [vector(-1, 0, 0), vector(0, 0, 1), vector(1, 0, 0), vector(0, 0, -1)];
  const reach = { aboveMetres: 0, belowMetres: max.y - min.y };
  const walls: WallPost[][] = [];
  corners.forEach((from, side) => {
    const to = corners[(side + 1) % corners.length];
    const steps = Math.min(MOST_POSTS_A_SIDE, Math.ceil(distance(from, to) / POST_SPACING_METRES));
    let previous: WallPost | undefined;
    for (let step = 0; step <= steps; step++) {
      const post = {
        position: mix(vector(), from, to, step / steps),
        up: vector(0, 1, 0),
        outward: outwards[side],
      };
      const isOnGround = dropOnGround(post.position, ground, reach);
      const isBroken =
        !previous || Math.abs(previous.position.y - post.position.y) > MOST_POST_STEP_METRES;
      if (isOnGround && isBroken) walls.push([]);
      if (isOnGround) walls[walls.length - 1].push(post);
      previous = isOnGround ? post : undefined;
    }
  });
  return walls.filter((wall) => wall.length > 1);
}
