// `sounds check --fix`: shows the repairs, and then makes them.
import { withLock } from '../../base/files/index.ts';
import {
  type BankInSetting,
  counted,
  modLayerOf,
  planRepairs,
  type RepairNote,
  type RepairPlan,
  type ReviewOptions,
} from '../../kit/ta/index.ts';
import { openFolder } from '../../kit/ta/node/index.ts';
import { applyRepairs } from '../../studio/server/index.ts';
import { print } from '../output.ts';

export interface FixOutcome extends Omit<RepairPlan, 'changes'> {
  /** The paths that are written or removed. */
  readonly files: readonly string[];
  /** The folder that keeps the originals. Null where nothing was written. */
  readonly backup: string | null;
}

function printNotes(title: string, notes: readonly RepairNote[]): void {
  if (notes.length === 0) return;
  print(title);
  for (const { file, line, message } of notes)
    print(`  ${file}${line === null ? '' : `:${line}`}: ${message}`);
}

function printPlan({ repairs, changes, left, remarks }: RepairPlan): void {
  printNotes(
    `${counted(repairs.length, 'repair')} in ${counted(changes.length, 'file')}:`,
    repairs,
  );
  if (repairs.length === 0) print('There is nothing to repair that has one right answer.');
  printNotes('Left as it is:', left);
  for (const remark of remarks) print(remark);
}

export async function fix(
  loaded: BankInSetting,
  options: ReviewOptions,
  flags: { readonly dryRun?: boolean; readonly json?: boolean },
): Promise<FixOutcome> {
  const plan = await planRepairs(loaded, openFolder, options);
  const { changes, ...told } = plan;
  const say = flags.json ? (): void => {} : print;
  if (!flags.json) printPlan(plan);
  let backup: string | null = null;
  const folder = modLayerOf(loaded)?.name;
  if (changes.length > 0 && flags.dryRun) say('Nothing was changed, since this is a dry run.');
  else if (changes.length > 0 && folder !== undefined) {
    backup = withLock(folder, () => applyRepairs(folder, changes));
    say(`Repaired. The originals are in ${backup}`);
  }
  say('');
  return { ...told, files: changes.map(({ path }) => path), backup };
}
