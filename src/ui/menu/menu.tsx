import './menu.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Content, findCup, findTrack, racerOf, specOf } from '../../mods/index.ts';
import { MAX_KARTS } from '../../race/index.ts';
import { Button, Dialog, Panel, PrimaryButton } from '../dialog.tsx';
import { KeyHelp } from '../key-help.tsx';
import type { RaceChoice, RaceModel } from '../model.ts';
import { SettingsPickers } from '../settings.tsx';
import { TrackMap } from '../track-map.tsx';
import { KartFigures } from './kart-figures.tsx';
import { counted, named, ON_OR_OFF, SKILL_OPTIONS } from './options.ts';
import { Picker, type PickerProps } from './picker.tsx';

export interface MenuModel extends Pick<RaceModel, 'track' | 'settings' | 'captions' | 'actions'> {
  readonly content: Content;
  readonly choice: RaceChoice;
  /** The names of the sound categories. */
  readonly voices: readonly string[];
  /** What became of the ghost that a link named. */
  readonly ghostNews: string | undefined;
}

const MODE_OPTIONS = [
  ['race', 'Single race'],
  ['cup', 'Cup'],
  ['trial', 'Time trial'],
  ['roam', 'Free roam'],
] as const;

function TrackCard({ content, choice, track }: MenuModel): VNode {
  const cup = choice.mode === 'cup' ? findCup(content, choice.cup) : undefined;
  return (
    <div class="panel track-card">
      <TrackMap track={track} />
      <div>
        <h2>{cup?.name ?? track.name}</h2>
        <small>
          {cup ? `${cup.tracks.length} races` : `${(track.lengthMetres / 1000).toFixed(1)} km`}
        </small>
        <p>
          {cup?.tracks.map((id) => findTrack(content, id).name).join(', ') ??
            findTrack(content, track.id).description}
        </p>
      </div>
    </div>
  );
}

type PickChoice = <Key extends keyof RaceChoice>(
  label: string,
  key: Key,
  options: PickerProps<RaceChoice[Key]>['options'],
) => VNode;

function choicePicker({ choice, actions }: MenuModel): PickChoice {
  return (label, key, options) => (
    <Picker
      label={label}
      value={choice[key]}
      options={options}
      onPick={(value) => actions.choose({ [key]: value })}
    />
  );
}

export function RacerPickers(model: MenuModel): VNode {
  const { content, choice } = model;
  const pick = choicePicker(model);
  return (
    <>
      {pick('Driver', 'driver', named(content.drivers))}
      {pick('Voice', 'voice', [
        [undefined, 'Their own'],
        ...model.voices.map((name) => [name, name] as const),
      ])}
      {pick('Kart', 'kart', named(content.karts))}
      <KartFigures spec={specOf(racerOf(content, choice.kart, choice.driver))} />
    </>
  );
}

export function Menu(model: MenuModel): VNode {
  const { content, choice, actions } = model;
  const [showsSettings, setShowsSettings] = useState(false);
  const { mode } = choice;
  const hasRivals = mode === 'race' || mode === 'cup';
  const pick = choicePicker(model);
  if (showsSettings) {
    return (
      <Dialog name="options" title="Settings">
        <SettingsPickers {...model} />
        <PrimaryButton onClick={() => setShowsSettings(false)}>Done</PrimaryButton>
      </Dialog>
    );
  }
  return (
    <div class="menu" data-testid="menu">
      <Panel name="set-up" label="Set up a race">
        <h1 class="logo">
          Whirl<span>kart</span>
        </h1>
        {pick('Mode', 'mode', MODE_OPTIONS)}
        {mode === 'cup'
          ? pick('Cup', 'cup', named(content.cups))
          : pick('Track', 'track', named(content.tracks))}
        <RacerPickers {...model} />
        {hasRivals && pick('Rivals', 'bots', counted(0, MAX_KARTS - 1))}
        {hasRivals && pick('Skill', 'skill', SKILL_OPTIONS)}
        {mode !== 'roam' &&
          pick('Laps', 'laps', [
            [undefined, mode === 'cup' ? 'Usual' : `Usual (${model.track.laps})`],
            ...counted(1, Math.max(9, choice.laps ?? 0)),
          ])}
        {mode !== 'trial' && pick('Items', 'items', ON_OR_OFF)}
        <div class="buttons">
          <PrimaryButton onClick={() => actions.start()}>
            {mode === 'roam' ? 'Explore!' : 'Race!'}
          </PrimaryButton>
          <Button onClick={() => actions.goOnline()}>Online</Button>
          <Button sound="OPTIONS" onClick={() => setShowsSettings(true)}>
            Settings
          </Button>
        </div>
      </Panel>
      <aside>
        {model.ghostNews && (
          <p class="panel ghost-news" role="status" data-testid="ghost-news">
            {model.ghostNews}
          </p>
        )}
        <TrackCard {...model} />
        <div class="panel">
          <KeyHelp />
        </div>
      </aside>
    </div>
  );
}
