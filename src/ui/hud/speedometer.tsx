import type { VNode } from 'preact';
import { activeBoost, DRIFT_TIERS, type Kart, speedMph } from '../../race/index.ts';

const FULL_SCALE_MPH = 90;
const DIAL = 'M21.7 78.3A40 40 0 1 1 78.3 78.3';

export function Speedometer({ kart }: { kart: Kart }): VNode {
  const mph = speedMph(kart);
  return (
    <div class={`speedometer ${activeBoost(kart) ? 'boosting' : ''}`}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="49" />
        <path class="dial" d={DIAL} />
        <path
          class="needle"
          d={DIAL}
          pathLength={FULL_SCALE_MPH}
          stroke-dasharray={`${mph.toFixed(1)} 999`}
        />
      </svg>
      <b data-testid="speed">{Math.round(mph)}</b>
      <small>MPH</small>
      <div
        class={`charge tier-${kart.drift.tier}`}
        data-testid="drift-tier"
        data-tier={kart.drift.tier}
      >
        {DRIFT_TIERS.map((_, tier) => (
          <i key={tier} class={tier < kart.drift.tier ? 'lit' : ''} />
        ))}
      </div>
    </div>
  );
}
