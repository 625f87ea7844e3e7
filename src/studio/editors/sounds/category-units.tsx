import type { VNode } from 'preact';
import { counted, foldCase } from '../../../kit/ta/index.ts';
import { Button } from '../parts/controls.tsx';
import { ShowMoreList } from '../parts/notice.tsx';
import { linkTo } from '../shell/address.ts';
import type { VoiceUnit } from './game-voices.ts';

const FIRST_UNITS = 12;

interface CategoryUnitsProps {
  readonly category: string;
  readonly units: readonly VoiceUnit[];
  /** The one that was picked, if a unit was. */
  readonly unit: VoiceUnit | undefined;
  onOwnCategory(): void;
}

/** Lists the units that use a category, and offers to give one unit a category of its own. */
export function CategoryUnits({
  category,
  units,
  unit,
  onOwnCategory,
}: CategoryUnitsProps): VNode | null {
  if (unit?.fallsBack) {
    return (
      <p class="category-units">
        {unit.name} names no category that exists, so it borrows [{category}]. Its first new line
        gives it its own copy.
      </p>
    );
  }
  const others = units.filter(
    (other) => other !== unit && foldCase(other.category ?? '') === foldCase(category),
  );
  if (others.length === 0)
    return unit ? (
      <p class="category-units">
        Only {unit.name} speaks with [{category}].
      </p>
    ) : null;
  return (
    <p class="category-units">
      <span>
        {unit
          ? `${unit.name} shares [${category}] with ${counted(others.length, 'other unit')}:`
          : `The voice of ${counted(others.length, 'unit')}:`}
      </span>
      <ShowMoreList items={others} first={FIRST_UNITS}>
        {({ name, title }) => (
          <a key={name} title={title} href={linkTo('sounds', name, { kind: 'unit' })}>
            {name}
          </a>
        )}
      </ShowMoreList>
      {unit && <Button onClick={onOwnCategory}>Give {unit.name} its own category</Button>}
    </p>
  );
}
