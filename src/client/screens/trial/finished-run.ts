import { playerNameSchema } from '../../../base/text/index.ts';
import type { Leaderboard, RecordEntry, Replay } from '../../../game/replay/index.ts';
import type { ProfileStore } from '../../profile/index.ts';
import {
  fetchLeaderboard,
  type OwnRunsChange,
  saveReplay,
  submitRun,
  type TrialModel,
} from '../../ui/index.ts';
import { watchLinkTo } from './run-summary.ts';

/** What is known of a run at the finish line. */
export interface RunFacts
  extends Pick<TrialModel, 'seconds' | 'marks' | 'bestSeconds' | 'rival' | 'isKept' | 'unranked'> {
  readonly replay: Replay;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export interface Rematch {
  /** Without an id, against the player's own best. */
  race(id?: string): Promise<void>;
}

/** A run on the results screen: its dealings with the host, none of which play has to wait for. */
export class FinishedRun {
  readonly #facts: RunFacts;
  readonly #rematch: Rematch;
  readonly #watchLink: string;
  #board: Leaderboard | undefined;
  #entry: RecordEntry | undefined;
  readonly #store: ProfileStore;
  #name: string;
  #boardRequests = 0;
  #isBusy = false;
  #fault: string | undefined;

  constructor(facts: RunFacts, rematch: Rematch, store: ProfileStore) {
    this.#store = store;
    this.#name = store.profile.name;
    this.#facts = facts;
    this.#rematch = rematch;
    this.#watchLink = watchLinkTo(facts.bytes);
    void this.#attempt(() => this.#refresh());
  }

  get model(): TrialModel {
    const { replay, bytes } = this.#facts;
    return {
      ...this.#facts,
      division: replay.plan,
      watchLink: this.#watchLink,
      board: this.#board,
      entry: this.#entry,
      name: this.#name,
      isBusy: this.#isBusy,
      fault: this.#fault,
      typeName: (name) => {
        this.#name = name;
      },
      submit: () => void this.#attempt(() => this.#submit()),
      followChange: (change) => this.#followChange(change),
      save: () => saveReplay(bytes, replay),
      raceGhost: (id) => void this.#attempt(() => this.#rematch.race(id)),
      raceOwnBest: () => void this.#rematch.race(),
    };
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    this.#fault = undefined;
    await work().catch((error: Error) => {
      this.#fault = error.message;
    });
  }

  async #refresh(): Promise<void> {
    const request = ++this.#boardRequests;
    const { plan } = this.#facts.replay;
    const board = await fetchLeaderboard(plan.track.id, plan, this.#store.profile.key);
    // An answer from before the run was taken, renamed or removed must not undo that.
    if (request === this.#boardRequests) this.#board = board;
  }

  #followChange(change: OwnRunsChange): void {
    const entry = this.#entry?.isOwn ? this.#entry : undefined;
    if (change.type === 'renamed') this.#name = change.name;
    if (entry && change.type === 'renamed') this.#entry = { ...entry, name: change.name };
    if (entry && change.type === 'removed' && (change.id ?? entry.id) === entry.id)
      this.#entry = undefined;
    void this.#attempt(() => this.#refresh());
  }

  async #submit(): Promise<void> {
    const { replay, bytes } = this.#facts;
    const { data: name, error } = playerNameSchema.safeParse(this.#name);
    if (error) throw new Error(error.issues[0].message);
    if (this.#isBusy) return;
    this.#store.change((profile) => Object.assign(profile, { name }));
    this.#isBusy = true;
    try {
      this.#entry = await submitRun(replay.plan.track.id, name, this.#store.playerKey(), bytes);
    } finally {
      this.#isBusy = false;
    }
    await this.#refresh();
  }
}
