import { wrap, wrapSigned } from '../../base/math/index.ts';
import type { RescueReason } from '../simulation/index.ts';
import { SKILLS } from '../simulation/index.ts';
import {
  findProblems,
  type Problem,
  type Route,
  type SplineTrack,
  type Track,
  withCourse,
} from '../track/index.ts';
import { checkArena } from './check-arena.ts';
import { createRace } from './create.ts';
import { runBots } from './run.ts';

/** The expert takes risks, so its falls would say nothing against a track. */
const CAREFUL_SKILLS = SKILLS.filter((skill) => skill !== 'expert');
/** Two bots of each skill drive, so that they also meet in traffic. */
const ENTRANTS = [...CAREFUL_SKILLS, ...CAREFUL_SKILLS].map((skill) => ({ skill }));
const SAME_PLACE_METRES = 60;

const RESCUE_ADVICE: Readonly<Record<RescueReason, string>> = {
  fell: 'fell off; add a wall, ease the road, or shorten the jump',
  stuck: 'got stuck; look for a wall, a step or a steep climb',
  shortcut: 'landed on another part of the lap; move the two roads apart',
  asked: 'could not find the way on; ease or widen the road',
};

export interface TrackReport {
  /** True if none of the problems is an error. */
  readonly ok: boolean;
  readonly lengthMetres: number;
  readonly problems: readonly Problem[];
}

interface BotRescue {
  readonly kart: number;
  readonly atMetres: number;
  readonly reason: RescueReason;
}

interface TestDrive {
  readonly rescues: readonly BotRescue[];
  /** How far each kart that did not finish got. */
  readonly strandedMetres: readonly number[];
  readonly wasDriven: boolean;
}

/** Races bots that take this route at its fork, and the main road at every other. */
function runTestDrive(
  track: SplineTrack,
  route: Route,
  onProgress: (share: number) => void,
): TestDrive {
  const laps = route.index > 0 && route.lapToMetres > track.course.lengthMetres ? 2 : 1;
  const race = createRace(track, { entrants: ENTRANTS, laps });
  const rescues: BotRescue[] = [];
  let wasDriven = route.index === 0;
  runBots(race, track, (events) => {
    for (const event of events) if (event.type === 'rescue') rescues.push(event);
    for (const { bot, location } of race.karts) {
      bot.nextRoute = route.index;
      wasDriven ||= location.route === route.index;
    }
    onProgress(Math.min(1, race.karts[0].progress.metres / (laps * track.course.lengthMetres)));
  });
  const strandedMetres = race.karts
    .filter((kart) => !kart.progress.finished)
    .map(({ index, progress }) => {
      const lastRescue = rescues.findLast((rescue) => rescue.kart === index);
      return lastRescue?.atMetres ?? wrap(progress.metres, track.course.lengthMetres);
    });
  return { rescues, strandedMetres, wasDriven };
}

function isSamePlace(track: SplineTrack, firstMetres: number, secondMetres: number): boolean {
  return (
    Math.abs(wrapSigned(firstMetres - secondMetres, track.course.lengthMetres)) < SAME_PLACE_METRES
  );
}

/**
 * Reports one problem for each place where bots failed. It is an error if it stops a bot from
 * finishing, or if half of the bots need a rescue there.
 */
function problemsOf(testDrive: TestDrive, track: SplineTrack, route: Route): Problem[] {
  const branch = route.name === undefined ? `branches[${route.index - 1}]` : `"${route.name}"`;
  const bots = `of ${ENTRANTS.length} bots${route.index === 0 ? '' : ` that took ${branch}`}`;
  const places: number[] = [];
  for (const metres of [
    ...testDrive.rescues.map(({ atMetres }) => atMetres),
    ...testDrive.strandedMetres,
  ]) {
    if (!places.some((place) => isSamePlace(track, place, metres))) places.push(metres);
  }
  const problems = places.map((place): Problem => {
    const rescues = testDrive.rescues.filter(({ atMetres }) => isSamePlace(track, place, atMetres));
    const rescued = new Set(rescues.map(({ kart }) => kart)).size;
    const stranded = testDrive.strandedMetres.filter((at) => isSamePlace(track, place, at)).length;
    const cause =
      rescues.length > 0 ? RESCUE_ADVICE[rescues[0].reason] : 'were too slow; ease the road';
    return {
      severity: stranded > 0 || rescued * 2 >= ENTRANTS.length ? 'error' : 'warning',
      message: `${stranded > 0 ? `${stranded} ${bots} did not finish: they` : `${rescued} ${bots}`} ${cause}`,
      atMetres: Math.round(place),
    };
  });
  if (testDrive.wasDriven || testDrive.strandedMetres.length > 0) return problems;
  const message = `no bot could get onto ${branch}; make it leave the main road more gently`;
  return [...problems, { severity: 'error', message, atMetres: Math.round(route.lapFromMetres) }];
}

/** Checks a track's shape, then has bots prove the main road and each branch by driving them. */
function checkCourse(track: SplineTrack, onProgress?: (share: number) => void): Problem[] {
  const driven: Problem[] = [];
  for (const route of track.course.routes) {
    const testDrive = runTestDrive(track, route, (share) =>
      onProgress?.((route.index + share) / track.course.routes.length),
    );
    // A fault of the main road shows again in the test drive of every branch.
    const isNew = ({ atMetres, severity }: Problem): boolean =>
      !driven.some(
        (known) =>
          isSamePlace(track, known.atMetres, atMetres) &&
          (known.severity === 'error' || severity === 'warning'),
      );
    driven.push(...problemsOf(testDrive, track, route).filter(isNew));
  }
  return [...findProblems(track), ...driven].sort(
    (first, second) => first.atMetres - second.atMetres,
  );
}

export function checkTrack(track: Track, onProgress?: (share: number) => void): TrackReport {
  const problems = track.navigation
    ? checkArena(track, track.navigation, onProgress)
    : checkCourse(withCourse(track), onProgress);
  return {
    ok: problems.every((problem) => problem.severity !== 'error'),
    lengthMetres: Math.round(track.course?.lengthMetres ?? 0),
    problems,
  };
}
