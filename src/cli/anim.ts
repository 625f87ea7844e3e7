import type { Command } from 'commander';
import { addAnimGenerateCommand } from './anim/generate.ts';
import { addAnimImportCommand } from './anim/import.ts';

export function addAnimCommands(program: Command): void {
  const anim = program.command('anim').description('make animation controllers, and import models');
  addAnimGenerateCommand(anim);
  addAnimImportCommand(anim);
}
