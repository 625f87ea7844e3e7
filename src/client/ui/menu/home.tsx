import type { VNode } from 'preact';
import { allModes } from '../../../game/modes/index.ts';
import { lockOnPage } from '../../profile/index.ts';
import { Button, PrimaryButton } from '../dialog.tsx';
import { Icon, type IconName } from '../icon.tsx';
import type { MenuModel } from '../model.ts';
import { Panel, Scroll } from '../panel.tsx';
import { LessonOffer } from '../school/offer.tsx';
import { enterFullScreen } from '../touch/screen.ts';
import { t } from '../words.ts';
import { Card } from './card.tsx';
import { LockNote } from './page.tsx';
import { pageDescription, pageTitle } from './page-names.ts';

const OTHER_PAGES: readonly IconName[] = ['garage', 'records', 'school', 'settings'];

/** The entry that was pressed last, which has the focus when the player comes back. */
let lastEntry: string | undefined;

function waysToRace(): string[] {
  const [first, ...others] = allModes().map(({ id }) => id);
  return ['cup', first, 'online', 'split', ...others];
}

export function Logo(): VNode {
  return (
    <h1 class="logo" translate={false}>
      Whirl<span>kart</span>
    </h1>
  );
}

/** The two things that most people come for, each one press away. */
function QuickButtons({ actions }: MenuModel): VNode {
  return (
    <>
      <PrimaryButton onClick={() => actions.raceNow()}>
        <Icon name="race" /> {t('menu:raceNow')}
      </PrimaryButton>
      <Button sound="BIGBUTTON" onClick={() => actions.openRoom()}>
        <Icon name="online" /> {t('menu:openRoom')}
      </Button>
    </>
  );
}

export function Title(model: MenuModel): VNode {
  const { actions, controls } = model;
  return (
    <Panel name="title" look="page" label={t('menu:tagline')}>
      <Logo />
      <p>{t('menu:tagline')}</p>
      <div
        class="buttons"
        onClickCapture={() => controls.solo.device.kind === 'touch' && enterFullScreen()}
      >
        <QuickButtons {...model} />
        <Button sound="BIGBUTTON" onClick={() => actions.goTo('home')}>
          <Icon name="menu" /> {t('menu:page.home')}
        </Button>
      </div>
    </Panel>
  );
}

/** What the card of a way to race and the button of any other page have in common. */
function entryOf(
  entry: string,
  { profile, content, actions }: MenuModel,
): { note: VNode | string; isLocked: boolean; attributes: { onClick(): void } } {
  const lock = lockOnPage(profile, entry, content);
  const attributes = {
    'data-guide': entry,
    'data-sound': lock ? 'PREVIOUS' : 'BIGBUTTON',
    'data-came-from': entry === lastEntry || undefined,
    'aria-disabled': lock !== undefined,
    onClick(): void {
      lastEntry = entry;
      if (entry === 'online') actions.goOnline();
      else if (entry === 'school') actions.openSchool();
      else if (!lock) actions.goTo(entry);
    },
  };
  const note = lock ? <LockNote lock={lock} content={content} /> : pageDescription(entry);
  return { note, isLocked: lock !== undefined, attributes };
}

export function Home(model: MenuModel): VNode {
  const { ghostNews, storageTrouble } = model;
  const way = (entry: string): VNode => {
    const { attributes, ...card } = entryOf(entry, model);
    return (
      <Card
        key={entry}
        name={pageTitle(entry)}
        pictures={[model.pictureOf('card', entry)]}
        look={`to-${entry}`}
        {...card}
        {...attributes}
      />
    );
  };
  const other = (entry: IconName): VNode => {
    const { note, attributes } = entryOf(entry, model);
    return (
      <button key={entry} type="button" class="tile" {...attributes}>
        <b>
          <Icon name={entry} /> {pageTitle(entry)}
        </b>
        <span class="note">{note}</span>
      </button>
    );
  };
  return (
    <Panel name="menu" look="page" label={t('menu:page.home')}>
      <Logo />
      <Scroll>
        <div class="home-news" role="status">
          {ghostNews && (
            <p class="panel" data-testid="ghost-news">
              {ghostNews}
            </p>
          )}
          <LessonOffer {...model} />
          {storageTrouble && <p class="panel">{t(`menu:storage.${storageTrouble.kind}`)}</p>}
        </div>
        <div class="cards ways">{waysToRace().map(way)}</div>
        <div class="others">{OTHER_PAGES.map(other)}</div>
      </Scroll>
      <div class="buttons">
        <QuickButtons {...model} />
      </div>
    </Panel>
  );
}
