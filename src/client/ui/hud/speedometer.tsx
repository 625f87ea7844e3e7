import type { VNode } from 'preact';
import { activeBoost, type Kart, speedMph } from '../../../game/race/index.ts';
import { Icon } from '../icon.tsx';
import { t } from '../words.ts';

const KILOMETRES_PER_MILE = 1.609344;
/** This is for the normal class. The dial's range grows with the class, so a boost never pins it. */
const FULL_SCALE_MPH = 90;
const DIAL = 'M21.7 78.3A40 40 0 1 1 78.3 78.3';
const BOLT = 'M53 72l-9 12h6l-3 10 10-13h-6z';

export function Speedometer(props: { kart: Kart; isMetric: boolean; hasAssist?: boolean }): VNode {
  const { kart, isMetric, hasAssist } = props;
  const mph = speedMph(kart);
  return (
    <div class={`speedometer ${activeBoost(kart) ? 'boosting' : ''}`}>
      <svg viewBox="-2 -2 104 104" aria-hidden="true">
        <linearGradient id="speed-heat">
          <stop stop-color="#59e3ff" />
          <stop offset="0.45" stop-color="#ffe14a" />
          <stop offset="1" stop-color="#ff5a2f" />
        </linearGradient>
        <circle cx="50" cy="50" r="49" />
        <path class="dial" d={DIAL} />
        <path
          class="needle"
          d={DIAL}
          pathLength={FULL_SCALE_MPH}
          stroke-dasharray={`${(mph / kart.speedScale).toFixed(1)} 999`}
        />
        <path class="notches" d={DIAL} pathLength={FULL_SCALE_MPH} />
        <path class="bolt" d={BOLT} />
      </svg>
      <b data-testid="speed">{Math.round(isMetric ? mph * KILOMETRES_PER_MILE : mph)}</b>
      <small>{t(isMetric ? 'menu:value.kmh' : 'menu:value.mph')}</small>
      {hasAssist && (
        <span class="assist" role="img" aria-label={t('menu:setting.assist')} data-testid="assist">
          <Icon name="assist" />
        </span>
      )}
    </div>
  );
}
