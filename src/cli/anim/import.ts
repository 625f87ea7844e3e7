import { type Command, InvalidArgumentError, Option } from 'commander';
import { idSchema } from '../../base/text/index.ts';
import { modelChoicesSchema } from '../../game/content/index.ts';
import type { Axis } from '../../kit/anim/import/index.ts';
import { jsonOption, writingCommand } from '../options.ts';
import { print, printJson, printTable } from '../output.ts';
import type { ImportFlags, ImportReport } from './import-run.ts';

function axis(text: string): Axis {
  const [, sign, letter] = /^([+-]?)([xyz])$/.exec(text.toLowerCase()) ?? [];
  if (!letter) throw new InvalidArgumentError('Give +x, -x, +y, -y, +z or -z.');
  return `${sign || '+'}${letter}` as Axis;
}

function scale(text: string): number {
  if (Number(text) >= 1e-6 && Number(text) <= 1e6) return Number(text);
  throw new InvalidArgumentError('Give the metres in one unit of the model, such as 0.01.');
}

function place(text: string): number[] {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  if (numbers.length === 3 && numbers.every((value) => Math.abs(value) <= 10)) return numbers;
  throw new InvalidArgumentError('Give x,y,z in metres, each within 10, such as 0,0.5,-0.2.');
}

function triangles(text: string): number {
  const { data } = modelChoicesSchema.shape.triangles.safeParse(
    Number(text.replace(/[,_](?=\d{3}\b)/g, '')),
  );
  if (data) return data;
  throw new InvalidArgumentError('Give a whole number from 100 to 2000000, such as 9000.');
}

function id(text: string): string {
  const { error } = idSchema.safeParse(text);
  if (error) throw new InvalidArgumentError(`For an id, ${error.issues[0].message}.`);
  return text;
}

function name(text: string): string {
  if (text.trim().length > 0 && text.trim().length <= 40) return text.trim();
  throw new InvalidArgumentError('Give 1 to 40 characters.');
}

function printMismatch({ file, kind, clips, findings }: ImportReport): void {
  print(`${file}: does not fit as a ${kind}, so nothing was written`);
  for (const [slot, clip] of Object.entries(clips)) print(`  found: slot "${slot}" is "${clip}"`);
  for (const { severity, message } of findings)
    if (severity === 'error') print(`  error: ${message}`);
  print(
    'Add what is missing, or choose for yourself: give --map a file such as { "clips": { "SLOT": "CLIP" }, "bones": { "BONE": "NODE" } }.',
  );
}

function printReport(report: ImportReport, mod: string): void {
  const { file, kind, id, clips, notes, findings, cost, bytes = 0, written } = report;
  print(`${file}: imported as the ${kind} "${id}"`);
  const own = Object.entries(clips).filter(([slot, clip]) => slot !== clip);
  const rows = [
    ...notes.map(({ kind, topic, message, flag }) => [
      kind,
      topic,
      flag ? `${message} [${flag}]` : message,
    ]),
    ...own.map(([slot, clip]) => {
      const isStandIn = findings.some((each) => each.kind === 'stand-in' && each.slot === slot);
      return isStandIn
        ? ['guessed', slot, `"${clip}" stands in [--map]`]
        : ['found', slot, `"${clip}"`];
    }),
    ...findings
      .filter((each) => each.kind === 'ambiguous' || each.kind === 'override')
      .map(({ slot, bone, message }) => ['warning', slot ?? bone ?? '', message]),
  ];
  printTable(rows.map(([first, ...others]) => [`  ${first}`, ...others]));
  if (cost) {
    const share = Math.round((cost.triangles / cost.budgetTriangles) * 100);
    print(
      `Cost: ${cost.triangles} triangles, ${share}% of a ${kind}'s share of the frame (${cost.budgetTriangles}); materials: ${cost.materials}; textures: ${cost.textures}; ${Math.ceil(bytes / 1000)} KB`,
    );
  }
  for (const path of written) print(`Wrote ${path}`);
  print(`Try it: whirlkart --mod ${/\s/.test(mod) ? `"${mod}"` : mod}`);
}

export function addAnimImportCommand(anim: Command): void {
  writingCommand(
    anim.command('import'),
    'replace files that were edited, or did not come from this model',
  )
    .description('bring a model into a mod, as a kart or a driver')
    .argument('<model>', 'a .glb, .gltf or .vrm file')
    .addOption(
      new Option('--as <kind>', 'what it becomes (default: guessed)').choices(['kart', 'driver']),
    )
    .option('--mod <folder>', 'the mod, which is made if need be')
    .addOption(new Option('--out <folder>', 'the same as --mod').conflicts('mod'))
    .option('--id <id>', "its id in the roster (default: from the file's name)", id)
    .option('--name <name>', 'its name in the menus', name)
    .option('--facing <axis>', 'where its front points in the file, such as -z', axis)
    .option('--up <axis>', 'where its top points in the file, such as +z', axis)
    .option('--scale <factor>', 'metres in one unit of the model (default: to fit)', scale)
    .option('--seat <x,y,z>', "a kart's seat, or how far to move a driver, in metres", place)
    .option(
      '--triangles <count>',
      'the most that it keeps (default: 4500 for a kart, 4000 for a driver)',
      triangles,
    )
    .option('--no-added-wheels', 'let a kart without wheels hover')
    .option('--keep <node...>', 'props and colliders that are not to be hidden')
    .option('--map <file>', 'your own choices of clips and bones')
    .addOption(jsonOption())
    .action(async (file: string, flags: ImportFlags, command: Command) => {
      const mod = flags.mod ?? flags.out;
      if (!mod) return command.error("error: required option '--mod <folder>' not specified");
      // The glTF libraries take a while to load, and few commands need them.
      const { runImport } = await import('./import-run.ts');
      const report = await runImport(file, mod, flags);
      if (!report.ok) process.exitCode = 1;
      if (flags.json) printJson(report);
      else if (report.ok) printReport(report, mod);
      else printMismatch(report);
    });
}
