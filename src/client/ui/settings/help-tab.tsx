import type { VNode } from 'preact';
import { lockOn } from '../../profile/index.ts';
import { CHAPTERS } from '../chapters.ts';
import { Button } from '../dialog.tsx';
import { KeyHelp } from '../key-help.tsx';
import type { MenuModel, ScreenModel } from '../model.ts';
import { MoveList } from '../school/move-list.tsx';
import { t } from '../words.ts';

export function HelpTab(model: ScreenModel | MenuModel): VNode {
  const { controls, profile, actions } = model;
  // The tutorial runs over the menu, so it cannot be started from a paused race.
  const menu = 'page' in model ? model : undefined;
  return (
    <>
      <KeyHelp device={controls.solo.device} />
      <MoveList {...model} onStart={menu?.actions.startLessons} />
      {menu && <small>{t('guide:again')}</small>}
      <div class="buttons">
        {CHAPTERS.filter(({ id }) => menu && !lockOn(profile, 'page', id)).map(({ id }) => (
          <Button key={id} onClick={() => menu?.actions.replayChapter(id)}>
            {t(`guide:${id}.title`)}
          </Button>
        ))}
        <Button onClick={() => actions.saveBugReport()}>{t('menu:bugReport')}</Button>
      </div>
    </>
  );
}
