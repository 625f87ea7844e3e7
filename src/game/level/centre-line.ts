// Turns a way over the grid, which zigzags from cell to cell, into the points of a smooth course.
import {
  addScaled,
  atan2,
  clamp,
  clone,
  cross,
  distance,
  dot,
  mix,
  normalize,
  RADIANS_PER_DEGREE,
  subtract,
  type Vector,
  vector,
  wrap,
} from '../../base/math/index.ts';
import type { TrackDefinition, Triple } from '../track/index.ts';
import { type CollisionMesh, dropOnGround, SKY, spotNear } from '../world/index.ts';
import { directionOf } from './stretches.ts';
import type { Survey } from './survey.ts';
import type { Step } from './ways.ts';

export const SAMPLE_METRES = 2;
const SMOOTHING_PASSES = 24;
/** Smoothing leaves this much room to a wall or a drop, or this share of what there was. */
const KEPT_ROOM = { metres: 4, share: 0.7 } as const;
const GROUND_REACH = { aboveMetres: 1.2, belowMetres: 2.5 } as const;
/** A bank is felt for this far to each side, and as far up: enough for 45°, and under most roofs. */
const ROLL_PROBE_METRES = 2;
const WIDTH_METRES = { least: 4, most: 30, offRoad: 16 } as const;
/** A width is the least that is found within this many samples, so that it narrows before a squeeze. */
const WIDTH_SAMPLES = 4;
/** A point is set down after this much turning, or at these distances. */
const POINTS = {
  cosine: 0.978,
  leastSamples: 3,
  mostSamples: 14,
  widthMetres: 4,
  sagMetres: 0.5,
} as const;

/** A place on the middle of the course. */
export interface Sample {
  readonly place: Vector;
  readonly widthMetres: number;
  readonly isOnGround: boolean;
  readonly feature?: 'paving' | 'flight';
}

export interface CentreLine {
  readonly samples: readonly Sample[];
  readonly isLoop: boolean;
}

/** Finds a sample by an index that may be past an end: round a loop, and otherwise at that end. */
export function sampleAt<Item>(
  { samples, isLoop }: { samples: readonly Item[]; isLoop: boolean },
  index: number,
): Item {
  return samples[isLoop ? wrap(index, samples.length) : clamp(index, 0, samples.length - 1)];
}

export const headingAt = (line: CentreLine, index: number): Vector =>
  directionOf(sampleAt(line, index - 1).place, sampleAt(line, index + 1).place);

export const roundedTriple = ({ x, y, z }: Vector): Triple =>
  [x, y, z].map((metres) => Math.round(metres * 100) / 100 + 0) as Triple;

export function evenly(places: readonly Vector[], isLoop: boolean, metres: number): Vector[] {
  const even = [clone(places[0])];
  let dueMetres = metres;
  for (const [index, from] of places.slice(0, isLoop ? undefined : -1).entries()) {
    const to = places[(index + 1) % places.length];
    const span = distance(from, to);
    for (; dueMetres < span; dueMetres += metres)
      even.push(mix(vector(), from, to, dueMetres / span));
    dueMetres -= span;
  }
  if (even.length > 1 && dueMetres > metres / 2) even.pop();
  return isLoop ? even : [...even, clone(places[places.length - 1])];
}

/** `mayMove` can hold a place back, where smoothing would cut a corner too closely. */
export function smoothed(
  given: Vector[],
  isLoop: boolean,
  mayMove: (index: number, to: Vector) => boolean = () => true,
): Vector[] {
  let samples = given;
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    const line = { samples, isLoop };
    samples = samples.map((place, index) => {
      const isEnd = !isLoop && (index === 0 || index === given.length - 1);
      const between = mix(vector(), sampleAt(line, index - 1), sampleAt(line, index + 1), 0.5);
      mix(between, place, between, 0.5);
      return isEnd || !mayMove(index, between) ? place : between;
    });
  }
  return samples;
}

export function centreLineOf(
  steps: readonly Step[],
  isLoop: boolean,
  ground: Survey,
  collision: CollisionMesh,
): CentreLine {
  const rough = evenly(
    steps.map(({ place }) => place),
    isLoop,
    SAMPLE_METRES,
  );
  const { grid, isRoad, roadMetres, roomMetres } = ground;
  const roomAt = (place: Vector): number => roomMetres[spotNear(grid, place, grid.cellMetres)] ?? 0;
  const needed = rough.map((place) => Math.min(KEPT_ROOM.metres, KEPT_ROOM.share * roomAt(place)));
  const held = smoothed(rough, isLoop, (index, to) => roomAt(to) >= needed[index]);
  const places = evenly(held, isLoop, SAMPLE_METRES);
  const samples = places.map((place): Sample => {
    const isOnGround = dropOnGround(place, collision, GROUND_REACH);
    const spot = isOnGround ? spotNear(grid, place, grid.cellMetres) : -1;
    if (spot < 0) return { place, isOnGround, widthMetres: WIDTH_METRES.offRoad };
    const widthMetres = isRoad(spot)
      ? 2 * roadMetres[spot]
      : Math.min(2 * roomMetres[spot], WIDTH_METRES.offRoad);
    return { place, isOnGround, widthMetres };
  });
  const line = { samples, isLoop };
  const near = Array.from({ length: 2 * WIDTH_SAMPLES + 1 }, (_, step) => step - WIDTH_SAMPLES);
  return {
    isLoop,
    samples: samples.map((sample, index) => {
      const around = near.map((step) => sampleAt(line, index + step));
      // The brink of a jump and the end of a stage take away no room at the sides.
      const isAtEnd = !isLoop && Math.min(index, samples.length - index) < 3 * WIDTH_SAMPLES;
      const isAtBrink =
        isAtEnd || near.some((step) => !sampleAt(line, index + 3 * step).isOnGround);
      const widths = around.map(({ widthMetres }) => widthMetres);
      const metres = isAtBrink ? Math.max(...widths) : Math.min(...widths);
      return { ...sample, widthMetres: clamp(metres, WIDTH_METRES.least, WIDTH_METRES.most) };
    }),
  };
}

function rollDegreesAt(line: CentreLine, index: number, collision: CollisionMesh): number {
  const { place, widthMetres } = line.samples[index];
  const left = normalize(vector(), cross(vector(), SKY, headingAt(line, index)));
  const metres = Math.min(widthMetres / 4, ROLL_PROBE_METRES);
  const sides = [metres, -metres].map((each) => addScaled(vector(), place, left, each));
  const reach = { aboveMetres: metres, belowMetres: metres };
  if (!sides.every((side) => dropOnGround(side, collision, reach))) return 0;
  return (
    Math.round(atan2(subtract(vector(), sides[0], sides[1]).y, 2 * metres) / RADIANS_PER_DEGREE) + 0
  );
}

/** Keeps few enough points to drag by hand, with more of them where the course bends or narrows. */
export function pointsOf(line: CentreLine, collision: CollisionMesh): TrackDefinition['points'] {
  const { samples, isLoop } = line;
  const kept = [0];
  const sagMetres = (from: number, to: number): number =>
    (samples[from].place.y + sampleAt(line, to).place.y) / 2 - samples[(from + to) >> 1].place.y;
  const last = samples.length - (isLoop ? 0 : 1);
  for (let index = 1; index <= last - POINTS.leastSamples; index++) {
    const before = kept[kept.length - 1];
    const isDue =
      index - before >= POINTS.mostSamples ||
      samples[index].feature === 'paving' ||
      samples[index].isOnGround !== sampleAt(line, index + 1).isOnGround ||
      Math.abs(sagMetres(before, index + 1)) > POINTS.sagMetres ||
      dot(headingAt(line, before), headingAt(line, index)) < POINTS.cosine ||
      Math.abs(samples[before].widthMetres - samples[index].widthMetres) > POINTS.widthMetres;
    if (isDue && index - before >= POINTS.leastSamples) kept.push(index);
  }
  return (isLoop ? kept : [...kept, last]).map((index) => {
    const rollDegrees = samples[index].feature ? 0 : rollDegreesAt(line, index, collision);
    const { place, widthMetres } = samples[index];
    return {
      position: roundedTriple(place),
      widthMetres: Math.round(widthMetres * 2) / 2,
      ...(rollDegrees !== 0 && { rollDegrees }),
    };
  });
}
