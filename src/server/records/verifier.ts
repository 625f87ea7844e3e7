// Decides whether an upload is a true time trial, by driving it on this host's own content.
import { InputError } from '../../base/text/index.ts';
import { type Content, findTrack, type Racer } from '../../game/content/index.ts';
import { findMode } from '../../game/modes/index.ts';
import {
  decodeReplay,
  encodeReplay,
  isAssisted,
  type ReplayLimits,
  Rerun,
  stockRacer,
  trackAsRaced,
  verifyReplay,
  whyUnranked,
} from '../../game/replay/index.ts';
import type { Track, TrackDefinition } from '../../game/track/index.ts';
import { digestOf, ownerOf } from '../database/index.ts';
import { boardOf, driverDigestOf, kartDigestOf } from './boards.ts';
import { isAnyonesRun, marksOf, steeringOf } from './near-copy.ts';
import type { Run } from './run-store.ts';

export interface Submission extends Pick<Run, 'track' | 'name' | 'player' | 'bytes'> {}

export interface VerifiedRun {
  readonly run: Run;
  readonly allMarks: readonly number[];
}

interface Host {
  readonly content: Content;
  readonly limits: ReplayLimits;
  build(definition: TrackDefinition): Track;
}

/** Throws an InputError that says why the run does not count. */
export function verifyRun(submission: Submission, { content, limits, build }: Host): VerifiedRun {
  const upload = decodeReplay(submission.bytes, limits);
  if (upload.plan.track.id !== submission.track)
    throw new InputError(`the run is on "${upload.plan.track.id}"; send it to that track`);
  const unranked = whyUnranked(upload, content);
  if (unranked) throw new InputError(unranked);

  const definition = trackAsRaced(findTrack(content, submission.track), upload.plan);
  const track = build(definition);
  const { reason } = verifyReplay(upload, track);
  if (reason) throw new InputError(reason);

  // We store our own recording of the run, so its track, looks and poses are the host's and not the sender's.
  const racer = { ...(stockRacer(content, upload.plan.racers[0]) as Racer), name: submission.name };
  const rerun = new Rerun(upload, track, { ...upload.plan, track: definition, racers: [racer] });
  while (rerun.race.phase !== 'finished' && rerun.race.tick < upload.ticks)
    rerun.runTo(rerun.race.tick + 1);
  const replay = rerun.finish();
  const board = boardOf(definition, findMode(replay.plan.mode), replay.plan);
  const seconds = replay.finishSeconds[0] as number;
  const marks = marksOf(steeringOf(replay), board.id);
  const run: Run = {
    ...submission,
    // No two people steer to the same time to the last bit, so the time identifies the run, even
    // when it comes back under another name or with idle inputs changed. Two who hardly steer can.
    id: digestOf(board.id, seconds, ...(isAnyonesRun(replay) ? [ownerOf(submission)] : [])),
    board,
    seconds,
    kart: racer.kart.id,
    driver: racer.driver.id,
    kart_tuning: kartDigestOf(racer.kart),
    driver_tuning: driverDigestOf(racer.driver),
    is_assisted: Number(isAssisted(replay)),
    bytes: encodeReplay(replay),
    marks: marks.steadiest,
  };
  return { run, allMarks: marks.all };
}
