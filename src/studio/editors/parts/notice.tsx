import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from './format.ts';
import { Icon } from './icon.tsx';

/** Fills a view that has nothing to show, and says what to do about it. */
export function EmptyState(props: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

export function Warning({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="warning-box">
      <Icon name="warning" />
      <span>{children}</span>
    </p>
  );
}

const MORE_AT_A_TIME = 200;

/** The first few of a list that may be thousands long, and a button for more. */
export function ShowMoreList<Item>(props: {
  items: readonly Item[];
  first: number;
  children: (item: Item) => VNode;
}): VNode {
  const [shown, setShown] = useState(props.first);
  const left = props.items.length - shown;
  return (
    <>
      {props.items.slice(0, shown).map(props.children)}
      {left > 0 && (
        <button type="button" class="more" onClick={() => setShown(shown + MORE_AT_A_TIME)}>
          {formatCount(left)} more
        </button>
      )}
    </>
  );
}
