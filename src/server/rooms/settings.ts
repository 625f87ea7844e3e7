import type { Content } from '../../game/content/index.ts';
import { allModeOptions, allModes } from '../../game/modes/index.ts';
import type { RoomSettings } from '../../game/net/index.ts';

function isAllowed([name, value]: [string, number | undefined]): boolean {
  const option = allModeOptions().get(name);
  return !!option && value !== undefined && value >= option.least && value <= option.mostOffered;
}

/** Makes a host's change. A mode, a cup or an option that this server does not offer is ignored. */
export function changeSettings(
  settings: RoomSettings,
  change: Partial<RoomSettings>,
  { cups }: Content,
): RoomSettings {
  const next = { ...settings, ...change };
  const isKnownCup = cups.some(({ id }) => id === next.cup);
  return {
    ...next,
    mode: allModes().some(({ id }) => id === next.mode) ? next.mode : settings.mode,
    ...(!isKnownCup && { series: settings.series, cup: settings.cup }),
    options: Object.entries(next.options).every(isAllowed) ? next.options : settings.options,
  };
}
