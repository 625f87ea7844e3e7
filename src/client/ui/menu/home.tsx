import type { VNode } from 'preact';
import { allModes } from '../../../game/modes/index.ts';
import { lockOn } from '../../profile/index.ts';
import { Panel, PrimaryButton } from '../dialog.tsx';
import { Icon, isIconName } from '../icon.tsx';
import type { MenuModel } from '../model.ts';
import { enterFullScreen } from '../touch/screen.ts';
import { t } from '../words.ts';
import { LockNote } from './page.tsx';
import { pageDescription, pageTitle } from './page-names.ts';

const OTHER_PAGES = ['garage', 'records', 'school', 'settings'];

function waysToRace(): string[] {
  const [first, ...others] = allModes().map(({ id }) => id);
  return ['cup', first, 'online', 'split', ...others];
}

export function Logo(): VNode {
  return (
    <h1 class="logo" lang="en">
      Whirl<span>kart</span>
    </h1>
  );
}

export function Title({ actions, controls }: MenuModel): VNode {
  const play = (): void => {
    if (controls.solo.device.kind === 'touch') enterFullScreen();
    actions.goTo('home');
  };
  return (
    <Panel name="title" look="page" label="Whirlkart">
      <Logo />
      <p>{t('menu:tagline')}</p>
      <PrimaryButton onClick={play}>{t('menu:play')}</PrimaryButton>
    </Panel>
  );
}

function Tile({ entry, profile, content, actions }: MenuModel & { entry: string }): VNode {
  const lock = lockOn(profile, 'page', entry);
  const open = (): void => {
    if (entry === 'online') actions.goOnline();
    else if (entry === 'school') actions.startLessons();
    else if (!lock) actions.goTo(entry);
  };
  return (
    <button
      type="button"
      class={`tile to-${entry}`}
      data-guide={entry}
      data-sound={lock ? 'PREVIOUS' : 'BIGBUTTON'}
      aria-disabled={lock !== undefined}
      onClick={open}
    >
      <Icon name={isIconName(entry) ? entry : 'race'} />
      <b>{pageTitle(entry)}</b>
      {lock ? <LockNote lock={lock} content={content} /> : <span>{pageDescription(entry)}</span>}
    </button>
  );
}

export function Home(model: MenuModel): VNode {
  const { ghostNews, storageTrouble } = model;
  const tiles = (entries: readonly string[]): VNode[] =>
    entries.map((entry) => <Tile key={entry} {...model} entry={entry} />);
  return (
    <Panel name="menu" look="page" label={t('menu:page.home')}>
      <Logo />
      <div class="ways">{tiles(waysToRace())}</div>
      <div class="others">{tiles(OTHER_PAGES)}</div>
      <div class="home-news" role="status">
        {ghostNews && (
          <p class="panel" data-testid="ghost-news">
            {ghostNews}
          </p>
        )}
        {storageTrouble && <p class="panel">{t(`menu:storage.${storageTrouble.kind}`)}</p>}
      </div>
    </Panel>
  );
}
