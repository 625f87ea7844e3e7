import type { VNode } from 'preact';
import { clamp } from '../../../base/math/index.ts';
import { DRIFT_TIERS, type Kart } from '../../../game/race/index.ts';

const CHEVRON = 'M3 17 20 4l17 13v10L20 15 3 27z';

/** Three chevrons beside the kart, which fill one by one. */
export function DriftCharge({ kart: { drift } }: { kart: Kart }): VNode {
  const side = drift.side === 0 ? 'idle' : drift.side > 0 ? 'to-left' : 'to-right';
  return (
    <div
      class={`charge ${side} tier-${drift.tier}`}
      data-testid="drift-tier"
      data-tier={drift.tier}
    >
      {DRIFT_TIERS.map(({ chargeTicks }, tier) => {
        const fromTicks = DRIFT_TIERS[tier - 1]?.chargeTicks ?? 0;
        const share = clamp((drift.chargeTicks - fromTicks) / (chargeTicks - fromTicks), 0, 1);
        return (
          <svg key={tier} class={share === 1 ? 'lit' : ''} viewBox="0 0 40 30" aria-hidden="true">
            <path class="well" d={CHEVRON} />
            <path
              d={CHEVRON}
              style={{ clipPath: `inset(${Math.round(100 - share * 100)}% 0 0)` }}
            />
          </svg>
        );
      })}
    </div>
  );
}
