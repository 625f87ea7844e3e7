import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const SPARE_ROWS = 8;

interface VirtualListProps<Item> {
  readonly class: string;
  readonly label: string;
  readonly items: readonly Item[];
  readonly rowPixels: number;
  /** The row to keep in sight, or -1. */
  readonly current: number;
  readonly children: (item: Item, index: number) => ComponentChildren;
}

/** A scrolling list that renders only the rows in sight, so that it can be of any length. */
export function VirtualList<Item>(props: VirtualListProps<Item>): VNode {
  const { items, rowPixels, current } = props;
  const scroller = useRef<HTMLElement>(null);
  const [topPixels, setTopPixels] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const offset = Math.max(0, current) * rowPixels - element.scrollTop;
    const lowest = element.clientHeight - rowPixels;
    const beyond = Math.min(0, offset) + Math.max(0, offset - lowest);
    // A short move leaves the row at the edge, and a long jump puts it a third of the way down.
    element.scrollTop += Math.abs(beyond) > 2 * rowPixels ? offset - lowest / 3 : beyond;
    setTopPixels(element.scrollTop);
  }, [current, items]);
  const first = Math.max(0, Math.floor(topPixels / rowPixels) - SPARE_ROWS);
  const count = Math.ceil(Math.max(screen.height, innerHeight) / rowPixels) + 2 * SPARE_ROWS;
  return (
    <section
      ref={scroller}
      class={`rows ${props.class}`}
      aria-label={props.label}
      onScroll={(event) => setTopPixels(event.currentTarget.scrollTop)}
    >
      <div
        style={{
          height: `${items.length * rowPixels}px`,
          paddingTop: `${first * rowPixels}px`,
          '--row': `${rowPixels}px`,
        }}
      >
        {items.slice(first, first + count).map((item, at) => props.children(item, first + at))}
      </div>
    </section>
  );
}
