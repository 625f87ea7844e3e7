// Moves the focus as arrow keys and gamepads do: to whatever lies that way on the screen.
import { clamp, greatest } from '../../base/math/index.ts';

export type Direction = readonly [right: number, down: number];

const STOPS = ':is(.button, .tile, input, [tabindex="0"]):not(:disabled, [hidden])';
/** Something straight ahead wins over something nearer but off to one side. */
const ASIDE_WEIGHT = 4;
/** Going up or down a list, a row that is off to one side still wins over the row beyond it. */
const ROW_PIXELS = 40;
/** One press scrolls by this share of the height, so that some of what was read stays in view. */
const SCROLL_SHARE = 0.7;

const overflows = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 1 && getComputedStyle(element).overflowY === 'auto';

function scrollerOf(element: Element | null): Element | undefined {
  if (!element) return undefined;
  if (overflows(element)) return element;
  // A dialog floats over the page, even when it was opened from inside a list that scrolls.
  return element.role === 'dialog' ? undefined : scrollerOf(element.parentElement);
}

function isStop(element: HTMLElement): boolean {
  // An area that scrolls takes the focus only if nothing in it can.
  if (element.matches('.scroll')) return overflows(element) && !element.querySelector(STOPS);
  return element.getClientRects().length > 0;
}

const stopsIn = (within: HTMLElement): HTMLElement[] =>
  [...within.querySelectorAll<HTMLElement>(STOPS)].filter(isStop);

/** A move is measured by a picker's or a field's whole row, since that is what the eye follows. */
const boxOf = (stop: Element): DOMRect =>
  (stop.closest('.picker, .text-field') ?? stop).getBoundingClientRect();

/** Something that is scrolled out of sight counts as lying just inside the edge that hides it. */
function shownBoxOf(stop: Element): DOMRect {
  const box = boxOf(stop);
  const frame = scrollerOf(stop)?.getBoundingClientRect();
  if (frame) box.y = clamp(box.y, frame.top, Math.max(frame.top, frame.bottom - box.height));
  return box;
}

/** Returns the distance between two spans on a line, which is 0 if they overlap. */
const gap = (start: number, end: number, otherStart: number, otherEnd: number): number =>
  Math.max(0, start - otherEnd, otherStart - end);

interface Move {
  readonly stop: HTMLElement;
  readonly isAhead: boolean;
  readonly cost: number;
}

function movesFrom(
  focused: HTMLElement,
  stops: HTMLElement[],
  [right, down]: Direction,
  isInOneList: boolean,
): Move[] {
  const measure = isInOneList ? boxOf : shownBoxOf;
  const mostAsideCost = isInOneList && down ? ROW_PIXELS : Infinity;
  const from = measure(focused);
  // A move that leaves a list starts from its end, however far back the last control is.
  const frame = !isInOneList && down && scrollerOf(focused)?.getBoundingClientRect();
  if (frame) from.y = down > 0 ? frame.bottom - from.height : frame.top;
  const moves = stops.flatMap((stop) => {
    const to = measure(stop);
    const across = to.x + to.width / 2 - (from.x + from.width / 2);
    const along = to.y + to.height / 2 - (from.y + from.height / 2);
    const aheadPixels = across * right + along * down;
    const sideGap = gap(from.left, from.right, to.left, to.right);
    const uprightGap = gap(from.top, from.bottom, to.top, to.bottom);
    const [aheadGap, aside] = down ? [uprightGap, sideGap] : [sideGap, uprightGap];
    if (aheadGap === 0) return [];
    const hiddenPixels = Math.abs(boxOf(stop).y - to.y);
    const offLine =
      Math.min(mostAsideCost, aside * ASIDE_WEIGHT) + Math.abs(down ? across : along) / 50;
    const distance = aheadPixels > 0 ? aheadGap + hiddenPixels : 1e6 + aheadPixels - hiddenPixels;
    return { stop, isAhead: aheadPixels > 0, cost: offLine + distance };
  });
  // With nothing ahead, the focus wraps round to the control that is furthest back.
  return moves.sort((first, second) => first.cost - second.cost);
}

/** Scrolls on through text that has no control in it. Returns false at the end. */
function scrollOn(scroller: Element, down: number): boolean {
  const before = scroller.scrollTop;
  scroller.scrollTop += down * scroller.clientHeight * SCROLL_SHARE;
  return Math.abs(scroller.scrollTop - before) >= 1;
}

function focusOn(stop: HTMLElement | undefined): void {
  stop?.focus({ preventScroll: true });
  stop?.scrollIntoView({ block: 'nearest' });
}

/** Whether a control lies so far beyond the edge that going to it would pass over unread text. */
function isFarOutside(stop: Element, scroller: Element, down: number): boolean {
  const [box, frame] = [boxOf(stop), scroller.getBoundingClientRect()];
  return (down > 0 ? box.top - frame.bottom : frame.top - box.bottom) > frame.height * SCROLL_SHARE;
}

export function moveFocus(within: HTMLElement, direction: Direction): void {
  const stops = stopsIn(within);
  const focused = stops.find((stop) => stop === document.activeElement);
  if (!focused) {
    focusOn(stops[0]);
    return;
  }
  const [, down] = direction;
  const scroller = scrollerOf(focused);
  const others = stops.filter((stop) => stop !== focused);
  // What shares a list or a column with the focus comes first, even if it is scrolled away.
  const list = scroller ?? focused.closest('.scroll');
  const inList = others.filter((stop) => list?.contains(stop));
  const next = movesFrom(focused, inList, direction, true).find(({ isAhead }) => isAhead)?.stop;
  const hasTextAhead = scroller && down !== 0 && (!next || isFarOutside(next, scroller, down));
  if (hasTextAhead && scrollOn(scroller, down)) return;
  focusOn(next ?? movesFrom(focused, others, direction, false)[0]?.stop);
}

/** For when the focused control has gone. A field is passed over, since it would raise a phone's keyboard. */
export function focusNear(within: HTMLElement, { x, y }: DOMRect): void {
  const nearness = (stop: HTMLElement): number => {
    const box = boxOf(stop);
    return -Math.hypot(box.x - x, box.y - y);
  };
  const buttons = stopsIn(within).filter((stop) => !stop.matches('input'));
  greatest(buttons, nearness)?.focus({ preventScroll: true });
}
