import type { VNode } from 'preact';
import { findCup, findTrack } from '../../../game/content/index.ts';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { lockOn } from '../../profile/index.ts';
import { PrimaryButton } from '../dialog.tsx';
import { formatTime } from '../format.ts';
import type { MenuModel } from '../model.ts';
import { nameOf, phrase, t } from '../words.ts';
import { CupCards, TrackCards } from './cards.tsx';
import { ChoicePicker } from './choice-picker.tsx';
import { counted, onOrOff, skills } from './options.ts';
import { Page } from './page.tsx';
import { useBestSeconds } from './records.tsx';

const MOST_LAPS_OFFERED = 9;

function Summary(model: MenuModel): VNode {
  const { content, choice, track, profile } = model;
  const bestSeconds = useBestSeconds(model);
  if (choice.mode === 'cup') {
    const cup = findCup(content, choice.cup);
    return (
      <div class="summary">
        <h2>{nameOf('cup', cup)}</h2>
        <p>{cup.tracks.map((id) => nameOf('track', findTrack(content, id))).join(' · ')}</p>
      </div>
    );
  }
  const finds = track.zones.filter((zone) => zone.kind === 'find').length;
  const found = Object.hasOwn(profile.finds, track.id) ? profile.finds[track.id].length : 0;
  const facts = [
    t('menu:kilometres', { length: Math.round(track.lengthMetres / 100) / 10 }),
    choice.mode === 'trial' && bestSeconds && t('menu:bestTime', { time: formatTime(bestSeconds) }),
    choice.mode === 'roam' && t('menu:found', { found: Math.min(found, finds), finds }),
  ];
  return (
    <div class="summary">
      <h2>{nameOf('track', track)}</h2>
      <small>{facts.filter(Boolean).join(' · ')}</small>
      <p>{phrase(findTrack(content, track.id).description ?? '')}</p>
    </div>
  );
}

/** The rules of a race, each shown only in the modes that have it. */
function RulePickers(model: MenuModel): VNode {
  const { choice, track } = model;
  const { mode } = choice;
  const hasRivals = mode !== 'trial' && mode !== 'roam';
  const usual = mode === 'cup' ? t('menu:usual') : t('menu:usualLaps', { laps: track.laps });
  const laps = counted(1, Math.max(MOST_LAPS_OFFERED, choice.laps ?? 0));
  return (
    <>
      {hasRivals && <ChoicePicker model={model} name="bots" options={counted(0, MAX_KARTS - 1)} />}
      {hasRivals && <ChoicePicker model={model} name="skill" options={skills()} />}
      {mode !== 'roam' && (
        <ChoicePicker model={model} name="laps" options={[[undefined, usual], ...laps]} />
      )}
      {mode !== 'trial' && <ChoicePicker model={model} name="items" options={onOrOff()} />}
    </>
  );
}

export function SetUp({ onBack, ...model }: MenuModel & { onBack?(): void }): VNode {
  const { choice, profile, actions } = model;
  const { mode } = choice;
  const isLocked = mode === 'cup' && lockOn(profile, 'cup', choice.cup) !== undefined;
  return (
    <Page
      name="set-up"
      title={t(`menu:page.${mode}`)}
      onBack={onBack ?? (() => actions.goTo('home'))}
    >
      {mode === 'cup' ? <CupCards {...model} /> : <TrackCards {...model} />}
      <div class="panel rules">
        <Summary {...model} />
        <RulePickers {...model} />
        <PrimaryButton data-guide="start" disabled={isLocked} onClick={() => actions.start()}>
          {t(mode === 'roam' ? 'menu:explore' : 'menu:start')}
        </PrimaryButton>
      </div>
    </Page>
  );
}
