// The work on replays that takes too long for the thread that runs the races.
import { InputError, unlessRefused } from '../../base/text/index.ts';
import { type Content, MeshStore, type SharedMeshes } from '../../game/content/index.ts';
import {
  courseOf,
  decodeReplay,
  encodeReplay,
  judgeRules,
  type RaceInputs,
  type ReplayLimits,
  recordAgain,
} from '../../game/replay/index.ts';
import {
  buildTrack,
  meshHashesOf,
  type Track,
  type TrackDefinition,
} from '../../game/track/index.ts';
import { isNearCopy } from './near-copy.ts';
import { type Submission, type VerifiedRun, verifyRun } from './verifier.ts';

export interface ReplayJobsOptions {
  readonly content: Content;
  readonly meshes: SharedMeshes;
  /** The limits of an upload. */
  readonly limits: ReplayLimits;
  /** Whether its thread should give way to the races when they share a core. */
  readonly isInBackground: boolean;
}

export interface JobCall {
  readonly name: keyof ReplayJobs;
  readonly values: readonly unknown[];
}

export class ReplayJobs {
  readonly #options: ReplayJobsOptions;
  readonly #meshes: MeshStore;
  /** Only the host's own tracks come here, as they are now or once were. */
  readonly #tracks = new Map<string, Track>();

  constructor(options: ReplayJobsOptions) {
    this.#options = options;
    this.#meshes = MeshStore.fromShared(options.meshes);
  }

  verify(submission: Submission): VerifiedRun | { readonly rejection: string } {
    try {
      return verifyRun(submission, { ...this.#options, build: this.#build });
    } catch (error) {
      if (error instanceof InputError) return { rejection: error.message };
      throw error;
    }
  }

  copiesAny(file: Uint8Array, originals: readonly Uint8Array[]): boolean {
    const run = decodeReplay(file);
    return originals.some((original) =>
      unlessRefused(() => isNearCopy(run, decodeReplay(original))),
    );
  }

  /** Makes the replay of a race from its inputs. */
  record(race: RaceInputs): Uint8Array {
    return encodeReplay(recordAgain(race, this.#build(race.plan.track)));
  }

  /** Gives a replay's racers these names. */
  rename(file: Uint8Array, names: readonly string[]): Uint8Array {
    const replay = decodeReplay(file);
    const racers = replay.plan.racers.map((racer, kart) => ({ ...racer, name: names[kart] }));
    const renamed = { ...replay, plan: { ...replay.plan, racers } };
    // A race's hash covers the names, so a replay that can still be verified is run again.
    const hasMeshes = meshHashesOf(replay.plan.track).every((hash) => this.#meshes.read(hash));
    return judgeRules(replay) || !hasMeshes ? encodeReplay(renamed) : this.record(renamed);
  }

  readonly #build = (definition: TrackDefinition): Track => {
    const key = `${definition.id} ${courseOf(definition)}`;
    const track = this.#tracks.get(key) ?? buildTrack(definition, this.#meshes);
    this.#tracks.set(key, track);
    return track;
  };
}
