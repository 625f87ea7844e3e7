import type { VNode } from 'preact';
import { lockOn } from '../../profile/index.ts';
import { CHAPTERS } from '../chapters.ts';
import { Button } from '../dialog.tsx';
import { KeyHelp } from '../key-help.tsx';
import type { ScreenModel } from '../model.ts';
import { t } from '../words.ts';

export function HelpTab(model: ScreenModel): VNode {
  const { controls, profile, actions } = model;
  const isInMenu = 'page' in model;
  return (
    <>
      <KeyHelp device={controls.solo.device} />
      {isInMenu && <small>{t('guide:again')}</small>}
      <div class="buttons">
        {CHAPTERS.filter(({ id }) => isInMenu && !lockOn(profile, 'page', id)).map(({ id }) => (
          <Button key={id} onClick={() => actions.replayChapter(id)}>
            {t(`guide:${id}.title`)}
          </Button>
        ))}
        <Button onClick={() => actions.saveBugReport()}>{t('menu:bugReport')}</Button>
      </div>
    </>
  );
}
