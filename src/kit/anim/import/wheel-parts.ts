// Decides which pieces of a vehicle spin with a tyre, which only steer with it, and which stay.

import type { Material, mat4, Node, vec3 } from '@gltf-transform/core';
import { groupBy } from '../../../base/math/index.ts';
import { type Part, partOf, pointsOf, withAncestors, wordsOf } from './parts.ts';
import { type Box, boxOf, mean, pointBy, product } from './space.ts';
import { intoTyre, offAxle, type Tyre } from './tyres.ts';

const CALLIPER_NAME = /call?ipp?er|brake ?pad/;
/** All in radii of the tyre. */
const REACH = { tyre: 1.06, knobs: 1.2, mudguard: 1.6, calliper: 0.88 };
const BESIDE = { hubcap: 0.6, flush: 0.06 };

export interface WheelParts {
  /** The tyre, rim, hubcap, nuts and brake disc. */
  readonly spinning: Part[];
  /** Callipers, and a mudguard that is modelled as part of the wheel. */
  readonly steering: Part[];
}

/** A part as a tyre sees it, in radii, with the tyre's outer face towards +X. */
interface Piece {
  readonly part: Part;
  readonly box: Box;
  /** How far it gets from the axle. */
  readonly reach: number;
}

const materialOf = ({ surface }: Part): Material | null => surface.primitive.getMaterial();
const isCentred = ({ box, reach }: Piece): boolean => offAxle(box.centre) < reach * 0.3;

function isCalledCalliper({ part }: Piece): boolean {
  const names = [
    ...withAncestors(part.owner).slice(0, 2).map(wordsOf),
    materialOf(part)?.getName(),
  ];
  return CALLIPER_NAME.test(names.join(' ').toLowerCase());
}

/** Nuts, spokes and knobs: like pieces that are spread round the axle. */
function inRings(pieces: readonly Piece[]): Set<Piece> {
  const byMaterial = groupBy(pieces, (piece) => materialOf(piece.part));
  const rings: Piece[][] = [];
  for (const alike of byMaterial.values()) {
    for (const [index, piece] of alike.sort((a, b) => a.reach - b.reach).entries()) {
      if (index === 0 || piece.reach - alike[index - 1].reach > 0.01) rings.push([]);
      rings[rings.length - 1].push(piece);
    }
  }
  const isEven = (ring: Piece[]): boolean =>
    ring.length >= (ring[0].reach > REACH.tyre ? 6 : 2) &&
    offAxle(mean(ring.map(({ box }) => box.centre))) < ring[0].reach * 0.2;
  return new Set(rings.filter(isEven).flat());
}

/** Parts a piece into the triangles that are wholly at this wheel, and the rest. */
function cut(part: Part, points: readonly vec3[], halfWidth: number): Part[] {
  const [near, far]: number[][] = [[], []];
  for (let at = 0; at < points.length; at += 3) {
    const isNear = points.slice(at, at + 3).every(([x]) => Math.abs(x) < halfWidth);
    (isNear ? near : far).push(...part.corners.slice(at, at + 3));
  }
  return near.length > 0 ? [near, far].map((own) => partOf(part.surface, part.owner, own)) : [];
}

function pieceOf(part: Part, points: readonly vec3[]): Piece {
  const reach = points.reduce((most, point) => Math.max(most, offAxle(point)), 0);
  return { part, box: boxOf(points), reach };
}

/** The pieces of `free` that lie round the tyre. Wheels that are welded to an axle are cut off it. */
function piecesAt(free: Set<Part>, intoRadii: mat4, halfWidth: number): Piece[] {
  const place = (part: Part): vec3[] => pointsOf(part).map((point) => pointBy(intoRadii, point));
  const pieces: Piece[] = [];
  for (const part of [...free]) {
    const middle = pointBy(intoRadii, part.box.centre);
    if (offAxle(middle) > REACH.mudguard) continue;
    const points = place(part);
    const piece = pieceOf(part, points);
    if (piece.reach > REACH.mudguard) continue;
    if (piece.box.min[0] > -halfWidth && piece.box.max[0] < halfWidth) pieces.push(piece);
    else if (isCentred(piece) && piece.reach > 0.4 && piece.reach < REACH.tyre) {
      const [near, far] = cut(part, points, halfWidth);
      const own = near && pieceOf(near, place(near));
      if (!own || own.reach < 0.4) continue;
      free.delete(part);
      free.add(near).add(far);
      pieces.push(own);
    }
  }
  return pieces;
}

/**
 * Takes a wheel's parts out of `free`. `side` is 1 or -1 for the way along X that the wheel's outer
 * face looks, or 0 for a wheel on the centre line. `pieceCounts` has each node's number of pieces.
 */
export function takeWheelParts(
  free: Set<Part>,
  tyre: Tyre,
  stance: mat4,
  side: number,
  pieceCounts: ReadonlyMap<Node, number>,
): WheelParts {
  const unit = 1 / tyre.radius;
  const scaling: mat4 = [(side || 1) * unit, 0, 0, 0, 0, unit, 0, 0, 0, 0, unit, 0, 0, 0, 0, 1];
  const face = (tyre.width / 2) * unit;
  const intoRadii = product(scaling, product(intoTyre(tyre), stance));
  const pieces = piecesAt(free, intoRadii, face + BESIDE.hubcap);
  const ringed = inRings(pieces.filter((each) => !isCentred(each) && each.reach < REACH.knobs));
  const isRegular = (piece: Piece): boolean =>
    ringed.has(piece) || (isCentred(piece) && piece.reach < REACH.tyre);

  // A node that holds the wheel and nothing else shows what the artist meant to move with it.
  const byOwner = groupBy(pieces, (piece) => piece.part.owner);
  const wheelNodes = new Set(
    [...byOwner]
      .filter(([owner, own]) => own.length === pieceCounts.get(owner) && own.some(isRegular))
      .map(([owner]) => owner),
  );
  const isOnOuterFace = ({ box }: Piece): boolean =>
    side !== 0 && box.max[0] > face - BESIDE.flush && box.min[0] < face + BESIDE.flush;
  const isWithinTyre = ({ box, reach }: Piece): boolean =>
    reach < REACH.tyre && Math.abs(box.centre[0]) < face + BESIDE.flush;
  const isCalliper = (piece: Piece): boolean =>
    isCalledCalliper(piece) ||
    (!isRegular(piece) &&
      !isOnOuterFace(piece) &&
      isWithinTyre(piece) &&
      piece.reach < REACH.calliper &&
      Math.max(...piece.box.size) > 0.25);
  const callipers = pieces.filter(isCalliper).slice(0, 32);
  const isOnCalliper = ({ box }: Piece): boolean =>
    callipers.some((calliper) =>
      box.centre.every(
        (value, axis) =>
          Math.abs(value - calliper.box.centre[axis]) < calliper.box.size[axis] / 2 + 0.03,
      ),
    );

  const wheel: WheelParts = { spinning: [], steering: [] };
  const roleOf = (piece: Piece): Part[] | undefined => {
    const isOwn = wheelNodes.has(piece.part.owner);
    if (isCalledCalliper(piece)) return wheel.steering;
    if (isRegular(piece)) return wheel.spinning;
    if (piece.reach > REACH.tyre) return isOwn ? wheel.steering : undefined;
    if (isOnOuterFace(piece)) return wheel.spinning;
    if (isOnCalliper(piece) || isCalliper(piece)) return wheel.steering;
    // What is left is a valve, lettering, or a part of the suspension.
    return isOwn || (isWithinTyre(piece) && piece.box.size[0] < face * 2.2 && piece.reach > 0.6)
      ? wheel.spinning
      : undefined;
  };
  for (const piece of pieces) if (roleOf(piece)?.push(piece.part)) free.delete(piece.part);
  return wheel;
}
