import type { ComponentType, VNode } from 'preact';
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../../kit/ta/index.ts';
import { baseName, sentence } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { EmptyState } from '../parts/notice.tsx';
import { SaveBar } from '../workspace/save-bar.tsx';
import { EditedElsewhere, SyncNotices } from '../workspace/sync-notices.tsx';
import { useWorkspace, WorkspaceContext } from '../workspace/use-workspace.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Address, linkTo, openAddress, useAddress } from './address.ts';
import { Player } from './player.ts';
import { fetchProject, type Project, StudioContext } from './project.ts';
import { messageOf } from './requests.ts';

export interface Tab {
  /** The first part of its addresses. */
  readonly id: string;
  readonly title: string;
  readonly View: ComponentType<Address>;
}

interface Mounted {
  readonly project?: Project | undefined;
  readonly isBusy: boolean;
  readonly error?: string;
  readonly readAt?: Date;
}

/** The project, and the way to read it from disk again. A reload that fails keeps the old one. */
function useMounted(): [Mounted, () => void] {
  const [mounted, setMounted] = useState<Mounted>({ isBusy: true });
  const latest = useRef(0);
  function load(fromDisk: boolean): void {
    // Only the latest load counts, since an earlier one may have begun before a change.
    const turn = ++latest.current;
    setMounted(({ project }) => ({ project, isBusy: true }));
    fetchProject(fromDisk).then(
      (project) =>
        turn === latest.current &&
        setMounted({ project, isBusy: false, ...(fromDisk && { readAt: new Date() }) }),
      (error) =>
        turn === latest.current &&
        setMounted(({ project }) => ({ project, isBusy: false, error: messageOf(error) })),
    );
  }
  useEffect(() => load(false), []);
  return [mounted, () => load(true)];
}

/** Single keys, which stay out of the way while something is being typed. */
function useShortcuts(actions: Readonly<Record<string, () => void>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const action = latest.current[event.key];
      const isTyping = (event.target as Element).matches(
        'input:is([type=search], [type=text]), select, textarea',
      );
      if (document.querySelector('dialog[open]')) return;
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (isTyping && event.key !== 'Escape') return;
      event.preventDefault();
      action();
    };
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

function MountName({ files: { layers } }: Project): VNode {
  return (
    <a class="mount" href={linkTo('files')} title={layers.map(({ name }) => name).join('\n')}>
      <b>{baseName(layers[0]?.name ?? 'Nothing mounted')}</b>
      {layers.length > 1 && ` + ${counted(layers.length - 1, 'layer')}`}
    </a>
  );
}

/** A fault in one tab leaves the others working. */
function TabView({ tab, address }: { tab: Tab; address: Address }): VNode {
  const [fault, retry] = useErrorBoundary();
  useEffect(retry, [address]);
  if (fault) return <EmptyState title="This view failed">{messageOf(fault)}</EmptyState>;
  return <tab.View {...address} />;
}

function EditorView(props: { tab: Tab; address: Address }): VNode {
  const { isEditor } = useWorkspace().server;
  return isEditor ? <TabView {...props} /> : <EditedElsewhere />;
}

export interface ShellProps {
  readonly editors: readonly Tab[];
  /** The tabs that browse the sound bank, which the number keys open. */
  readonly browsers: readonly Tab[];
  readonly firstTab: string;
  /** The mod to edit, or a message that says why nothing can be edited. */
  readonly workspace: Workspace | string;
}

/** The frame of the studio's page: the tabs, the save bar, the notices and the open tab's view. */
export function Shell({ editors, browsers, firstTab, workspace }: ShellProps): VNode {
  const tabs = [...browsers, ...editors];
  const editable = typeof workspace === 'string' ? undefined : workspace;
  const address = useAddress(firstTab);
  const [{ project, isBusy, error, readAt }, reload] = useMounted();
  const [player] = useState(() => new Player());
  const studio = useMemo(() => project && { project, player, reload }, [project]);
  const tab = tabs.find(({ id }) => id === address.tab) ?? tabs[0];
  // Each tab opens where it was left.
  const [lastLinks] = useState(() => new Map<Tab, string>());
  lastLinks.set(tab, linkTo(tab.id, address.subject, address.query));
  const linkOf = (target: Tab): string => lastLinks.get(target) ?? linkTo(target.id);

  const reloadAll = (): void => {
    if (!isBusy) reload();
    editable?.server.refresh().catch(() => undefined);
  };
  const links = (group: readonly Tab[]): VNode[] =>
    group.map((to, index) => (
      <a
        href={linkOf(to)}
        aria-current={to === tab && 'page'}
        title={group === browsers ? `Key: ${index + 1}` : undefined}
      >
        {to.title}
      </a>
    ));
  const isEditor = editors.includes(tab);

  useShortcuts({
    ...Object.fromEntries(browsers.map((to, index) => [index + 1, () => openAddress(linkOf(to))])),
    '/': () => document.querySelector<HTMLElement>('input[type=search]')?.focus(),
    r: reloadAll,
    Escape: () => {
      player.stop();
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    },
  });
  useEffect(() => {
    document.title = [address.subject, tab.title, 'Whirlkart Studio'].filter(Boolean).join(' · ');
  }, [address]);
  useEffect(() => () => player.stop(), [tab]);

  return (
    <WorkspaceContext.Provider value={editable}>
      <header class="top">
        <span class="brand">
          <Icon name="whirl" />
          Whirlkart <span>Studio</span>
        </span>
        <nav aria-label="Tabs">
          {links(editors)}
          <hr />
          {links(browsers)}
        </nav>
        {editable && <SaveBar isBesideEditor={isEditor} onSaved={reload} />}
        {!isEditor && project && <MountName {...project} />}
        <span class="quiet" role="status">
          {!isEditor && readAt && `read at ${readAt.toLocaleTimeString()}`}
        </span>
        {!isEditor && (
          <button type="button" class="button" aria-busy={isBusy} onClick={reloadAll}>
            <Icon name="reload" />
            Reload <kbd>R</kbd>
          </button>
        )}
      </header>
      {editable && <SyncNotices />}
      {error && (
        <p class="banner" role="alert">
          {sentence(error)}
        </p>
      )}
      <main>
        {isEditor && !editable ? (
          <EmptyState title="Nothing to edit">{workspace}</EmptyState>
        ) : studio ? (
          <StudioContext.Provider value={studio}>
            {isEditor ? (
              <EditorView key={tab.id} tab={tab} address={address} />
            ) : (
              <TabView key={tab.id} tab={tab} address={address} />
            )}
          </StudioContext.Provider>
        ) : (
          isBusy && <EmptyState title="Reading the bank…" />
        )}
      </main>
    </WorkspaceContext.Provider>
  );
}
