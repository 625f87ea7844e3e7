// Checks a track away from the page, and traces where some bots drove.

import { freeRoam } from '../../../game/modes/index.ts';
import {
  checkTrack,
  createRace,
  createRaceInMode,
  runBots,
  SKILLS,
  speedMph,
} from '../../../game/race/index.ts';
import { buildTrack } from '../../../game/track/index.ts';
import type { CheckProgress, CheckRequest, Trace } from './check.ts';

/** However long the track is. */
const MOST_SAMPLES = 1500;
const METRES_PER_TICK = 0.4;

addEventListener('message', ({ data }: MessageEvent<CheckRequest>) => {
  const tell = (progress: CheckProgress): void => postMessage(progress);
  const track = buildTrack(data.definition, data.meshes);
  let percent = 0;
  const { ok, problems } = checkTrack(track, (share) => {
    if (share * 100 > percent) tell({ share: ++percent / 100 });
  });
  const entrants = [...SKILLS, ...SKILLS].map((skill) => ({ skill }));
  const race = track.course
    ? createRace(track, { entrants, laps: 1 })
    : createRaceInMode(track, { mode: freeRoam.id, options: { minutes: 1 } }, { entrants });
  const traces: Trace[] = SKILLS.map(() => []);
  const rescues: Trace = [];
  const everyTicks = Math.max(
    10,
    Math.ceil((track.course?.lengthMetres ?? 0) / METRES_PER_TICK / MOST_SAMPLES),
  );
  runBots(race, track, (events) => {
    const sampleOf = (index: number): Trace[number] => ({
      ...race.karts[index].position,
      mph: speedMph(race.karts[index]),
    });
    for (const event of events)
      if (event.type === 'rescue' && rescues.length < 200) rescues.push(sampleOf(event.kart));
    if (race.tick % everyTicks !== 0 || race.phase === 'countdown') return;
    for (const [index, trace] of traces.entries())
      if (!race.karts[index].progress.finished && trace.length < MOST_SAMPLES * 2)
        trace.push(sampleOf(index));
  });
  const lapSeconds = race.karts.flatMap(({ progress }) =>
    track.course && progress.finished ? progress.lapEndSeconds[0] : [],
  );
  tell({ share: 1, result: { ok, problems, traces, rescues, lapSeconds } });
});
