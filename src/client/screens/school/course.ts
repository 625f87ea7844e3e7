import PRACTICE from '../../../../content/lessons/practice.json' with { type: 'json' };
import COURSE from '../../../../content/lessons/school.json' with { type: 'json' };
import { parseTrack, type TrackDefinition } from '../../../game/track/index.ts';
import { SYLLABUSES, type SyllabusId } from './lessons.ts';

/** Returns the lessons' track. It is in no list of tracks, since it is not for racing. */
export function schoolCourse(id: SyllabusId = 'lessons'): TrackDefinition {
  const { rampsAtMetres = [] } = SYLLABUSES[id];
  const features = rampsAtMetres.map((atMetres) => ({ kind: 'ramp', atMetres }));
  return parseTrack(JSON.stringify(id === 'lessons' ? COURSE : { ...PRACTICE, features }));
}
