import type { VNode } from 'preact';
import { racerOf, specOf } from '../../../game/content/index.ts';
import { lockOn } from '../../profile/index.ts';
import { PrimaryButton } from '../dialog.tsx';
import { Icon } from '../icon.tsx';
import type { ChoiceModel, MenuModel } from '../model.ts';
import { nameOf, t } from '../words.ts';
import { ChoicePicker } from './choice-picker.tsx';
import { KartFigures } from './kart-figures.tsx';
import { named } from './options.ts';
import { LockNote, Page } from './page.tsx';

type Part = 'driver' | 'kart';

function VoicePicker(model: ChoiceModel): VNode {
  const options = model.voices.map((name) => [name, name] as const);
  return (
    <ChoicePicker
      model={model}
      name="voice"
      options={[[undefined, t('menu:ownVoice')], ...options]}
    />
  );
}

/** The garage's choices as compact pickers, for a screen that has no room for the garage. */
export function RacerPickers(model: ChoiceModel): VNode {
  const { content, choice, profile } = model;
  const pick = (part: Part): VNode => {
    const open = content[`${part}s`].filter(
      ({ id }) => id === choice[part] || !lockOn(profile, part, id),
    );
    return <ChoicePicker model={model} name={part} options={named(part, open)} />;
  };
  return (
    <>
      {pick('driver')}
      <VoicePicker {...model} />
      {pick('kart')}
      <KartFigures spec={specOf(racerOf(content, choice.kart, choice.driver))} />
    </>
  );
}

function PartGrid({ part, content, choice, profile, actions }: MenuModel & { part: Part }): VNode {
  const all = content[`${part}s`].map((entry) => ({
    entry,
    isLocked: lockOn(profile, part, entry.id) !== undefined,
  }));
  return (
    <fieldset class="part-grid" data-guide={`${part}s`} data-testid={`${part}s`}>
      <legend>
        <small>{t(`menu:choice.${part}`)}</small>
      </legend>
      {all.map(({ entry, isLocked }) => (
        <button
          type="button"
          key={entry.id}
          class={`tile ${isLocked ? 'locked' : ''}`}
          style={{ '--paint': entry.colour }}
          data-sound="SLIDER"
          aria-pressed={entry.id === choice[part]}
          onClick={() => actions.choose({ [part]: entry.id })}
        >
          {isLocked ? <Icon name="lock" /> : <i />}
          <span>{nameOf(part, entry)}</span>
        </button>
      ))}
    </fieldset>
  );
}

export function Garage(model: MenuModel): VNode {
  const { content, choice, profile, actions } = model;
  const racer = racerOf(content, choice.kart, choice.driver);
  const lock = lockOn(profile, 'kart', choice.kart) ?? lockOn(profile, 'driver', choice.driver);
  const leave = (): void => actions.goTo('home');
  return (
    <Page name="garage" title={t('menu:page.garage')} onBack={leave}>
      <div class="panel">
        <PartGrid {...model} part="driver" />
        <PartGrid {...model} part="kart" />
        <div class="garage-foot">
          <VoicePicker {...model} />
          <PrimaryButton data-guide="done" disabled={lock !== undefined} onClick={leave}>
            {t('menu:done')}
          </PrimaryButton>
        </div>
      </div>
      <div class="panel racer-summary" data-testid="placard" aria-live="polite">
        <h2>
          {nameOf('driver', racer.driver)} · {nameOf('kart', racer.kart)}
        </h2>
        {lock && <LockNote lock={lock} content={content} />}
        <KartFigures spec={specOf(racer)} />
      </div>
    </Page>
  );
}
