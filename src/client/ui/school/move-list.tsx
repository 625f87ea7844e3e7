import './move-list.css';
import type { ComponentChildren, VNode } from 'preact';
import type { Device, DrivingAction } from '../../input/index.ts';
import { MOVES, type Move } from '../../profile/index.ts';
import { Button } from '../dialog.tsx';
import { Icon } from '../icon.tsx';
import { Binding } from '../key-help.tsx';
import { Page } from '../menu/page.tsx';
import type { MenuModel, ScreenModel } from '../model.ts';
import { Scroll } from '../panel.tsx';
import { t } from '../words.ts';

/** Says how a move is done. An action that the text has in square brackets is shown as its control. */
export function HowTo({ move, device }: { move: Move; device: Device }): VNode {
  const defaultValue = t(`school:move.${move}.how`);
  const text =
    device.kind === 'touch' ? t(`school:move.${move}.touch`, { defaultValue }) : defaultValue;
  return (
    <p class="how-to">
      {text
        .split(/\[(\w+)\]/)
        .map((part, index) =>
          index % 2 ? <Binding key={index} device={device} action={part as DrivingAction} /> : part,
        )}
    </p>
  );
}

export function LessonRow(props: {
  name: string;
  isPassed?: boolean;
  children: ComponentChildren;
  onStart: (() => void) | undefined;
}): VNode {
  const { name, onStart } = props;
  return (
    <div class="lesson-row">
      <div>
        <b>{name}</b>{' '}
        {props.isPassed && (
          <small>
            <Icon name="tick" /> {t('school:isPassed')}
          </small>
        )}
        {props.children}
      </div>
      {onStart && (
        <Button aria-label={t('school:takeNamed', { name })} onClick={onStart}>
          {t('school:take')}
        </Button>
      )}
    </div>
  );
}

/** Without `onStart`, the list only tells of the moves. */
export function MoveList(
  props: Pick<ScreenModel, 'profile' | 'controls'> & {
    onStart: ((move: Move) => void) | undefined;
  },
): VNode {
  const { profile, controls, onStart } = props;
  return (
    <>
      {MOVES.map((move) => (
        <LessonRow
          key={move}
          name={t(`school:move.${move}.name`)}
          isPassed={profile.moves[move] === 'passed'}
          onStart={onStart && (() => onStart(move))}
        >
          <HowTo move={move} device={controls.solo.device} />
        </LessonRow>
      ))}
    </>
  );
}

export function SchoolPage(model: MenuModel): VNode {
  const { actions } = model;
  return (
    <Page name="school" title={t('menu:page.school')} onBack={() => actions.goTo('home')}>
      <div class="panel">
        <Scroll>
          <LessonRow name={t('school:first.name')} onStart={() => actions.startLessons()}>
            <p class="how-to">{t('school:first.how')}</p>
          </LessonRow>
          <MoveList {...model} onStart={actions.startLessons} />
        </Scroll>
      </div>
    </Page>
  );
}
