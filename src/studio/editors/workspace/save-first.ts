import type { Workspace } from './workspace.ts';

/** Saves the mod, for work that reads the saved files. Throws if any change would be left out. */
export async function saveFirst(workspace: Workspace): Promise<void> {
  const { server } = workspace;
  await workspace.sync();
  await server.refresh();
  if (server.unsaved.length === 0) return;
  if (!server.isEditor)
    throw new Error('the page that is editing this mod has unsaved changes; save them there first');
  const conflicts = await workspace.save();
  if (conflicts.length === 0) return;
  throw new Error(
    `another program has changed ${conflicts.join(', ')}; press Save at the top, and choose whose version stays`,
  );
}
