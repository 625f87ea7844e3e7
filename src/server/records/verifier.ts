// Decides whether an upload is a true time trial, by driving it on this host's own content.

import { InputError } from '../../base/text/index.ts';
import { type Content, findTrack, type Racer } from '../../game/content/index.ts';
import { findMode } from '../../game/modes/index.ts';
import {
  decodeReplay,
  encodeReplay,
  type ReplayLimits,
  Rerun,
  stockRacer,
  verifyReplay,
  whyUnranked,
} from '../../game/replay/index.ts';
import { buildTrack, type Track } from '../../game/track/index.ts';
import { boardOf, digestOf, driverDigestOf, kartDigestOf } from './boards.ts';
import type { Run } from './store.ts';

export interface Submission {
  readonly track: string;
  readonly name: string;
  readonly bytes: Uint8Array;
}

export type Verification = { readonly run: Run } | { readonly rejection: string };

export class RunVerifier {
  readonly #content: Content;
  readonly #limits: ReplayLimits;
  readonly #tracks = new Map<string, Track>();

  constructor(content: Content, limits: ReplayLimits) {
    this.#content = content;
    this.#limits = limits;
  }

  verify(submission: Submission): Verification {
    try {
      return { run: this.#drive(submission) };
    } catch (error) {
      if (error instanceof InputError) return { rejection: error.message };
      throw error;
    }
  }

  #drive({ track: trackId, name, bytes }: Submission): Run {
    const upload = decodeReplay(bytes, this.#limits);
    if (upload.plan.track.id !== trackId)
      throw new InputError(`the run is on "${upload.plan.track.id}"; send it to that track`);
    const unranked = whyUnranked(upload, this.#content);
    if (unranked) throw new InputError(unranked);

    const definition = findTrack(this.#content, trackId);
    const track = this.#tracks.get(trackId) ?? buildTrack(definition);
    this.#tracks.set(trackId, track);
    const { reason } = verifyReplay(upload, track);
    if (reason) throw new InputError(reason);

    // We store our own recording of the run, so its track, looks and poses are the host's and not the sender's.
    const racer = { ...(stockRacer(this.#content, upload.plan.racers[0]) as Racer), name };
    const rerun = new Rerun(upload, track, { ...upload.plan, track: definition, racers: [racer] });
    while (rerun.race.phase !== 'finished' && rerun.race.tick < upload.ticks)
      rerun.runTo(rerun.race.tick + 1);
    const replay = rerun.finish();
    const board = boardOf(definition, findMode(replay.plan.mode));
    const seconds = replay.finishSeconds[0] as number;
    return {
      // No two people drive the same time to the last bit, so the time identifies the run, even
      // when it comes back under another name or with idle inputs changed.
      id: digestOf(board.id, seconds),
      board,
      track: trackId,
      name,
      seconds,
      kart: racer.kart.id,
      driver: racer.driver.id,
      kart_tuning: kartDigestOf(racer.kart),
      driver_tuning: driverDigestOf(racer.driver),
      bytes: encodeReplay(replay),
    };
  }
}
