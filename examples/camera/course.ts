import { Vector3 } from 'three';
import type { CameraView } from 'whirlkart/camera';
import type { Kart } from 'whirlkart/race';
import { buildTrack, type SplineTrack, withCourse } from 'whirlkart/track';
import { WobbleMeter } from './wobble.ts';

const POST_SPACING_METRES = 20;
const POST_ASIDE_METRES = 12;
/** The post that is watched is the first beyond this. */
const NEAREST_POST_METRES = 20;

/** A ring with rolling hills, on which a bot holds a steady speed. */
export function buildRing(
  radiusMetres: number,
  hillMetres: number,
  rollDegrees: number,
): SplineTrack {
  const points = Array.from({ length: 24 }, (_, index) => {
    const radians = (index / 24) * 2 * Math.PI;
    const [x, z] = [radiusMetres * Math.cos(radians), radiusMetres * Math.sin(radians)];
    return {
      position: [x, hillMetres * Math.sin(3 * radians), z] as [number, number, number],
      rollDegrees,
    };
  });
  return withCourse(
    buildTrack({ format: 'whirlkart-track', version: 1, id: 'ring', name: 'Ring', points }),
  );
}

/** Posts stand beside the road, and the wobble of one of those ahead is measured. */
export class Roadside {
  readonly posts: readonly Vector3[];
  readonly #meter = new WobbleMeter();
  #watched = -1;

  constructor({ course }: SplineTrack) {
    const [road] = course.routes;
    this.posts = Array.from(
      { length: Math.ceil(road.lengthMetres / POST_SPACING_METRES) },
      (_, index) => {
        const { position, left } =
          road.stations[Math.floor((index * POST_SPACING_METRES) / road.spacingMetres)];
        return new Vector3().copy(left).multiplyScalar(POST_ASIDE_METRES).add(position);
      },
    );
  }

  reset(): void {
    this.#meter.reset();
  }

  wobble(seconds: number, kart: Kart, view: CameraView): number {
    const post =
      Math.ceil((kart.location.metres + NEAREST_POST_METRES) / POST_SPACING_METRES) %
      this.posts.length;
    if (post !== this.#watched) this.#meter.reset();
    this.#watched = post;
    return this.#meter.add(seconds, this.posts[post], view);
  }
}
