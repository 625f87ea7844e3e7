import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Content, OpenMod } from '../../../game/content/index.ts';
import { fetchJson, setRequestSender } from '../shell/requests.ts';
import { contentOf } from './json-files.ts';
import { createModApi } from './mod-api.ts';
import { browserStore } from './unsent-store.ts';
import { Workspace } from './workspace.ts';

/** The server takes a moment to notice that the page before a reload has gone. */
const RELOAD_MILLISECONDS = 500;

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

/** Opens the server's mod for editing, or returns a message that says why nothing can be edited. */
export async function openWorkspace(): Promise<Workspace | string> {
  const mod = await fetchJson<OpenMod | null>('/api/mod/open');
  const pageId = crypto.randomUUID();
  setRequestSender(pageId, mod?.id);
  if (!mod) return 'To make or change a mod, give the studio a folder: whirlkart studio ./mymod';
  const workspace = new Workspace(mod, createModApi(pageId, mod.id), browserStore(pageId, mod.id));
  const { server } = workspace;
  // A change that an earlier page left, and that the server refuses, is shown once the page is up.
  const askToEdit = (): Promise<void> =>
    server.askToEdit(false).catch((error) => {
      if (!server.outbox.refusal) throw error;
    });
  await askToEdit();
  if (!server.isEditor) {
    await new Promise((resolve) => setTimeout(resolve, RELOAD_MILLISECONDS));
    await askToEdit();
  }
  return workspace;
}

/** For a tab that also works where nothing can be edited. */
export function useWorkspaceIfAny(): Workspace | undefined {
  const workspace = useContext(WorkspaceContext);
  const [, redraw] = useState({});
  useLayoutEffect(() => workspace?.listen(() => redraw({})), [workspace]);
  return workspace;
}

/** Returns the workspace, and renders the component again after each change to it. */
export const useWorkspace = (): Workspace => useWorkspaceIfAny() as Workspace;

export function useContent(): Content {
  const workspace = useWorkspace();
  return useMemo(() => contentOf(workspace), [workspace.version]);
}
