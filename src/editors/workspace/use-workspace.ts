import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Content, OpenMod } from '../../mods/index.ts';
import { fetchJson } from '../shell/requests.ts';
import { contentOf } from './json-files.ts';
import { Workspace } from './workspace.ts';

/** A tab that is being reloaded takes a moment to let go. */
const LOCK_MILLISECONDS = 1500;

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

/** Two tabs would write over each other's drafts, so the second only browses. */
function takeLock(): Promise<boolean> {
  const signal = AbortSignal.timeout(LOCK_MILLISECONDS);
  return new Promise((resolve) => {
    const holdForGood = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks
      .request('whirlkart-studio', { signal }, holdForGood)
      .catch(() => resolve(false));
  });
}

/** Or why nothing can be edited. */
export async function openWorkspace(): Promise<Workspace | string> {
  const mod = await fetchJson<OpenMod | null>('/api/mod');
  if (!mod) return 'To make or change a mod, give the studio a folder: whirlkart studio ./mymod';
  if (!(await takeLock()))
    return 'This mod is open in another tab. Close that one, and reload this.';
  return new Workspace(mod);
}

/** The component is drawn again after each change. */
export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext) as Workspace;
  const [, redraw] = useState({});
  useLayoutEffect(() => workspace.listen(() => redraw({})), [workspace]);
  return workspace;
}

export function useContent(): Content {
  const workspace = useWorkspace();
  return useMemo(() => contentOf(workspace), [workspace.version]);
}
