import { addScaled, vector } from '../../../base/math/index.ts';
import type { Route } from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';
import { turnAt } from '../road/place.ts';
import type { Theme } from '../themes.ts';
import { beside, type Placed, placeOnTerrain } from './ground-spots.ts';
import type { PropName } from './props/index.ts';
import type { Terrain } from './terrain.ts';

const CROWDS = { everyMetres: 120, blocks: 5, blockMetres: 2.8, asideMetres: 4, mostDropMetres: 5 };

/** Fans on a row of platforms, level with the road so that they show over its barrier. */
function placeCrowd(
  main: Route,
  fromMetres: number,
  side: number,
  tints: readonly string[],
  terrain: Terrain,
): Placed<PropName>[] {
  const placed: Placed<PropName>[] = [];
  for (let block = 0; block < CROWDS.blocks; block++) {
    const station = stationAt(main, fromMetres + block * CROWDS.blockMetres);
    const { forward, left, up, solid } = station;
    const centre = beside(station, side, CROWDS.asideMetres);
    const floor = centre.y + 0.9;
    const isClear = solid && up.y > 0.9 && placeOnTerrain(terrain, centre, 2.5, true);
    if (!isClear || floor - centre.y > CROWDS.mostDropMetres) return [];
    centre.y = Math.max(floor, centre.y);
    const headingRadians = Math.atan2(-side * left.x, -side * left.z);
    const put = (name: PropName, along: number, back: number, scale: number): void => {
      const position = addScaled(vector(), centre, forward, along);
      addScaled(position, position, left, side * back).y = centre.y;
      const tint = name === 'balloons' ? 'white' : tints[placed.length % tints.length];
      placed.push({ name, position, headingRadians, scale, tint });
    };
    put('dais', 0, 0, 1);
    put(block % 2 === 0 ? 'rabbitFan' : 'bearFan', -0.7, -0.7, 1.1);
    put(block % 3 === 0 ? 'bearFan' : 'rabbitFan', 0.7, -0.5, 0.95);
    put('bearFan', 0, 0.8, 1.35);
    if (block % (CROWDS.blocks - 1) === 0) put('balloons', 0, 1.3, 1);
  }
  const position = beside(stationAt(main, fromMetres - 7), side, CROWDS.asideMetres + 4);
  const tint = tints[Math.floor(fromMetres) % tints.length];
  if (placeOnTerrain(terrain, position, 5))
    placed.push({ ...placed[0], name: 'marquee', position, tint });
  return placed;
}

export function placeCrowds(main: Route, theme: Theme, terrain: Terrain): Placed<PropName>[] {
  const count = Math.floor(main.lengthMetres / CROWDS.everyMetres);
  return Array.from({ length: count }, (_, index) => (index + 0.6) * CROWDS.everyMetres).flatMap(
    (metres) => {
      const outside = turnAt(main, metres) > 0 ? -1 : 1;
      const crowd = placeCrowd(main, metres, outside, theme.road.flags, terrain);
      return crowd.length > 0
        ? crowd
        : placeCrowd(main, metres, -outside, theme.road.flags, terrain);
    },
  );
}
