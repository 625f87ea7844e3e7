import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../../kit/ta/index.ts';
import { type Address, changeQuery, linkTo, replaceAddress } from '../shell/address.ts';
import { formatCount, matcher } from './format.ts';
import { Icon } from './icon.tsx';
import { VirtualList } from './virtual-list.tsx';

const ROW_STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
};

/** The row that a key moves to, if it is one that moves. */
export function rowAfterKey(event: KeyboardEvent, row: number, count: number): number | undefined {
  const step = ROW_STEPS[event.key];
  if (!step || count === 0) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, row + step));
}

/** Keeps what is typed in the address, as `q`. */
export function SearchBox(props: {
  label: string;
  address: Address;
  onKeyDown?: (event: KeyboardEvent) => void;
}): VNode {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        spellcheck={false}
        autocomplete="off"
        value={props.address.query.q ?? ''}
        onInput={(event) => changeQuery({ q: event.currentTarget.value })}
        onKeyDown={props.onKeyDown}
      />
      <kbd>/</kbd>
    </label>
  );
}

export interface Entry {
  readonly name: string;
  readonly title: string;
  readonly detail: string;
  /** Text that a search matches, but that is not shown. */
  readonly keywords: string;
  /** What is wrong with it, if anything is. */
  readonly flaw?: string | undefined;
}

interface SearchableListProps {
  readonly noun: string;
  readonly entries: readonly Entry[];
  readonly address: Address;
  /** Draws the chosen entry, which is the one in the address, or else the first match. */
  readonly children: (name: string | undefined) => ComponentChildren;
}

/** A searchable list, beside the view of the entry that is chosen in it. */
export function SearchableList({ noun, entries, address, children }: SearchableListProps): VNode {
  const { tab, subject, query } = address;
  const found = useMemo(() => {
    const matches = matcher(query.q);
    const wanted = query.q?.trim().toLowerCase();
    const isExact = ({ name }: Entry): number => Number(name.toLowerCase() === wanted);
    return entries
      .filter(({ name, title, detail, keywords }) =>
        matches(`${name} ${title} ${detail} ${keywords}`),
      )
      .sort((first, second) => isExact(second) - isExact(first));
  }, [entries, query.q]);
  const chosen = subject || found[0]?.name;
  const current = found.findIndex(({ name }) => name.toLowerCase() === chosen?.toLowerCase());
  const linkOf = ({ name }: Entry): string => linkTo(tab, name, { q: query.q });

  function onKeyDown(event: KeyboardEvent): void {
    const isEnter = event.key === 'Enter' && event.target instanceof HTMLInputElement;
    const row = isEnter ? Math.max(0, current) : rowAfterKey(event, current, found.length);
    if (row === undefined || !found[row]) return;
    replaceAddress(linkOf(found[row]));
    const side = (event.currentTarget as HTMLElement).closest('.split');
    if (!isEnter) side?.querySelector('input')?.focus();
    else requestAnimationFrame(() => side?.querySelector<HTMLElement>('.start-here')?.focus());
  }

  return (
    <div class="split">
      <aside>
        <SearchBox label={`Search ${noun}s`} address={address} onKeyDown={onKeyDown} />
        <VirtualList
          class="entries"
          label={`${noun}s`}
          items={found}
          rowPixels={50}
          current={current}
        >
          {(entry, index) => (
            <a
              key={entry.name}
              href={linkOf(entry)}
              aria-current={index === current}
              tabIndex={index === current ? 0 : -1}
              onKeyDown={onKeyDown}
            >
              <b>{entry.title || entry.name}</b>
              <code>{[entry.name, entry.detail].filter(Boolean).join(' · ')}</code>
              {entry.flaw && <i class="dot" role="img" title={entry.flaw} />}
            </a>
          )}
        </VirtualList>
        <footer>
          {found.length < entries.length && `${formatCount(found.length)} of `}
          {counted(entries.length, noun)}
          <span>
            <kbd>↑</kbd> <kbd>↓</kbd> <kbd>Enter</kbd>
          </span>
        </footer>
      </aside>
      <article key={chosen}>{children(chosen)}</article>
    </div>
  );
}
