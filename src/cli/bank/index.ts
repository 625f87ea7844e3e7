import type { Command } from 'commander';
import { addContextCommands } from './ctx.ts';
import { addMountCommands } from './mount.ts';
import { addSoundsCommands } from './sounds.ts';

export function addBankCommands(program: Command): void {
  addSoundsCommands(program);
  addMountCommands(program);
  addContextCommands(program);
}
