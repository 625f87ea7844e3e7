// The race in which lessons are taken.
import BUILT_IN from '../../../../content/items.json' with { type: 'json' };
import type { RacePlan, Racer } from '../../../game/content/index.ts';
import { freeRoam } from '../../../game/modes/index.ts';
import { type Item, itemSchema, type Kart } from '../../../game/race/index.ts';
import type { TrackDefinition } from '../../../game/track/index.ts';
import type { ItemKind } from './lessons.ts';

const ITEM_KINDS: readonly ItemKind[] = ['boost', 'trap', 'seeker'];

/** The boxes give only the boost, which is the first. A mod may have left no item of some kind. */
function lessonItems(items: readonly Item[]): Item[] {
  const all = [...items, ...BUILT_IN.items.map((item) => itemSchema.parse(item))];
  return ITEM_KINDS.map((kind, index) => {
    const odds = Number(index === 0);
    const item = all.find(({ effect }) => effect.kind === kind) as Item;
    return { ...item, odds: { front: odds, middle: odds, back: odds } };
  });
}

export function planLessons(
  track: TrackDefinition,
  racers: readonly Racer[],
  items: readonly Item[],
): RacePlan {
  return {
    track,
    racers,
    mode: freeRoam.id,
    options: {},
    drift: true,
    speedClass: 'normal',
    mirror: false,
    skill: 'easy',
    items: lessonItems(items),
    seed: 1,
  };
}

export function handItem({ gear }: Kart, kind: ItemKind): void {
  const item = ITEM_KINDS.indexOf(kind);
  Object.assign(gear, { item, usesLeft: 1, rollTicks: 0, buttonWasDown: false, isTrailing: false });
}
