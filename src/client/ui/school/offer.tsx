import './move-list.css';
import type { VNode } from 'preact';
import type { MenuModel, RaceModel } from '../model.ts';
import { t } from '../words.ts';
import { HowTo, LessonRow } from './move-list.tsx';

/** Offers a move's lesson. It takes no focus and needs no answer. */
export function LessonOffer({ offer, controls, actions }: MenuModel | RaceModel): VNode | null {
  if (!offer) return null;
  return (
    <div class="lesson-offer" data-testid="lesson-offer">
      <LessonRow
        name={t('school:offer', { name: t(`school:move.${offer}.name`) })}
        onStart={() => actions.startLessons?.(offer)}
      >
        <HowTo move={offer} device={controls.solo.device} />
      </LessonRow>
    </div>
  );
}
