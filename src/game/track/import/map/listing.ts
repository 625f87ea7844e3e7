// Which of a venue's loops are layouts worth listing, and what to say of each.
import { greatest, totalsBy } from '../../../../base/math/index.ts';
import { TRACK_LIMITS } from '../../format-parts.ts';
import { describePlace } from '../geography.ts';
import { plural } from '../source.ts';
import { type Leg, metresOf } from './graph.ts';
import { type Loop, legsOfKind } from './loops.ts';
import type { Stretch } from './stretches.ts';
import type { Kind } from './tags.ts';

/** A loop that shares less than the rest of this with better ones is a track of its own. */
const OWN_TRACK_SHARE = 0.7;
/** A loop through the pits, or over a gap, is another layout only if its length is this unlike. */
const UNLIKE_SHARE = 0.1;
const UNNAMED: Partial<Record<Kind, string>> = {
  kart: 'Kart track',
  dirt: 'Dirt track',
  disused: 'Disused track',
};

/** The name that is on at least `share` of these legs, if there is one. */
function commonName(legs: readonly Leg[], share: number): string | undefined {
  const named = legs.filter(({ stretch }) => stretch.traits.way.name);
  const totals = totalsBy(
    named,
    ({ stretch }) => stretch.traits.way.name,
    ({ stretch }) => stretch.metres,
  );
  const [name, metres = 0] = greatest(totals, ([, total]) => total) ?? [];
  return metres >= share * metresOf(legs) ? name : undefined;
}

interface Listed {
  readonly loop: Loop;
  readonly name: string | undefined;
  readonly label: string;
}

/** `ownLegs` are those that are on no better loop. Gives nothing for a loop that is no layout. */
function labelLoop(loop: Loop, ownLegs: readonly Leg[], main: Loop): Listed | undefined {
  const isOwnTrack = metresOf(ownLegs) >= OWN_TRACK_SHARE * loop.metres;
  const name = loop.circuit?.name ?? (isOwnTrack ? commonName(ownLegs, 0.4) : undefined);
  if (loop === main) return { loop, name, label: name ?? 'Main circuit' };
  if (loop.metres < TRACK_LIMITS.minLengthMetres || ['area', 'pit'].includes(loop.kind)) {
    return undefined;
  }
  if (name || isOwnTrack)
    return { loop, name, label: name ?? UNNAMED[loop.kind] ?? 'Unnamed loop' };
  const madeUpMetres = ({ addedMetres, legs }: Loop): number =>
    addedMetres + metresOf(legsOfKind(legs, 'road'));
  const isMadeUp =
    madeUpMetres(loop) > madeUpMetres(main) && loop.metres < (1 + UNLIKE_SHARE) * main.metres;
  const pitLegs = legsOfKind(ownLegs, 'pit');
  const isPitStop = pitLegs.length > 0 && Math.abs(loop.metres / main.metres - 1) < UNLIKE_SHARE;
  const via = commonName(
    ownLegs.filter((leg) => !pitLegs.includes(leg)),
    0.2,
  );
  // The practice pads of a driving school join up in dozens of nameless ways.
  const touchesMain = loop.legs.some(({ stretch }) => main.stretches.has(stretch));
  if (isMadeUp || isPitStop || !(via || touchesMain)) return undefined;
  return { loop, name, label: `Via ${via ?? 'an unnamed way'}` };
}

/** Each loop that brings a road of its own, or that a relation names. */
export function listLoops(loops: readonly Loop[]): Listed[] {
  const known = new Set<Stretch>();
  const listed: Listed[] = [];
  for (const loop of loops) {
    const ownLegs = loop.legs.filter(({ stretch }) => !known.has(stretch));
    const isSame = ({ loop: { stretches } }: Listed): boolean =>
      stretches.size === loop.stretches.size &&
      loop.legs.every(({ stretch }) => stretches.has(stretch));
    if (ownLegs.length === 0 && (!loop.circuit || listed.some(isSame))) continue;
    const entry = labelLoop(loop, ownLegs, loops[0]);
    if (!entry) continue;
    for (const { stretch } of ownLegs) known.add(stretch);
    listed.push(entry);
  }
  return listed;
}

export function describeLoop({ legs, kind }: Loop): string[] {
  const notes: string[] = [];
  const wayCount = new Set(
    legs.flatMap(({ stretch }) => (stretch.traits.kind === 'gap' ? [] : stretch.traits)),
  ).size;
  if (wayCount > 1) notes.push(`Joined ${wayCount} lines end to end.`);
  const gaps = legsOfKind(legs, 'gap');
  const widest = greatest(gaps, ({ stretch }) => stretch.metres);
  if (widest && metresOf(gaps) >= 0.5) {
    notes.push(
      `Closed ${plural(gaps.length, 'gap')} with ${Math.round(metresOf(gaps))} m of new road, ` +
        `${gaps.length > 1 ? 'the widest ' : ''}at ${describePlace(widest.stretch.points[0])}.`,
    );
  }
  const borrowed = { pit: 'pit lane', road: 'road that is not tagged as raceway' } as const;
  for (const other of ['pit', 'road'] as const) {
    const metres = Math.round(metresOf(legsOfKind(legs, other)));
    if (metres > 0)
      notes.push(`Took ${metres} m of ${borrowed[other]}, as no other way closes it.`);
  }
  if (kind === 'area') notes.push('Followed the edge of an area, as the map has no centre line.');
  return notes;
}

/** The likeliest mistake is to pass over the real circuit, so a longer loop is never left unsaid. */
export function noteLongerLoop(loops: readonly Loop[], notes: string[]): void {
  const longest = greatest(
    loops.filter(({ kind }) => kind === loops[0].kind),
    ({ metres }) => metres,
  );
  if (!longest || longest.metres <= (1 + UNLIKE_SHARE) * loops[0].metres) return;
  notes.push(
    `The map also has a longer layout, of ${Math.round(longest.metres)} m, that looks less like its main circuit.`,
  );
}
