import type { Box3 } from 'three';
import {
  addScaled,
  clamp,
  createRandom,
  cross,
  distance,
  mix,
  nextRandom,
  normalize,
  type Random,
  randomBetween,
  subtract,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import type { Area, Route, Track } from '../../../game/track/index.ts';
import { type Station, stationAt } from '../../../game/world/index.ts';
import { Model } from '../render/model.ts';
import { boundsOf, type Clearance } from '../road/keep-out.ts';
import { chequerMetres, sceneryLines } from '../road/lines.ts';
import { turnAt } from '../road/place.ts';
import type { Landscape, Scatter, Theme } from '../themes.ts';
import { placeCrowds } from './crowds.ts';
import { beside, type Placed, placeOnTerrain } from './ground-spots.ts';
import type { Landmark } from './landmark.ts';
import { FOOTING_METRES, LANDMARKS, type LandmarkName } from './landmarks.ts';
import { Lattice } from './lattice.ts';
import { placementMatrix } from './prop-field.ts';
import { PROPS, type Prop, type PropName, propGeometry } from './props/index.ts';
import type { Terrain } from './terrain.ts';

const LANDMARK_EVERY_METRES = 175;
const FLAGS = { everyMetres: 16, runMetres: 130, repeatMetres: 400, asideMetres: 2.2 };
const AREA_PROPS = { everyMetres: 7, asideMetres: [5, 13] } as const;
/** An arena has no line, so its stands are this far round its rim. */
const ARENA_STANDS_METRES = 40;
const GRANDSTANDS = [
  { metres: 22, side: 1 },
  { metres: -16, side: -1 },
  { metres: 22, side: -1 },
];

export interface Scenery {
  readonly landmarks: readonly Placed<LandmarkName>[];
  readonly props: readonly Placed<PropName>[];
}

function site(
  terrain: Terrain,
  name: LandmarkName,
  station: Station,
  side: number,
): Placed<LandmarkName>[] {
  const { asideMetres, radiusMetres, canStandInSea }: Landmark = LANDMARKS[name];
  const position = beside(station, side, asideMetres);
  const { forward, left } = station;
  const fits = [-1, 1, 0].every((end) => {
    const point = addScaled(vector(), position, forward, end * radiusMetres);
    return placeOnTerrain(terrain, point, asideMetres * 0.8, canStandInSea);
  });
  if (!fits || !placeOnTerrain(terrain, position, 0, canStandInSea)) return [];
  // Spectators sit level with the road, on footings that reach down to the ground.
  if (name === 'grandstand') {
    position.y = clamp(station.position.y - 0.6, position.y, position.y + FOOTING_METRES);
  }
  const headingRadians = Math.atan2(-side * left.x, -side * left.z);
  return [{ name, position, headingRadians, scale: 1, tint: 'white' }];
}

function placeLandmarks(
  main: Route,
  lines: readonly number[],
  landscape: Landscape,
  terrain: Terrain,
): Placed<LandmarkName>[] {
  const placed = lines.flatMap((lineMetres) =>
    GRANDSTANDS.flatMap(({ metres, side }) =>
      site(terrain, 'grandstand', stationAt(main, lineMetres + metres), side),
    ),
  );
  const count = landscape.landmarks.length > 0 ? main.lengthMetres / LANDMARK_EVERY_METRES - 1 : 0;
  for (let index = 0; index < count; index++) {
    const name = landscape.landmarks[index % landscape.landmarks.length];
    const metres = (index + 0.75) * LANDMARK_EVERY_METRES;
    // The outside of a corner is what a driver looks at on the way in.
    const outside = turnAt(main, metres) > 0 ? -1 : 1;
    const sites = [outside, -outside].flatMap((side) =>
      site(terrain, name, stationAt(main, metres), side),
    );
    placed.push(...sites.slice(0, 1));
  }
  return placed;
}

function placeFlags(main: Route, theme: Theme, terrain: Terrain): Placed<PropName>[] {
  const placed: Placed<PropName>[] = [];
  const name = theme.landscape?.roadsideProp ?? 'flag';
  for (let index = 0; index * FLAGS.everyMetres < main.lengthMetres; index++) {
    const along = index * FLAGS.everyMetres;
    if (name === 'flag' && along % FLAGS.repeatMetres > FLAGS.runMetres) continue;
    const metres = main.closed ? along - FLAGS.runMetres / 2 : along;
    if (!stationAt(main, metres).solid) continue;
    for (const side of [1, -1]) {
      const position = beside(stationAt(main, metres), side, FLAGS.asideMetres);
      if (!placeOnTerrain(terrain, position, 1.2)) continue;
      const tint = theme.road.flags[index % theme.road.flags.length];
      placed.push({ name, position, headingRadians: 0.5, scale: 1, tint });
    }
  }
  return placed;
}

function strew(route: Route, rule: Scatter, terrain: Terrain, random: Random): Placed<PropName>[] {
  const placed: Placed<PropName>[] = [];
  const { canStandInSea }: Prop = PROPS[rule.prop];
  const [nearest, furthest] = rule.asideMetres;
  const anyTint = (): string => rule.tints[Math.floor(nextRandom(random) * rule.tints.length)];
  const clumps = (rule.clumpsPerKilometre * route.lengthMetres) / 1000;
  for (let clump = 0; clump < clumps; clump++) {
    const station = stationAt(route, ((clump + nextRandom(random)) / clumps) * route.lengthMetres);
    const side = nextRandom(random) < 0.5 ? 1 : -1;
    const centre = beside(station, side, randomBetween(random, nearest, furthest));
    const tint = anyTint();
    for (let member = 0; member < rule.perClump; member++) {
      // Steps of the golden angle keep the members of a clump apart.
      const angle = member * 2.4 + clump;
      const radius = rule.clumpRadiusMetres * Math.sqrt(member / rule.perClump);
      const position = vector(
        centre.x + Math.cos(angle) * radius,
        0,
        centre.z + Math.sin(angle) * radius,
      );
      if (!placeOnTerrain(terrain, position, nearest, canStandInSea)) continue;
      const headingRadians = randomBetween(random, 0, Math.PI * 2);
      const scale = randomBetween(random, ...rule.scale);
      placed.push({ name: rule.prop, position, headingRadians, scale, tint });
    }
  }
  return placed;
}

function fringe(
  { outline, up }: Area,
  name: PropName,
  terrain: Terrain,
  random: Random,
): Placed<PropName>[] {
  return outline.flatMap((from, corner) => {
    const to = outline[(corner + 1) % outline.length];
    const outward = normalize(vector(), cross(vector(), subtract(vector(), to, from), up));
    const count = Math.ceil(distance(from, to) / AREA_PROPS.everyMetres);
    return Array.from({ length: count }, (_, index) => {
      const position = mix(vector(), from, to, index / count);
      addScaled(position, position, outward, randomBetween(random, ...AREA_PROPS.asideMetres));
      const [headingRadians, scale] = [
        randomBetween(random, 0, 7),
        randomBetween(random, 0.9, 1.4),
      ];
      return { name, position, headingRadians, scale, tint: 'white' };
    }).filter(({ position }) => placeOnTerrain(terrain, position, 2));
  });
}

/** Finds a place off the middle of the area's longest side that has room. */
function siteBeside(
  { outline, up }: Area,
  name: LandmarkName,
  terrain: Terrain,
): Placed<LandmarkName>[] {
  const { asideMetres } = LANDMARKS[name];
  return outline
    .map((from, corner) => [from, outline[(corner + 1) % outline.length]] as const)
    .sort((first, second) => distance(...second) - distance(...first))
    .map(([from, to]) => {
      const outward = normalize(vector(), cross(vector(), subtract(vector(), to, from), up));
      const position = addScaled(vector(), mix(vector(), from, to, 0.5), outward, asideMetres);
      return {
        name,
        position,
        headingRadians: Math.atan2(-outward.x, -outward.z),
        scale: 1,
        tint: 'white',
      };
    })
    .filter(({ position }) => placeOnTerrain(terrain, position, asideMetres * 0.6))
    .slice(0, 1);
}

function landmarkBounds(name: LandmarkName): Box3 {
  const model = new Model(false);
  LANDMARKS[name].build(model);
  return boundsOf(model.toGeometry());
}

function keptOut<Name extends string>(
  keepOut: Clearance,
  all: Placed<Name>[],
  measure: (name: Name) => Box3,
): Placed<Name>[] {
  const bounds = new Map<Name, Box3>();
  return all.filter((placed) => {
    const box = bounds.get(placed.name) ?? measure(placed.name);
    bounds.set(placed.name, box);
    return keepOut.isClear(box, placementMatrix(placed));
  });
}

/** Decides where everything beside the road stands. The same track always gets the same scenery. */
export function placeScenery(
  track: Track,
  theme: Theme,
  landscape: Landscape,
  terrain: Terrain,
  keepOut: Clearance,
): Scenery {
  const [main] = sceneryLines(track);
  const random = createRandom(Math.round(sceneryLines(track)[0].lengthMetres));
  const { areaProp, areaLandmark } = landscape;
  const sites = [
    ...placeLandmarks(
      main,
      track.course ? chequerMetres(track) : [ARENA_STANDS_METRES],
      landscape,
      terrain,
    ),
    ...(areaLandmark
      ? track.look.areas.flatMap((area) => siteBeside(area, areaLandmark, terrain))
      : []),
  ];
  const landmarks = keptOut(keepOut, sites, landmarkBounds);
  const taken = new Lattice(3, [0]);
  const take = ({ x, z }: Vector, radiusMetres: number): void =>
    taken.around(x, z, radiusMetres, (values, at) => {
      values[at] = 1;
    });
  const isFree = ({ position }: Placed<PropName>): boolean =>
    taken.sample(position.x, position.z, 0) === 0;
  for (const { name, position } of landmarks) take(position, LANDMARKS[name].radiusMetres);
  const crowds = placeCrowds(main, theme, terrain).filter(isFree);
  for (const { name, position } of crowds) take(position, name === 'marquee' ? 4 : 2);
  const props = [
    ...placeFlags(main, theme, terrain),
    ...(areaProp
      ? track.look.areas.flatMap((area) => fringe(area, areaProp, terrain, random))
      : []),
    ...landscape.scatter.flatMap((rule) =>
      sceneryLines(track).flatMap((route) => strew(route, rule, terrain, random)),
    ),
  ].filter(isFree);
  return {
    landmarks,
    props: keptOut(keepOut, [...crowds, ...props], (name) => boundsOf(propGeometry(name, false))),
  };
}
