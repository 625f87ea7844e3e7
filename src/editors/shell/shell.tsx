import type { ComponentType, VNode } from 'preact';
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from 'preact/hooks';
import { baseName, counted, sentence } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { Empty } from '../parts/notice.tsx';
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
  function load(fromDisk: boolean): void {
    setMounted(({ project }) => ({ project, isBusy: true }));
    fetchProject(fromDisk).then(
      (project) => setMounted({ project, isBusy: false, ...(fromDisk && { readAt: new Date() }) }),
      (error) => setMounted(({ project }) => ({ project, isBusy: false, error: messageOf(error) })),
    );
  }
  useEffect(() => load(false), []);
  return [mounted, () => mounted.isBusy || load(true)];
}

/** Single keys, which stay out of the way while something is being typed. */
function useShortcuts(actions: Readonly<Record<string, () => void>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const action = latest.current[event.key];
      const isTyping = (event.target as Element).matches('input[type=search], select, textarea');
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
  const [fault] = useErrorBoundary();
  if (fault) return <Empty title="This view failed">{messageOf(fault)}</Empty>;
  return <tab.View {...address} />;
}

export function Shell({ tabs }: { tabs: readonly Tab[] }): VNode {
  const address = useAddress(tabs[0].id);
  const [{ project, isBusy, error, readAt }, reload] = useMounted();
  const [player] = useState(() => new Player());
  const studio = useMemo(() => project && { project, player }, [project]);
  const tab = tabs.find(({ id }) => id === address.tab) ?? tabs[0];
  // Each tab opens where it was left.
  const [lastLinks] = useState(() => new Map<Tab, string>());
  lastLinks.set(tab, linkTo(tab.id, address.subject, address.query));
  const linkOf = (target: Tab): string => lastLinks.get(target) ?? linkTo(target.id);

  useShortcuts({
    ...Object.fromEntries(tabs.map((to, index) => [index + 1, () => openAddress(linkOf(to))])),
    '/': () => document.querySelector<HTMLElement>('input[type=search]')?.focus(),
    r: reload,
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
    <>
      <header class="top">
        <span class="brand">
          <Icon name="whirl" />
          Whirlkart <span>Studio</span>
        </span>
        <nav aria-label="Tabs">
          {tabs.map((to, index) => (
            <a href={linkOf(to)} aria-current={to === tab && 'page'} title={`Key: ${index + 1}`}>
              {to.title}
            </a>
          ))}
        </nav>
        {project && <MountName {...project} />}
        <span class="quiet" role="status">
          {readAt && `read at ${readAt.toLocaleTimeString()}`}
        </span>
        <button type="button" class="button" aria-busy={isBusy} onClick={reload}>
          <Icon name="reload" />
          Reload <kbd>R</kbd>
        </button>
      </header>
      {error && (
        <p class="banner" role="alert">
          {sentence(error)}
        </p>
      )}
      <main>
        {studio ? (
          <StudioContext.Provider value={studio}>
            <TabView key={tab.id} tab={tab} address={address} />
          </StudioContext.Provider>
        ) : (
          isBusy && <Empty title="Reading the bank…" />
        )}
      </main>
    </>
  );
}
