import { clamp, dot, lerp, wrapSigned } from '../../base/math/index.ts';
import { isOnRoad, locate, nearestOf, type Track } from '../track/index.ts';
import { emit } from './events.ts';
import { startRescue } from './rescue.ts';
import type { Kart, Race } from './state.ts';
import { COUNTDOWN_TICKS } from './tuning.ts';
import { TICK_SECONDS, ticksIn } from './units.ts';

/** Landing further than this along the lap from where it was is a short cut, and is undone. */
const MAX_LEAP_METRES = 60;
const MAX_LEAP_SHARE_OF_LAP = 0.1;
const ON_ROAD_METRES = 1;
const WRONG_WAY_TICKS = ticksIn(0.8);
const WRONG_WAY_COSINE = -0.35;

/** The time on the race clock, which starts when the countdown ends. */
export function raceSeconds(race: Race): number {
  return Math.max(0, race.tick - COUNTDOWN_TICKS) * TICK_SECONDS;
}

/** The time of each lap that a kart has done. */
export function lapSeconds({ progress }: Kart): number[] {
  const ends = progress.lapEndSeconds.slice(0, progress.lapsDone);
  return ends.map((end, lap) => end - (lap === 0 ? 0 : ends[lap - 1]));
}

/** A finished kart's race time. */
export function finishSeconds({ progress }: Kart): number | undefined {
  return progress.finished ? progress.lapEndSeconds.at(-1) : undefined;
}

/**
 * A kart stays with its road for as long as it is on it, which carries it straight over a
 * crossing. Once off it, the ground under its wheels says where it is. Returns true in an open
 * area, where any line is fair.
 */
function takeBearings(kart: Kart, track: Track): boolean {
  const { location, position, groundTriangle } = kart;
  // A flier's position comes from its location, not the other way round.
  if (kart.mode === 'flight') return false;
  const route = track.routes[location.route];
  locate(location, route, position);
  if (kart.mode !== 'ground' || groundTriangle < 0) return false;
  if (isOnRoad(route, location, ON_ROAD_METRES)) return false;

  const { kind, owner } = track.collision.patches[groundTriangle];
  const station =
    kind === 'area'
      ? nearestOf(track.areas[owner].stations, position)
      : track.routes[owner]?.stations[track.collision.stations[groundTriangle]];
  if (!station) return false;
  location.station = station.index;
  locate(location, track.routes[station.route], position);
  return kind === 'area';
}

function completeLap(race: Race, kart: Kart, shareOfTick: number): void {
  const { progress } = kart;
  const seconds = raceSeconds(race) + shareOfTick * TICK_SECONDS;
  progress.lapEndSeconds[progress.lapsDone] = seconds;
  const lap = ++progress.lapsDone;
  emit(race, kart, { type: 'lap', lap, seconds: lapSeconds(kart)[lap - 1] });
  if (lap < race.rules.laps) return;
  progress.finished = true;
  emit(race, kart, { type: 'finish', seconds });
}

function watchDirection(race: Race, kart: Kart, track: Track, isInArea: boolean): void {
  const { progress, location } = kart;
  const { forward } = track.routes[location.route].stations[location.station];
  const isBackwards =
    !isInArea && race.rules.laps > 0 && dot(kart.forward, forward) < WRONG_WAY_COSINE;
  progress.wrongWayTicks = isBackwards ? progress.wrongWayTicks + 1 : 0;
  progress.wrongWay = progress.wrongWayTicks >= WRONG_WAY_TICKS;
}

/**
 * Progress is a running total of distance along the track, not a set of gates. Reversing over
 * the line just takes distance off, and a lap is done when the total first reaches its length.
 */
export function updateProgress(race: Race, kart: Kart, track: Track): void {
  if (track.routes.length === 0) return;
  const { location, progress, rescue } = kart;
  const isInArea = takeBearings(kart, track);
  const route = track.routes[location.route];

  // `lapMetresAt` by hand, since a call here would box a number for every kart in every tick.
  const from = route.stations[location.station];
  const to = route.stations[location.station + 1];
  const share = (location.metres - from.metres) / route.spacingMetres;
  const step = wrapSigned(
    lerp(from.lapMetres, to.lapMetres, share) - progress.metres,
    track.lengthMetres,
  );
  const maxLeap = Math.min(MAX_LEAP_METRES, track.lengthMetres * MAX_LEAP_SHARE_OF_LAP);
  if (Math.abs(step) > maxLeap && !isInArea && race.rules.laps > 0) {
    startRescue(race, kart, track, 'shortcut');
    return;
  }
  progress.metres += step;
  watchDirection(race, kart, track, isInArea);
  if (kart.mode === 'ground') {
    rescue.safeRoute = location.route;
    rescue.safeMetres = location.metres;
    rescue.safeProgressMetres = progress.metres;
  }

  const pastLine = progress.metres - (progress.lapsDone + 1) * track.lengthMetres;
  if (pastLine >= 0 && progress.lapsDone < race.rules.laps) {
    completeLap(race, kart, step > 0 ? clamp(1 - pastLine / step, 0, 1) : 0);
  }
}

function isAhead({ progress: first }: Kart, { progress: second }: Kart): boolean {
  if (first.finished !== second.finished) return first.finished;
  if (!first.finished) return first.metres > second.metres;
  return first.lapEndSeconds[first.lapsDone - 1] < second.lapEndSeconds[second.lapsDone - 1];
}

/** A dead heat goes to the kart that started further ahead. */
export function rankKarts({ karts }: Race): void {
  for (let index = 0; index < karts.length; index++) {
    const kart = karts[index];
    kart.progress.place = 1;
    for (let earlier = 0; earlier < index; earlier++) {
      (isAhead(kart, karts[earlier]) ? karts[earlier] : kart).progress.place++;
    }
  }
}
