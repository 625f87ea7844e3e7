import { InputError } from '../../base/text/index.ts';
import { type Content, usualLapsOf } from '../../game/content/index.ts';
import type { ActiveRace, RaceFrame } from '../../game/play/index.ts';
import type { Race, Tick } from '../../game/race/index.ts';
import {
  courseOf,
  decodeReplay,
  encodeReplay,
  ghostFits,
  REPLAY_LIMITS,
  Recorder,
  type Replay,
  trackAsRaced,
  whyUnranked,
} from '../../game/replay/index.ts';
import { buildTrack, meshHashesOf, type TrackDefinition } from '../../game/track/index.ts';
import type { ProfileStore, RaceChoice } from '../profile/index.ts';
import { fetchReplay, type OwnRun, phrase, type TrialModel, t } from '../ui/index.ts';
import type { GhostFrame } from '../view/index.ts';
import type { Platform } from './platform.ts';
import { BestRuns, type Challenge } from './trial/best-runs.ts';
import { FinishedRun, type Rematch } from './trial/finished-run.ts';
import { Ghost } from './trial/ghost.ts';
import { summarize, watchLinkTo } from './trial/run-summary.ts';

/** A ghost that the player has chosen. Without a name, it is one of their own. */
interface Rival {
  readonly run: Replay;
  readonly name?: string;
}

const MISFIT = 'its track has changed or gone since it was driven';

function choiceFor({ plan }: Replay, track: TrackDefinition): Partial<RaceChoice> {
  const { mode, options, speedClass, mirror } = plan;
  return {
    mode,
    options: options.laps === usualLapsOf(track) ? {} : options,
    series: 'single',
    seating: 'solo',
    drift: true,
    track: track.id,
    speedClass,
    mirror,
  };
}

/** Time trials: it records the one in hand, and chooses the ghost that runs beside it. */
export class Trials implements Rematch {
  /** For the menu, while a link's ghost is on its way or if it did not come. */
  news: string | undefined;
  readonly bestRuns = new BestRuns();
  readonly #content: Content;
  readonly #meshes: Platform['meshes'];
  readonly #store: ProfileStore;
  readonly #start: (choice: Partial<RaceChoice>) => void;
  /** It is raced in place of the player's best until they leave. */
  #rival: Rival | undefined;
  #recorder: Recorder | undefined;
  #ghost: Ghost | undefined;
  #finished: FinishedRun | undefined;
  /** Counts races, so that a ghost that comes late does not break into another. */
  #races = 0;

  /** `start` begins a race with these changes to what the menu has chosen. */
  constructor({ content, meshes, store }: Platform, start: (choice: Partial<RaceChoice>) => void) {
    this.#content = content;
    this.#meshes = meshes;
    this.#store = store;
    this.#start = start;
  }

  /** The trial in hand, once it is finished. */
  get model(): TrialModel | undefined {
    return this.#finished?.model;
  }

  /** At the start of every race. Only a time trial is given. */
  enter(trial: ActiveRace | undefined): void {
    this.#races++;
    this.news = this.#recorder = this.#ghost = this.#finished = undefined;
    if (!trial) {
      this.#rival = undefined;
      return;
    }
    const { plan, live } = trial;
    const shown = this.#rival?.run ?? this.bestRuns.findGhost(plan, live.track);
    this.#recorder = new Recorder(plan, live.race);
    this.#ghost =
      shown && new Ghost(shown, live.track, summarize(shown, plan.track, this.#rival?.name));
  }

  beforeTick(race: Race, tick: Tick): void {
    if (race.tick > REPLAY_LIMITS.ticks) this.#recorder = undefined;
    if (race.phase !== 'finished') this.#recorder?.note(tick);
    else if (this.#recorder) this.#finish(this.#recorder.finish());
  }

  /** The run to beat, and then the runs from earlier releases. */
  ownRunsOn(challenge: Challenge): OwnRun[] {
    const best = this.bestRuns.find(challenge);
    return [best ?? [], this.bestRuns.findEarlier(challenge)].flat().map((run) => ({
      ...summarize(run, challenge.track),
      laps: run.plan.options.laps === challenge.options.laps ? undefined : run.plan.options.laps,
      watchLink: watchLinkTo(encodeReplay(run)),
      // The best is left to be found again, since the player may beat it and go on.
      race: () => this.#report(() => this.#begin(run, run === best ? undefined : { run })),
    }));
  }

  ghostAt(frame: RaceFrame): GhostFrame | undefined {
    return this.#ghost?.at(frame);
  }

  /** Starts the trial of a shared link, or says on the menu why it cannot. */
  followLink(id: string): void {
    this.news = t('records:fetchingGhost');
    this.#report(() => this.race(id));
  }

  async race(id?: string): Promise<void> {
    const races = this.#races;
    const run = id === undefined ? undefined : decodeReplay(await fetchReplay('', id));
    if (races === this.#races)
      await this.#begin(run, run && { run, name: run.plan.racers[0].name });
  }

  #report(work: () => Promise<void>): void {
    work().catch((error: Error) => {
      this.news = t('records:badGhost', { reason: phrase(error.message, 'faults') });
    });
  }

  /** Starts a trial that is set up as `model` was, or else as the last one was. */
  async #begin(model: Replay | undefined, rival: Rival | undefined): Promise<void> {
    const races = this.#races;
    const track = model && this.#trackOf(model);
    if (track && courseOf(track) !== courseOf(model.plan.track)) {
      // Only the track as it is now can tell whether the ghost keeps to its roads.
      if (meshHashesOf(track).length > 0) await this.#meshes.load(track);
      if (races !== this.#races) return;
      if (!ghostFits(model, track, buildTrack(track, this.#meshes))) throw new InputError(MISFIT);
    }
    const choice = track ? choiceFor(model, track) : {};
    this.#rival = rival;
    this.#start(choice);
  }

  /** Finds today's version of a run's track, as it is raced. */
  #trackOf({ plan }: Replay): TrackDefinition {
    const plain = this.#content.tracks.find(({ id }) => id === plan.track.id);
    if (!plain) throw new InputError(MISFIT);
    return trackAsRaced(plain, plan);
  }

  #finish(replay: Replay): void {
    const bytes = encodeReplay(replay);
    const { plan } = replay;
    const { seconds, marks } = summarize(replay, plan.track);
    const bestSeconds = this.bestRuns.find(plan)?.finishSeconds[0];
    const isKept = seconds >= (bestSeconds ?? Infinity) || this.bestRuns.keep(replay, bytes);
    const rival = this.#rival && summarize(this.#rival.run, plan.track, this.#rival.name);
    const unranked = whyUnranked(replay, this.#content);
    const facts = { replay, bytes, seconds, marks, bestSeconds, isKept, rival, unranked };
    this.#recorder = undefined;
    this.#finished = new FinishedRun(facts, this, this.#store);
  }
}
