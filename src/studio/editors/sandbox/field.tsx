import type { VNode } from 'preact';
import { FLIGHT_SECONDS, type Ground } from '../bank/firing.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Shots on their way to one point. */
export interface Volley {
  readonly id: number;
  readonly ground: Ground;
  readonly target: Point;
  readonly shotSeconds: readonly number[];
}

export const UNIT_AT: Point = { x: 110, y: 140 };
/** Where the buttons aim. */
export const MARKS: Readonly<Record<Ground, Point>> = {
  land: { x: 380, y: 95 },
  water: { x: 730, y: 160 },
};

const SHORE = 'M560 -10C500 50 590 90 545 140S470 215 505 270';
const TREES = [
  [45, 42, 20],
  [78, 28, 14],
  [250, 222, 18],
  [280, 236, 12],
  [430, 205, 15],
  [290, 34, 16],
  [36, 226, 15],
];
const RIPPLES = [
  [640, 50],
  [790, 80],
  [620, 190],
  [820, 210],
  [690, 115],
];

function Shots({ ground, target, shotSeconds }: Volley): VNode {
  return (
    <g class={`volley ${ground}`}>
      {shotSeconds.map((seconds, shot) => {
        // Later shots scatter round the first, so that each hit can be seen.
        const spread = 9 * Math.sqrt(Math.min(shot, 9));
        const style = {
          '--x': `${target.x - UNIT_AT.x + spread * Math.cos(shot * 2.4)}px`,
          '--y': `${target.y - UNIT_AT.y + spread * Math.sin(shot * 2.4)}px`,
          '--leaves': `${seconds}s`,
          '--flight': `${target === UNIT_AT ? 0 : FLIGHT_SECONDS}s`,
        };
        return (
          <g style={style}>
            <circle class="shot" r="5" />
            <circle class="hit" r={target === UNIT_AT ? 70 : 30} />
          </g>
        );
      })}
    </g>
  );
}

/** A shore seen from above, with the unit on it. */
export function Field(props: {
  volleys: readonly Volley[];
  onAim: (ground: Ground, target: Point) => void;
}): VNode {
  const { volleys, onAim } = props;
  const aim = volleys.findLast(({ target }) => target !== UNIT_AT)?.target ?? MARKS.land;
  const aimRadians = Math.atan2(aim.y - UNIT_AT.y, aim.x - UNIT_AT.x);
  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const toField = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const target = new DOMPoint(event.clientX, event.clientY).matrixTransform(toField);
    onAim((event.target as Element).matches('.sea') ? 'water' : 'land', target);
  }
  return (
    <svg viewBox="0 0 900 260" role="img" aria-label="Land and water" onPointerDown={onPointerDown}>
      <rect class="grass" width="900" height="260" />
      <path class="beach" d={SHORE} />
      <path class="sea" d={`${SHORE}H910V-10z`} />
      <g class="scenery">
        {TREES.map(([x, y, radius]) => (
          <circle class="tree" cx={x} cy={y} r={radius} />
        ))}
        {RIPPLES.map(([x, y]) => (
          <path class="ripple" d={`M${x} ${y}q8 -7 16 0t16 0t16 0`} />
        ))}
        <g transform={`translate(${UNIT_AT.x} ${UNIT_AT.y})`}>
          <path class="tracks" d="M-24 -19h48M-24 19h48" />
          <rect class="hull" x="-24" y="-16" width="48" height="32" rx="7" />
          <g class="turret" style={{ rotate: `${aimRadians}rad` }}>
            <path class="tracks" d="M0 0h34" />
            <circle r="11" />
          </g>
          {volleys.map((volley) => (
            <Shots key={volley.id} {...volley} />
          ))}
        </g>
      </g>
    </svg>
  );
}
