import type { Command } from 'commander';
import type { Finding } from '../../kit/anim/index.ts';
import type { ModelReport } from '../../kit/anim/node/index.ts';
import { jsonOption, writingCommand } from '../options.ts';
import { print, printJson, printTable, progressBar, remark } from '../output.ts';
import { keepReceipt, OutputFile, writeWhole } from '../writing/index.ts';
import { CONTROLLER_OUTPUT } from './controller-kind.ts';

interface GenerateFlags {
  template: string;
  out: string;
  map?: string;
  check?: boolean;
  force?: boolean;
  verbose?: boolean;
  json?: boolean;
}

const VERDICTS = { written: 'wrote', unchanged: 'up to date:', stale: 'stale:' };

/** Most models lack many optional things, and a line for each would bury what matters. */
const isRoutine = ({ severity, kind }: Finding): boolean =>
  severity === 'note' && kind === 'missing';

function printReport(
  { file, status, controller, clips, findings }: ModelReport,
  isVerbose = false,
): void {
  print(
    `${file}: ${status === 'failed' ? 'does not fit the template' : `${VERDICTS[status]} ${controller}`}`,
  );
  const rows = Object.entries(clips).map(([slot, clip]) => [`  ${slot}`, clip]);
  if (rows.length > 0 && (isVerbose || status !== 'unchanged')) printTable(rows);
  for (const finding of findings) {
    if (isVerbose || !isRoutine(finding)) print(`  ${finding.severity}: ${finding.message}`);
  }
  if (isVerbose || status === 'unchanged') return;
  for (const kind of ['slot', 'bone'] as const) {
    const names = findings.filter(isRoutine).flatMap((finding) => finding[kind] ?? []);
    if (names.length > 0) print(`  optional ${kind}s not found: ${names.join(', ')}`);
  }
}

function printAdvice(reports: readonly ModelReport[]): void {
  const count = (status: ModelReport['status']): number =>
    reports.filter((report) => report.status === status).length;
  const counts = (['written', 'unchanged', 'stale', 'failed'] as const).filter(count);
  print(`${counts.map((status) => `${count(status)} ${status}`).join(', ')}.`);
  if (count('stale') > 0) print('Run this again without --check to bring them up to date.');
  if (reports.some(({ findings }) => findings.some(({ severity }) => severity === 'error')))
    print(
      'To choose for yourself, give --map a file such as { "clips": { "SLOT": "CLIP" }, "bones": { "BONE": "NODE" } }.',
    );
}

async function runGenerate(models: string[], flags: GenerateFlags): Promise<void> {
  // The glTF libraries take a while to load, and no other command needs them.
  const { generateFiles, readMap, readTemplate } = await import('../../kit/anim/node/index.ts');
  const template = readTemplate(flags.template);
  const reports = await generateFiles({
    models,
    template,
    outFolder: flags.out,
    map: flags.map === undefined ? undefined : readMap(flags.map, template),
    check: flags.check,
    save: (texts) =>
      writeWhole(
        [...texts].map(([file, text]) => [new OutputFile(file, CONTROLLER_OUTPUT, flags), text]),
      ),
    onProgress: progressBar('Reading', !flags.json),
    onWarning: remark,
  });
  for (const { status, controller } of flags.check ? [] : reports) {
    // An unchanged controller, such as one from another machine, has no edits, so it gets a
    // receipt.
    if (status === 'unchanged' && controller) keepReceipt(controller, CONTROLLER_OUTPUT);
  }
  if (reports.some(({ ok }) => !ok)) process.exitCode = 1;
  for (const report of reports) {
    if (report.error) remark(report.error);
    else if (!flags.json) printReport(report, flags.verbose);
  }
  if (flags.json) printJson({ models: reports });
  else printAdvice(reports);
}

export function addAnimGenerateCommand(anim: Command): void {
  writingCommand(
    anim.command('generate'),
    'replace a controller that was edited outside its overrides, which are kept',
  )
    .description('bind an animation template to models, and write a controller for each')
    .argument('<model...>', '.glb, .gltf or .vrm files, or folders of .glb and .gltf')
    .requiredOption('--template <driver|kart|file>', 'the template')
    .requiredOption('--out <folder>', 'where the controllers are kept')
    .option('--map <file>', 'your own choices of clips and bones, which the controllers then keep')
    .option('--check', 'write nothing, and fail if a controller is missing or stale')
    .option('--verbose', 'give the nearest names for optional slots and bones too')
    .addOption(jsonOption())
    .action(runGenerate);
}
