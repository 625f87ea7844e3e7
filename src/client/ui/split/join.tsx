import './split.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { SplitPlayer } from '../../profile/index.ts';
import { lockOn } from '../../profile/index.ts';
import { Button, PrimaryButton } from '../dialog.tsx';
import { KeyHelp } from '../key-help.tsx';
import { PartPickers } from '../menu/card-pickers.tsx';
import { Page } from '../menu/page.tsx';
import { Picker } from '../menu/picker.tsx';
import { SetUp } from '../menu/set-up.tsx';
import type { MenuModel } from '../model.ts';
import { Scroll } from '../panel.tsx';
import { AssistPicker } from '../settings/setting.tsx';
import { t } from '../words.ts';
import { MOST_SPLIT_PLAYERS, presentDevices, splitDevices } from './devices.ts';

const LEAST_PLAYERS = 2;

function unlockedIds(part: 'kart' | 'driver', { content, profile }: MenuModel): string[] {
  return content[`${part}s`].map(({ id }) => id).filter((id) => !lockOn(profile, part, id));
}

/**
 * Adds a player with a free device and, if possible, a kart and a driver that nobody has taken.
 * Without a free device, it adds nobody.
 */
function withNewcomer(players: readonly SplitPlayer[], model: MenuModel): readonly SplitPlayer[] {
  const isFree = (key: keyof SplitPlayer, value: unknown): boolean =>
    players.every((player) => player[key] !== value);
  const [kart, driver] = (['kart', 'driver'] as const).map(
    (part) =>
      [model.choice[part], ...unlockedIds(part, model)].find((id) => isFree(part, id)) ??
      model.choice[part],
  );
  const device = presentDevices(model.controls).find((index) => isFree('device', index));
  return device === undefined ? players : [...players, { device, kart, driver }];
}

function deviceName(index: number, { controls }: MenuModel): string {
  const slot = index - controls.halves.length;
  if (slot < 0) return t(index === 0 ? 'split:leftKeys' : 'split:rightKeys');
  return t(controls.pads[slot].state ? 'split:pad' : 'split:unplugged', { number: slot + 1 });
}

function PlayerCard({ seat, ...model }: MenuModel & { seat: number }): VNode {
  const { choice, controls, actions } = model;
  const player = choice.splitPlayers[seat];
  const change = (changed: Partial<SplitPlayer>): void => {
    // Whoever had that device gets this player's.
    const splitPlayers = choice.splitPlayers.map((each) =>
      each === player
        ? { ...each, ...changed }
        : { ...each, device: each.device === changed.device ? player.device : each.device },
    );
    actions.choose({ splitPlayers });
  };
  const devices = [...new Set([...presentDevices(controls), player.device])].sort();
  return (
    <div class="panel" data-testid={`player-${seat + 1}`}>
      <h2>{t('split:player', { number: seat + 1 })}</h2>
      <Picker
        name="device"
        label={t('split:device')}
        value={player.device}
        options={devices.map((index) => [index, deviceName(index, model)] as const)}
        onPick={(device) => change({ device })}
      />
      <AssistPicker
        isOn={player.assist ?? model.settings.assist}
        onPick={(assist) => change({ assist })}
      />
      <div class="picked">
        <PartPickers model={model} chosen={player} onPick={change} />
      </div>
      <KeyHelp device={splitDevices(controls)[player.device]} />
    </div>
  );
}

/** The split-screen page, where players pick their devices and karts, and then set up the race. */
export function Join(model: MenuModel): VNode {
  const { choice, controls, actions } = model;
  const { splitPlayers } = choice;
  const [isSeated, setIsSeated] = useState(false);
  const more = withNewcomer(splitPlayers, model);
  useLayoutEffect(() => {
    if (splitPlayers.length < LEAST_PLAYERS)
      actions.choose({ splitPlayers: withNewcomer(more, model) });
  }, [splitPlayers.length]);
  if (isSeated) return <SetUp {...model} onBack={() => setIsSeated(false)} />;
  const isReady = splitPlayers.every(({ device }) => presentDevices(controls).includes(device));
  const hasRoom = splitPlayers.length < MOST_SPLIT_PLAYERS;
  const hint = !isReady
    ? t('split:plugIn')
    : hasRoom && more === splitPlayers
      ? t('split:morePads')
      : '';
  return (
    <Page name="join" title={t('menu:page.split')} onBack={() => actions.goTo('home')}>
      <Scroll>
        <div class="players">
          {splitPlayers.map((_, seat) => (
            <PlayerCard key={seat} {...model} seat={seat} />
          ))}
        </div>
      </Scroll>
      <div class="buttons">
        <p role="status">{hint && <span>{hint}</span>}</p>
        {splitPlayers.length > LEAST_PLAYERS && (
          <Button onClick={() => actions.choose({ splitPlayers: splitPlayers.slice(0, -1) })}>
            {t('split:fewer')}
          </Button>
        )}
        {hasRoom && more !== splitPlayers && (
          <Button onClick={() => actions.choose({ splitPlayers: more })}>{t('split:more')}</Button>
        )}
        <PrimaryButton disabled={!isReady} onClick={() => setIsSeated(true)}>
          {t('split:next')}
        </PrimaryButton>
      </div>
    </Page>
  );
}
