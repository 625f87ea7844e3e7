import {
  buildTrack,
  type SplineTrack,
  type TrackDefinition,
  withCourse,
} from '../../game/track/index.ts';

/** The track in hand. The view keeps its world for as long as it is the same object. */
export class TrackCache {
  #last: { readonly json: string; readonly track: SplineTrack } | undefined;

  /** By content, since a room sends its own copy, which may differ under the same id. */
  build(definition: TrackDefinition): SplineTrack {
    const json = JSON.stringify(definition);
    if (this.#last?.json !== json) this.#last = { json, track: withCourse(buildTrack(definition)) };
    return this.#last.track;
  }
}
