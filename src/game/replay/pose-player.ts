import { clamp, set } from '../../base/math/index.ts';
import { copyPose, createPose, type Pose } from '../../kit/camera/index.ts';
import { startRace } from '../content/index.ts';
import {
  COUNTDOWN_TICKS,
  type Kart,
  type Race,
  type RaceEvent,
  raceSeconds,
} from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { type Location, onRoute, stationAt } from '../world/index.ts';
import { indexAt, type Path, poseAt } from './motion.ts';
import { MOST_STEP_TICKS, type ReplayPlayer } from './player.ts';
import type { Replay } from './replay.ts';
import {
  BOOST_KINDS,
  type KartStrip,
  MODES,
  SAMPLE_TICKS,
  STEPS_PER_METRE,
  STEPS_PER_SHARE,
  STEPS_PER_STEER,
  SURFACES,
} from './strips.ts';

/** Copies what a sample says about a kart's appearance into the kart. */
function dress(kart: Kart, strip: KartStrip, index: number, race: Race): void {
  const ticksLeft = (column: ArrayLike<number>): number => Math.max(0, column[index] - race.tick);
  const { gear } = kart;
  kart.mode = MODES[strip.mode[index]];
  kart.surface = SURFACES[strip.surface[index]];
  kart.input.steer = strip.steer[index] / STEPS_PER_STEER;
  kart.input.throttle = strip.throttle[index];
  kart.drift.side = strip.driftSide[index];
  kart.drift.tier = strip.driftTier[index];
  for (const kind of BOOST_KINDS)
    kart.boostTicks[kind] = Number(kind === BOOST_KINDS[strip.boost[index] - 1]);
  kart.trick.ticks = strip.trickFrom[index] && Math.max(0, race.tick - strip.trickFrom[index]);
  kart.slipstream.leader = strip.slipstreamLeader[index];
  kart.slipstream.share = strip.slipstreamShare[index] / STEPS_PER_SHARE;
  kart.progress.place = strip.place[index];
  kart.finds = strip.finds[index];
  kart.frozenTicks = ticksLeft(strip.frozenUntil);
  kart.scrapeTicks = ticksLeft(strip.scrapeUntil);
  kart.rescue.ghostTicks = ticksLeft(strip.blinkUntil);
  gear.item = strip.item[index];
  gear.usesLeft = strip.usesLeft[index];
  gear.isTrailing = gear.item >= 0 && strip.isTrailing[index] === 1;
  gear.towItem = strip.towItem[index];
  gear.rollTicks = ticksLeft(strip.rollUntil);
  gear.spinTicks = ticksLeft(strip.spinUntil);
  gear.shieldTicks = ticksLeft(strip.shieldUntil);
  gear.towTicks = race.rules.items[gear.towItem] ? ticksLeft(strip.towUntil) : 0;
  gear.immuneTicks = ticksLeft(strip.immuneUntil);
}

/** Shows a replay from its poses alone. It fills in a race for the view, and never steps it. */
export class PosePlayer implements ReplayPlayer {
  readonly race: Race;
  readonly poses: readonly Pose[];
  readonly #replay: Replay;
  readonly #track: Track;
  /** The index of the next event to play. */
  #nextEvent = 0;
  #shownTicks = Infinity;

  constructor(replay: Replay, track: Track) {
    this.#replay = replay;
    this.#track = track;
    this.race = startRace(replay.plan, track);
    this.poses = this.race.karts.map(createPose);
  }

  show(wantedTicks: number): RaceEvent[] {
    const { race } = this;
    const ticks = clamp(wantedTicks, 0, this.#replay.ticks);
    const isBack = ticks < this.#shownTicks;
    const isSeek = isBack || ticks > this.#shownTicks + MOST_STEP_TICKS;
    this.#shownTicks = ticks;
    race.tick = Math.ceil(ticks);
    for (const kart of race.karts) this.#showKart(kart, ticks);
    this.#showHazards();
    if (race.karts.every(({ progress }) => progress.finished)) race.phase = 'finished';
    else race.phase = race.tick > COUNTDOWN_TICKS ? 'racing' : 'countdown';
    const events = this.#passEvents(isBack);
    return isSeek ? [] : events;
  }

  /** The track may be built a little differently by now, so a stored location may not exist on it. */
  #place(location: Location, { columns }: Path, index: number): void {
    const routes = this.#track.course?.routes;
    if (!routes) return;
    location.route = Math.min(columns.route[index], routes.length - 1);
    location.metres = onRoute(routes[location.route], columns.routeMetres[index]);
    location.station = stationAt(routes[location.route], location.metres).index;
  }

  #showKart(kart: Kart, ticks: number): void {
    const { race } = this;
    const columns = this.#replay.karts[kart.index];
    const path = { columns, firstSample: 0, lastTick: this.#replay.ticks };
    const index = indexAt(path, race.tick);
    const pose = poseAt(this.poses[kart.index], path, ticks);
    dress(kart, columns, index, race);
    if (kart.mode === 'rescue') set(pose.velocity, 0, 0, 0);
    copyPose(kart, pose);
    this.#place(kart.location, path, index);

    const { progress } = kart;
    const ends = this.#replay.lapEndSeconds[kart.index];
    progress.lapsDone = ends.filter((seconds) => seconds <= raceSeconds(race)).length;
    const finishSeconds = this.#replay.finishSeconds[kart.index] ?? Infinity;
    progress.finished = finishSeconds <= raceSeconds(race);
    progress.finishSeconds = progress.finished ? finishSeconds : 0;
    for (const lap of ends.keys()) progress.lapEndSeconds[lap] = ends[lap];
  }

  #showHazards(): void {
    const { hazards, tick } = this.race;
    const sample = Math.floor(tick / SAMPLE_TICKS);
    let slot = 0;
    for (const { firstSample, columns } of this.#replay.hazards) {
      if (firstSample > sample || slot === hazards.length) break;
      if (sample >= firstSample + columns.x.length) continue;
      const hazard = hazards[slot++];
      const path = { columns, firstSample, lastTick: this.#replay.ticks };
      const index = sample - firstSample;
      poseAt(hazard, path, tick);
      this.#place(hazard.location, path, index);
      hazard.item = columns.item[index];
      hazard.owner = columns.owner[index];
      hazard.target = columns.target[index];
      hazard.airTicks = Math.max(0, columns.airUntil[index] - tick);
      hazard.ageTicks = tick - columns.bornTick[index];
      hazard.radiusMetres = columns.radius[index] / STEPS_PER_METRE;
    }
    while (slot < hazards.length) hazards[slot++].item = -1;
  }

  #passEvents(isFromStart: boolean): RaceEvent[] {
    const { boxReturnTicks, karts, tick } = this.race;
    const { events } = this.#replay;
    if (isFromStart) {
      this.#nextEvent = 0;
      boxReturnTicks.fill(0);
      for (const { progress } of karts) progress.score = 0;
      for (const { eventCounts } of karts) eventCounts.trick = 0;
    }
    const passed: RaceEvent[] = [];
    for (; events[this.#nextEvent]?.tick < tick; this.#nextEvent++) {
      const event = events[this.#nextEvent];
      if (event.type === 'box' && event.box < boxReturnTicks.length)
        boxReturnTicks[event.box] = event.returnTick;
      if (event.type === 'score') karts[event.kart].progress.score = event.score;
      if (event.type === 'trick') karts[event.kart].eventCounts.trick++;
      passed.push({ ...event, id: String(this.#nextEvent) });
    }
    return passed;
  }
}
