#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { InputError } from '../../text/index.ts';
import { addBankCommands } from './bank/index.ts';
import { PACKAGE_FOLDER } from './content.ts';
import { addHpiCommands } from './hpi.ts';
import { remark } from './output.ts';
import { addRaceCommand } from './race.ts';
import { addReplayCommands } from './replay.ts';
import { addServeCommand } from './serve.ts';
import { addStretchCommand } from './stretch.ts';
import { addStudioCommand } from './studio.ts';
import { addTrackCommands } from './track.ts';

const EXIT_REFUSED = 1;
const EXIT_WRONG_USAGE = 2;

const { version, description } = JSON.parse(
  readFileSync(join(PACKAGE_FOLDER, 'package.json'), 'utf8'),
);
const program = new Command('whirlkart').description(description).version(version).exitOverride();
// So that a command can have a --version of its own.
program.enablePositionalOptions();
addServeCommand(program);
addRaceCommand(program);
addReplayCommands(program);
addTrackCommands(program);
addStretchCommand(program);
addHpiCommands(program);
addBankCommands(program);
addStudioCommand(program);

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
