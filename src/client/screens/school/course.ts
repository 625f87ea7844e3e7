import COURSE from '../../../../content/lessons/school.json' with { type: 'json' };
import { parseTrack, type TrackDefinition } from '../../../game/track/index.ts';

let course: TrackDefinition | undefined;

/** Returns the lessons' track. It is in no list of tracks, since it is not for racing. */
export function schoolCourse(): TrackDefinition {
  course ??= parseTrack(JSON.stringify(COURSE));
  return course;
}
