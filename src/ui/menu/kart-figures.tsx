import type { VNode } from 'preact';
import { clamp } from '../../math/index.ts';
import type { KartSpec } from '../../race/index.ts';

/** Each bar runs over about the range of the built-in karts. */
const BARS: readonly (readonly [
  label: string,
  key: keyof KartSpec,
  empty: number,
  full: number,
])[] = [
  ['Speed', 'topSpeedMph', 57.5, 62.5],
  ['Pick-up', 'accelerationMetresPerSecondSquared', 4, 18],
  ['Turning', 'maxTurnDegreesPerSecond', 54, 92],
  ['Weight', 'weightKilograms', 40, 330],
];

export function KartFigures({ spec }: { spec: KartSpec }): VNode {
  return (
    <div class="kart-figures">
      {BARS.map(([label, key, empty, full]) => (
        <div key={key}>
          <small>{label}</small>
          <i style={{ '--share': clamp((spec[key] - empty) / (full - empty), 0.04, 1) }} />
        </div>
      ))}
    </div>
  );
}
