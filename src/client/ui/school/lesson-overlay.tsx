import './lesson-overlay.css';
import type { VNode } from 'preact';
import type { Device } from '../../input/index.ts';
import { Button, Dialog, PrimaryButton } from '../dialog.tsx';
import { Binding } from '../key-help.tsx';
import { useIgnoreLeftoverPresses } from '../leftover-presses.ts';
import type { RaceModel } from '../model.ts';
import { t } from '../words.ts';
import type { PromptModel, SchoolModel } from './model.ts';
import { HowTo } from './move-list.tsx';

function hintFor({ phase, inputs, missing, wasBroken }: PromptModel): string {
  if (phase !== 'prompting') return t('school:holding');
  if (missing.length < inputs.length) return t('school:half');
  return wasBroken ? t('school:broken') : '';
}

function verbFor({ isRelease, holdSeconds, proof }: PromptModel): string {
  if (isRelease) return t('school:letGo');
  if (proof?.move === 'slipstream') return t('school:steer');
  return t(holdSeconds || proof?.move === 'shield' ? 'school:hold' : 'school:press');
}

/** A move's lessons each have a line of advice, which may differ for a thumb. */
function tipFor({ id }: PromptModel, device: Device): string {
  const defaultValue = t(`school:tip.${id}`, { defaultValue: '' });
  return device.kind === 'touch' ? t(`school:touchTip.${id}`, { defaultValue }) : defaultValue;
}

function Prompt({ prompt, controls, player }: RaceModel & { prompt: PromptModel }): VNode {
  const { id, inputs, keeps, holdSeconds, isRelease, isUnaided, proof, phase } = prompt;
  const { device, acceleratesItself } = controls.solo;
  const isAutomatic = acceleratesItself && inputs[0] === 'accelerate';
  const isTow = proof?.move === 'slipstream';
  const tip = tipFor(prompt, device);
  const missing =
    phase === 'idle' ? inputs.filter((input) => !controls.solo.isHeld(input)) : prompt.missing;
  // The touch controls that are wanted light up by these classes.
  const wants = isRelease ? '' : missing.map((input) => `wants-${input}`).join(' ');
  const share = isTow ? player.slipstream.share : prompt.share;
  return (
    <div
      class={`prompt ${phase} ${isUnaided ? 'unaided' : ''} ${wants}`}
      data-testid="lesson"
      data-lesson={id}
      data-phase={phase}
    >
      <h2>{t(`school:lesson.${id}`)}</h2>
      <p class={`wanted ${isTow ? 'either' : ''}`}>
        {/* One thumb holds both buttons, and lets go of both as it lifts. */}
        {keeps && device.kind !== 'touch' && (
          <>
            {t('school:keep')} <Binding device={device} action={keeps} />
          </>
        )}
        {isAutomatic ? t('school:byItself') : verbFor(prompt)}
        {inputs.slice(isAutomatic ? 1 : 0).map((input) => (
          <span key={input} class={missing.includes(input) ? '' : 'held'}>
            <Binding device={device} action={input} />
          </span>
        ))}
      </p>
      {(isTow || (holdSeconds && !tip)) && (
        <i aria-hidden="true" style={{ '--share': share.toFixed(2) }} />
      )}
      {(tip || (holdSeconds && !isAutomatic)) && <p class="hint">{tip || hintFor(prompt)}</p>}
    </div>
  );
}

export function LessonsDoneDialog({ actions, school, device }: RaceModel): VNode {
  const move = school?.move;
  useIgnoreLeftoverPresses();
  const buttons = (
    <>
      <PrimaryButton onClick={() => actions.quit()}>{t('school:done.onward')}</PrimaryButton>
      <Button onClick={() => actions.restart?.()}>{t('school:done.again')}</Button>
    </>
  );
  return (
    <Dialog
      name="graduation"
      title={t(move ? 'school:done.move' : 'school:done.title')}
      buttons={buttons}
    >
      {move ? <HowTo move={move} device={device} /> : <p>{t('school:done.text')}</p>}
    </Dialog>
  );
}

export function LessonOverlay({ school, ...model }: RaceModel & { school: SchoolModel }): VNode {
  const { move, number, lessons, prompt, passed, isMissed } = school;
  return (
    <div class="lesson-overlay">
      <div class="lesson-count">
        {move ? t(`school:move.${move}.name`) : t('school:count', { number, lessons })}
        <button
          type="button"
          tabIndex={-1}
          data-testid="skip-lessons"
          onClick={() => model.actions.quit()}
        >
          {t('school:skip')}
        </button>
      </div>
      <div role="status">
        {prompt && <Prompt key={prompt.id} {...model} prompt={prompt} />}
        {passed && <p class="praise">✓ {t(`school:passed.${passed}`)}</p>}
        {isMissed && (
          <p class="praise missed" data-testid="missed">
            {t(`school:move.${move}.missed`)}
          </p>
        )}
      </div>
    </div>
  );
}
