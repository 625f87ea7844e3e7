#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError } from '../base/text/index.ts';
import { remark } from './output.ts';

const EXIT_REFUSED = 1;
const EXIT_WRONG_USAGE = 2;

/** Only the one that is named is loaded, which halves the time that most commands take to start. */
const GROUPS: readonly { names: string[]; load(): Promise<(program: Command) => void> }[] = [
  { names: ['serve'], load: async () => (await import('./serve.ts')).addServeCommand },
  {
    names: ['backup', 'restore'],
    load: async () => (await import('./backup.ts')).addBackupCommands,
  },
  { names: ['race'], load: async () => (await import('./race.ts')).addRaceCommand },
  { names: ['replay'], load: async () => (await import('./replay.ts')).addReplayCommands },
  { names: ['track'], load: async () => (await import('./track.ts')).addTrackCommands },
  { names: ['anim'], load: async () => (await import('./anim.ts')).addAnimCommands },
  { names: ['stretch'], load: async () => (await import('./stretch.ts')).addStretchCommand },
  { names: ['hpi'], load: async () => (await import('./hpi.ts')).addHpiCommands },
  {
    names: ['sounds', 'mount', 'ctx'],
    load: async () => (await import('./bank/index.ts')).addBankCommands,
  },
  { names: ['studio'], load: async () => (await import('./studio/index.ts')).addStudioCommand },
];

const { version, description } = JSON.parse(
  readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
);
const program = new Command('whirlkart').description(description).version(version).exitOverride();
// So that a command can have a --version of its own.
program.enablePositionalOptions();
const named = GROUPS.filter(({ names }) => names.includes(process.argv[2]));
for (const { load } of named.length > 0 ? named : GROUPS) (await load())(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_USAGE;
  } else {
    const message = error instanceof InputError ? error.describe() : `unexpected fault: ${error}`;
    remark(message);
    process.exitCode = EXIT_REFUSED;
  }
}
