import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { findTrack } from '../../../game/content/index.ts';
import { PrimaryButton } from '../dialog.tsx';
import { Fit } from '../fit.tsx';
import type { MenuModel } from '../model.ts';
import { Scroll } from '../panel.tsx';
import { OwnRuns } from '../records/own-runs.tsx';
import { TrackBoards } from '../records/track-boards.tsx';
import { nameOf, t } from '../words.ts';
import { TrackChoice } from './cards.tsx';
import { ClassPickers } from './choice-picker.tsx';
import { Page } from './page.tsx';
import { pageTitle } from './page-names.ts';

/** This text changes whenever the choice leads to other records. */
const boardKeyOf = ({ choice }: MenuModel): string =>
  [choice.track, choice.speedClass, choice.mirror].join();

/** The time is remembered between frames, because finding it means decoding a replay. */
export function useBestSeconds(model: MenuModel): number | undefined {
  return useMemo(model.actions.bestSeconds, [boardKeyOf(model), model.actions]);
}

export function Records(model: MenuModel): VNode {
  const { content, choice, ghostNews, actions } = model;
  const ownRuns = useMemo(actions.ownRuns, [boardKeyOf(model), actions]);
  return (
    <Page name="records" title={t('menu:page.records')} onBack={() => actions.goTo('home')}>
      <TrackChoice {...model} />
      <div class="panel rules">
        <Scroll data-guide="board">
          <div class="summary">
            <h2>
              <Fit>{nameOf('track', findTrack(content, choice.track))}</Fit>
            </h2>
          </div>
          <ClassPickers {...model} />
          {ownRuns.length > 0 ? <OwnRuns runs={ownRuns} /> : <small>{t('menu:noTime')}</small>}
          <TrackBoards key={boardKeyOf(model)} {...model} />
        </Scroll>
        {ghostNews && <p role="status">{ghostNews}</p>}
        <PrimaryButton onClick={() => actions.goTo('trial')}>{pageTitle('trial')}</PrimaryButton>
      </div>
    </Page>
  );
}
