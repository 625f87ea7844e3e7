import type { Command } from 'commander';
import { readFile } from '../base/files/index.ts';
import { InputError } from '../base/text/index.ts';
import { MeshStore } from '../game/content/index.ts';
import {
  decodeReplay,
  judgeRules,
  REPLAY_LIMITS,
  type Replay,
  Rerun,
  type Verdict,
} from '../game/replay/index.ts';
import { buildTrack, type Meshes, MissingMeshError, type Track } from '../game/track/index.ts';
import { meshFilesBeside, readGameFiles } from './content.ts';
import { jsonOption, modOption } from './options.ts';
import { print, printJson, progressBar } from './output.ts';

const TICKS_BETWEEN_REPORTS = 600;

interface VerifyFlags {
  readonly mod?: string[];
  readonly json?: boolean;
}

/** A replay holds its track, and names that track's level and models only by their hashes. */
function buildReplayTrack({ plan }: Replay, meshes: Meshes): Track {
  try {
    return buildTrack(plan.track, meshes);
  } catch (error) {
    if (!(error instanceof MissingMeshError)) throw error;
    throw new InputError(
      `${error.message}. Name that mod with --mod, or put its folder meshes beside the replay`,
    );
  }
}

function judge(bytes: Uint8Array, meshes: Meshes, showProgress: (share: number) => void): Verdict {
  try {
    const replay = decodeReplay(bytes);
    const refusal = judgeRules(replay);
    if (refusal) return refusal;
    const rerun = new Rerun(replay, buildReplayTrack(replay, meshes));
    while (rerun.race.tick < replay.ticks) {
      rerun.runTo(rerun.race.tick + TICKS_BETWEEN_REPORTS);
      showProgress(rerun.race.tick / replay.ticks);
    }
    return rerun.judge();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { valid: false, hash: null, reason: error.message };
  }
}

function verify(file: string, { mod, json }: VerifyFlags): void {
  const bytes = readFile(file, REPLAY_LIMITS.bytes);
  const meshes = (mod ? readGameFiles(mod).meshes : new MeshStore()).with(meshFilesBeside(file));
  const verdict = judge(bytes, meshes, progressBar('Verifying', !json));
  if (json) printJson(verdict);
  if (verdict.reason !== undefined) throw new InputError(verdict.reason, { file });
  if (!json) print(`The replay is valid: its inputs give its race, with hash ${verdict.hash}.`);
}

export function addReplayCommands(program: Command): void {
  program
    .command('replay')
    .description('work with recorded races')
    .command('verify')
    .description("run a replay's inputs again, and check all that it claims")
    .argument('<file>', 'a replay, from `race --record` or from the game')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(verify);
}
