// Checks a track away from the page, and traces where some bots drove.
import { checkTrack, createRace, runBots, SKILLS, speedMph } from '../../../game/race/index.ts';
import { buildTrack, type TrackDefinition, withCourse } from '../../../game/track/index.ts';
import type { CheckProgress, Trace } from './check.ts';

/** However long the track is. */
const MOST_SAMPLES = 1500;
const METRES_PER_TICK = 0.4;

addEventListener('message', ({ data }: MessageEvent<TrackDefinition>) => {
  const tell = (progress: CheckProgress): void => postMessage(progress);
  const track = withCourse(buildTrack(data));
  let percent = 0;
  const { ok, problems } = checkTrack(track, (share) => {
    if (share * 100 > percent) tell({ share: ++percent / 100 });
  });
  const race = createRace(track, {
    entrants: [...SKILLS, ...SKILLS].map((skill) => ({ skill })),
    laps: 1,
  });
  const traces: Trace[] = SKILLS.map(() => []);
  const rescues: Trace = [];
  const everyTicks = Math.max(
    10,
    Math.ceil(track.course.lengthMetres / METRES_PER_TICK / MOST_SAMPLES),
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
    progress.finished ? progress.lapEndSeconds[0] : [],
  );
  tell({ share: 1, result: { ok, problems, traces, rescues, lapSeconds } });
});
