// What a way's tags and name say about its part in a venue.
import { isSamePlace } from '../line.ts';
import type { Tags, Way } from './way.ts';

/** A map's raceways are searched first, then its roads and plain lines, and last its outlines. */
export type Tier = 'raceway' | 'line' | 'outline';

export type Kind = 'circuit' | 'kart' | 'dirt' | 'disused' | 'area' | 'pit' | 'road' | 'gap';

export interface Traits {
  readonly way: Way;
  readonly tier: Tier;
  readonly kind: Kind;
  /** Its name or a tag says that it is a short cut, or another alternative to the main circuit. */
  readonly isVariant: boolean;
  /** 1 if it is driven as it is drawn, -1 if against that, and 0 if the map does not say. */
  readonly direction: number;
  /** A public road's direction is only a hint, because a race closes the road to traffic. */
  readonly isOneWay: boolean;
  readonly layer: number;
}

/** Matches any of these patterns as a whole word, in any alphabet. */
const anyWord = (...patterns: string[]): RegExp =>
  new RegExp(`(?<!\\p{L})(${patterns.join('|')})(?!\\p{L})`, 'iu');

/** The circuit itself has names such as "Pit Straight" and "Subida dos Boxes". */
const PIT_LANE = anyWord(
  'pits?[ _-]?(lane|road|row|entry|entrance|exit|in|out|access|area|straat)',
  'pits?\\W*\\d*$',
  'boxen(gasse|stra|ein|aus|zu)\\p{L}*',
  '(voie|via|entr[ée]e|sortie|corsia|ingresso|uscita|calle|carril|entrada|salida|sa[íi]da) (d\\p{L}+ )?(box|boxes|stands)',
  '^(box|boxes|stands)$',
  'boxutca',
  'boxová',
  'depå\\p{L}*',
  'varikko\\p{L}*',
  '\\p{L}*(ピット|维修区)\\p{L}*',
  'пит[ -]?лейн',
);
const VARIANT = anyWord(
  'short(cut)?',
  'cut(-?through)?',
  'link',
  'connect(or|ion|ing)',
  'bypass',
  'escape',
  'run-?off',
  'long ?lap',
  'penalty',
  'joker',
  'alt(ernat(e|ive))?',
  '(club|national|indy|old|test|handling|school|endurance|inner|outer) (circuit|course|track)',
  'junior',
  'moto(gp|s|rcycles?|rbikes?|rrad\\p{L}*)?',
  'drag ?(strip|way)',
  'skid ?(pad|pan)',
  '(access|service|return) road',
  'paddock (road|access)',
  '\\p{L}*(anbindung|verbindung|zufahrt)',
  'raccordo',
  'bretelle',
  '[ée]chappatoire',
);
const KART = anyWord('(go-?)?kart\\p{L}*', '\\p{L}*カート\\p{L}*', 'карт\\p{L}*');
const SIDE_ROAD = /escape|service|access|link|penalty|drag/;
const SMALL_SPORT = /kart|rc_car|pocket|mini/;
const DIRT_SPORT = /cross|enduro|trial|off_?road|4x4|quad/;
const MOTOR_SPORT = /(^|;)\s*(motor(sports?|cycle)?|auto_racing)\s*(;|$)/;
const LOOSE_SURFACE = /^(unpaved|dirt|earth|ground|sand|grass|mud|clay|compacted|(fine_)?gravel)/;
const OUT_OF_USE = ['disused', 'abandoned', 'razed', 'demolished', 'proposed', 'construction'];
const FOR_WALKERS = /^(footway|path|steps|cycleway|bridleway|corridor|platform)$/;
const OUTLINE = anyWord(
  'boundary',
  'fence',
  'perimeter',
  'property',
  'site',
  'parking',
  'car park',
);
const OUTLINE_KEYS = [
  'aeroway',
  'amenity',
  'barrier',
  'boundary',
  'building',
  'landuse',
  'leisure',
  'man_made',
  'natural',
  'power',
  'railway',
  'waterway',
];

const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'no';
const hasRole = (way: Way, role: RegExp): boolean =>
  way.memberships?.some((membership) => role.test(membership.role)) ?? false;

function isCalled({ name, tags = {} }: Way, pattern: RegExp): boolean {
  const names = [name, tags['name:en'], name ? undefined : (tags.ref ?? tags.description)];
  return names.some((text) => text !== undefined && pattern.test(text.trim().slice(0, 255)));
}

export function isCircuitRelation({ type, route, highway, sport = '' }: Tags): boolean {
  const isForRacing = MOTOR_SPORT.test(sport) || SMALL_SPORT.test(sport);
  if (type === 'route') return [route, highway].includes('raceway') || isForRacing;
  return type === 'circuit' || type === 'raceway';
}

export function isStartMarker(way: Way): boolean {
  const mark = /^(start|finish)/;
  return way.points.length === 1 && (mark.test(way.tags?.raceway ?? '') || hasRole(way, mark));
}

function isOutOfUse(tags: Tags): boolean {
  const isMarked = (state: string): boolean =>
    isSet(tags[state]) || (!tags.highway && isSet(tags[`${state}:highway`]));
  // A famous circuit may be `historic` and still in use.
  return OUT_OF_USE.some(isMarked) || tags.historic === 'ruins' || isSet(tags.ruins);
}

function isRaceway(tags: Tags): boolean {
  const keys = ['highway', ...OUT_OF_USE.flatMap((state) => [state, `${state}:highway`])];
  const isMotorTrack = tags.leisure === 'track' && MOTOR_SPORT.test(tags.sport ?? '');
  return isMotorTrack || keys.some((key) => tags[key] === 'raceway');
}

function tierOf(way: Way, tags: Tags): Tier {
  if (isRaceway(tags) || isCircuitRelation(tags) || way.memberships?.length) return 'raceway';
  if (tags.highway) return FOR_WALKERS.test(tags.highway) ? 'outline' : 'line';
  return OUTLINE_KEYS.some((key) => tags[key]) || isCalled(way, OUTLINE) ? 'outline' : 'line';
}

function kindOf(way: Way, tags: Tags): Kind {
  const { sport = '', service = '', raceway = '', surface = '' } = tags;
  const isPit = /^(pit|repair)/.test(service) || raceway.startsWith('pit') || hasRole(way, /^pit/);
  if (isPit || isCalled(way, PIT_LANE)) return 'pit';
  if (!isRaceway(tags)) return 'circuit';
  // A closed way with leisure=track is as often the edge of the grounds as a centre line.
  const isOutline =
    tags.leisure && !tags.highway && isSamePlace(way.points[0], way.points[way.points.length - 1]);
  if (tags.area === 'yes' || (isOutline && tags.area !== 'no' && !tags.oneway)) return 'area';
  if (isOutOfUse(tags)) return 'disused';
  const otherSport = MOTOR_SPORT.test(sport) ? '' : sport;
  if (SMALL_SPORT.test(otherSport) || isCalled(way, KART)) return 'kart';
  return DIRT_SPORT.test(otherSport) || LOOSE_SURFACE.test(surface) ? 'dirt' : 'circuit';
}

/** Shapefiles write F for forward and T for the other way, and a database writes t for true. */
function oneWayOf({ oneway = '' }: Tags): number {
  if (oneway === 'T' || /^(-1|reversed?)$/i.test(oneway)) return -1;
  return oneway === 'F' || /^(yes|true|t|1)$/i.test(oneway) ? 1 : 0;
}

/** A race may run against a street's traffic, but a raceway's own tag beats a reversed layout's role. */
function directionOf(way: Way, tags: Tags): number {
  const byRole = hasRole(way, /^backward/) ? -1 : Number(hasRole(way, /^forward/));
  return isRaceway(tags) ? oneWayOf(tags) || byRole : byRole || oneWayOf(tags);
}

function layerOf({ layer, bridge, tunnel, covered }: Tags): number {
  if (Number(layer)) return Math.sign(Number(layer));
  return isSet(bridge) ? 1 : -Number(isSet(tunnel) || isSet(covered));
}

export function traitsOf(way: Way): Traits {
  const { tags = {} } = way;
  const direction = directionOf(way, tags);
  const isPublicRoad = tags.highway !== undefined && !isRaceway(tags);
  return {
    way,
    tier: tierOf(way, tags),
    kind: kindOf(way, tags),
    isVariant: isCalled(way, VARIANT) || SIDE_ROAD.test(`${tags.service} ${tags.raceway}`),
    direction,
    isOneWay: direction !== 0 && !isPublicRoad,
    layer: layerOf(tags),
  };
}
