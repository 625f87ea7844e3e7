import type { VNode } from 'preact';
import { clamp } from '../../../base/math/index.ts';
import type { KartSpec } from '../../../game/race/index.ts';
import { Fit } from '../fit.tsx';
import { t } from '../words.ts';

type Figure = Exclude<keyof KartSpec, 'body'>;

/** Each bar runs over about the range of the built-in karts. */
const BARS: readonly (readonly [name: string, key: Figure, empty: number, full: number])[] = [
  ['speed', 'topSpeedMph', 58, 62],
  ['pickUp', 'accelerationMetresPerSecondSquared', 4, 18],
  ['turning', 'maxTurnDegreesPerSecond', 54, 92],
  ['weight', 'weightKilograms', 40, 330],
];

export function KartFigures({ spec }: { spec: KartSpec }): VNode {
  return (
    <div class="kart-figures">
      {BARS.map(([name, key, empty, full]) => {
        const share = clamp((spec[key] - empty) / (full - empty), 0.04, 1);
        const label = `${Math.round(share * 100)}%`;
        return (
          <div key={key}>
            <small>
              <Fit>{t(`menu:figure.${name}`)}</Fit>
            </small>
            <i role="img" aria-label={label} style={{ '--share': share }} />
          </div>
        );
      })}
      {spec.body && (
        <small class="talent">
          <Fit>{t(`menu:talent.${spec.body}`)}</Fit>
        </small>
      )}
    </div>
  );
}
