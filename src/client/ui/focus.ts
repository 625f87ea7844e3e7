// Moves the focus as arrow keys and gamepads do: to whatever lies that way on the screen.

export type Direction = readonly [right: number, down: number];

const STOPS = ':is(.button, .tile, input, [tabindex="0"]):not(:disabled, [hidden])';
/** Something straight ahead wins over something nearer but off to one side. */
const ASIDE_WEIGHT = 4;

/** Returns the distance between two spans on a line, which is 0 if they overlap. */
const gap = (start: number, end: number, otherStart: number, otherEnd: number): number =>
  Math.max(0, start - otherEnd, otherStart - end);

function nearest(from: DOMRect, stops: HTMLElement[], [right, down]: Direction): HTMLElement {
  const costOf = (stop: HTMLElement): number => {
    const to = stop.getBoundingClientRect();
    const across = to.x + to.width / 2 - (from.x + from.width / 2);
    const along = to.y + to.height / 2 - (from.y + from.height / 2);
    const ahead = across * right + along * down;
    const [sideGap, uprightGap] = [
      gap(from.left, from.right, to.left, to.right),
      gap(from.top, from.bottom, to.top, to.bottom),
    ];
    const [aheadGap, aside] = down ? [uprightGap, sideGap] : [sideGap, uprightGap];
    const cost = aside * ASIDE_WEIGHT + Math.abs(down ? across : along) / 10;
    if (aheadGap === 0) return Infinity;
    // With nothing ahead, the focus wraps round to the control that is furthest back.
    return ahead > 0 ? cost + aheadGap : cost + 1e6 + ahead;
  };
  const costs = stops.map(costOf);
  return stops[costs.indexOf(Math.min(...costs))];
}

export function moveFocus(within: HTMLElement, direction: Direction): void {
  const stops = [...within.querySelectorAll<HTMLElement>(STOPS)].filter(
    (stop) => stop.getClientRects().length > 0,
  );
  const focused = stops.find((stop) => stop === document.activeElement);
  // The move is measured from a picker's or a field's whole row, since that is what the eye
  // follows.
  const from = (focused?.closest('.picker, .text-field') ?? focused)?.getBoundingClientRect();
  const others = stops.filter((stop) => stop !== focused);
  const next = from ? nearest(from, others, direction) : stops[0];
  next?.focus();
  next?.scrollIntoView({ block: 'nearest' });
}
