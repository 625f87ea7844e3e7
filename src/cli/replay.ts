import type { Command } from 'commander';
import { readFile } from '../base/files/index.ts';
import { InputError } from '../base/text/index.ts';
import {
  decodeReplay,
  judgeRules,
  REPLAY_LIMITS,
  Rerun,
  type Verdict,
} from '../game/replay/index.ts';
import { buildTrack } from '../game/track/index.ts';
import { jsonOption } from './options.ts';
import { print, printJson, progressBar } from './output.ts';

const TICKS_BETWEEN_REPORTS = 600;

function judge(bytes: Uint8Array, showProgress: (share: number) => void): Verdict {
  try {
    const replay = decodeReplay(bytes);
    const refusal = judgeRules(replay);
    if (refusal) return refusal;
    const rerun = new Rerun(replay, buildTrack(replay.plan.track));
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

function verify(file: string, { json }: { json?: boolean }): void {
  const verdict = judge(readFile(file, REPLAY_LIMITS.bytes), progressBar('Verifying', !json));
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
    .addOption(jsonOption())
    .action(verify);
}
