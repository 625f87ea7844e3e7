import type { VNode } from 'preact';
import {
  findCup,
  findTrack,
  fixedOptionsOn,
  optionContextOf,
  raceSetupSchema,
} from '../../../game/content/index.ts';
import { allModes, findMode, freeRoam } from '../../../game/modes/index.ts';
import { tallyFinds } from '../../../game/play/index.ts';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { lockOn, lockOnPage } from '../../profile/index.ts';
import { PrimaryButton } from '../dialog.tsx';
import { Fit } from '../fit.tsx';
import { formatTime } from '../format.ts';
import type { MenuModel } from '../model.ts';
import { Scroll } from '../panel.tsx';
import { AssistSetting } from '../settings/setting.tsx';
import { nameOf, phrase, t } from '../words.ts';
import { CupCards, TrackChoice } from './cards.tsx';
import { ChoicePicker, ClassPickers } from './choice-picker.tsx';
import { OptionPickers } from './option-pickers.tsx';
import { counted, modes, onOrOff, skills, worded } from './options.ts';
import { Page } from './page.tsx';
import { pageTitle } from './page-names.ts';
import { useBestSeconds } from './records.tsx';

function Summary(model: MenuModel): VNode {
  const { content, choice, track, profile } = model;
  const bestSeconds = useBestSeconds(model);
  if (choice.series === 'cup') {
    const cup = findCup(content, choice.cup);
    return (
      <div class="summary">
        <h2>
          <Fit>{nameOf('cup', cup)}</Fit>
        </h2>
        <p>{cup.tracks.map((id) => nameOf('track', findTrack(content, id))).join(' · ')}</p>
      </div>
    );
  }
  const mode = findMode(choice.mode);
  const chosen = findTrack(content, choice.track);
  // Another track is behind the menu while this one's meshes are on their way.
  const built = track.id === chosen.id ? track : undefined;
  const metres = built?.course && built.course.finishMetres - built.course.startMetres;
  const tally = built && tallyFinds(built, profile.finds);
  const facts = [
    chosen.kind !== 'circuit' && t(`menu:trackKind.${chosen.kind}`),
    !built && t('race:loading.track'),
    metres && t('menu:kilometres', { length: Math.round(metres / 100) / 10 }),
    mode.hasRecords && bestSeconds && t('menu:bestTime', { time: formatTime(bestSeconds) }),
    mode === freeRoam && tally?.finds && t('menu:found', tally),
  ];
  return (
    <div class="summary">
      <h2>
        <Fit>{nameOf('track', chosen)}</Fit>
      </h2>
      <small>{facts.filter(Boolean).join(' · ')}</small>
      <p>{phrase(chosen.description ?? '')}</p>
    </div>
  );
}

/** A mode's own page is for a single race in that mode. The others offer the choice. */
function KindPickers(model: MenuModel): VNode {
  const { content, page, profile } = model;
  const open = allModes().filter(({ id }) => !lockOnPage(profile, id, content));
  const series = worded('menu:series', raceSetupSchema.shape.series.options);
  return (
    <>
      {page !== model.choice.mode && open.length > 1 && (
        <ChoicePicker model={model} name="mode" options={modes(open)} />
      )}
      {page === 'split' && <ChoicePicker model={model} name="series" options={series} />}
    </>
  );
}

/** The rules of a race, each shown only in the modes that have it. */
function RulePickers(model: MenuModel): VNode {
  const { content, choice, actions } = model;
  const mode = findMode(choice.mode);
  const { hasRivals, hasItems } = mode;
  const track = choice.series === 'single' ? findTrack(content, choice.track) : undefined;
  return (
    <>
      <ClassPickers {...model} />
      {choice.seating !== 'split' && <AssistSetting {...model} />}
      {hasRivals && <ChoicePicker model={model} name="bots" options={counted(0, MAX_KARTS - 1)} />}
      {hasRivals && <ChoicePicker model={model} name="skill" options={skills()} />}
      <OptionPickers
        mode={mode}
        values={choice.options}
        context={track && optionContextOf(choice, track)}
        fixed={track && fixedOptionsOn(track)}
        onChange={(options) => actions.choose({ options })}
      />
      {hasItems && <ChoicePicker model={model} name="items" options={onOrOff()} />}
    </>
  );
}

export function SetUp({ onBack, ...model }: MenuModel & { onBack?(): void }): VNode {
  const { page, choice, profile, actions } = model;
  const isCup = choice.series === 'cup';
  const isLocked = isCup && lockOn(profile, 'cup', choice.cup) !== undefined;
  return (
    <Page name="set-up" title={pageTitle(page)} onBack={onBack ?? (() => actions.goTo('home'))}>
      {isCup ? <CupCards {...model} /> : <TrackChoice {...model} />}
      <div class="panel rules">
        <Scroll>
          <Summary {...model} />
          <KindPickers {...model} />
          <RulePickers {...model} />
        </Scroll>
        <PrimaryButton data-guide="start" disabled={isLocked} onClick={() => actions.start()}>
          {t(choice.mode === freeRoam.id ? 'menu:explore' : 'menu:start')}
        </PrimaryButton>
      </div>
    </Page>
  );
}
