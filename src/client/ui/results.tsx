import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { finishSeconds, type Kart, lapSeconds } from '../../game/race/index.ts';
import { Button, Dialog, PrimaryButton } from './dialog.tsx';
import { formatRound, formatTime, ordinal } from './format.ts';
import { useMashGuard } from './mash-guard.ts';
import type { CupModel, RaceModel } from './model.ts';
import { newsOf } from './online/lobby.tsx';
import type { RoomModel } from './online/model.ts';
import { TrialResults } from './records/trial-results.tsx';
import { Rewards } from './rewards.tsx';
import { nameOf, phrase, racerName, t } from './words.ts';

function Table({
  headings,
  children,
}: {
  headings: readonly string[];
  children: ComponentChildren;
}): VNode {
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

function KartRow(props: {
  model: RaceModel;
  kart: Kart;
  rank: number;
  children: ComponentChildren;
}): VNode {
  const { model, kart } = props;
  const ride = model.racers[kart.index].kart;
  return (
    <tr
      class={
        model.seats.some(({ player }) => player.index === kart.index) && !model.isSpectator
          ? 'player'
          : ''
      }
    >
      <td>{props.rank}</td>
      <th scope="row">
        <i class="swatch" style={{ background: ride.colour }} />
        <bdi>{racerName(kart)}</bdi> <small>{nameOf('kart', ride)}</small>
      </th>
      {props.children}
    </tr>
  );
}

function timeOf(kart: Kart, isRaceOver: boolean): string {
  const seconds = finishSeconds(kart);
  if (seconds !== undefined) return formatTime(seconds);
  return isRaceOver ? t('race:results.outOfTime') : t('race:results.racing');
}

function RaceTable(model: RaceModel): VNode {
  const karts = model.race.karts.toSorted(
    (first, second) => first.progress.place - second.progress.place,
  );
  return (
    <Table headings={['#', t('race:results.driver'), t('race:time'), t('race:results.bestLap')]}>
      {karts.map((kart) => (
        <KartRow key={kart.index} model={model} kart={kart} rank={kart.progress.place}>
          <td>{timeOf(kart, model.isRaceOver)}</td>
          <td>{kart.progress.lapsDone > 0 && formatTime(Math.min(...lapSeconds(kart)))}</td>
        </KartRow>
      ))}
    </Table>
  );
}

function CupTable({ model, cup }: { model: RaceModel; cup: CupModel }): VNode {
  return (
    <Table
      headings={[
        '#',
        t('race:results.driver'),
        t('race:time'),
        t('race:results.thisRace'),
        t('race:results.points'),
      ]}
    >
      {cup.standings.map(({ entrant, points, gained }, index) => (
        <KartRow key={entrant} model={model} kart={model.race.karts[entrant]} rank={index + 1}>
          <td>{timeOf(model.race.karts[entrant], model.isRaceOver)}</td>
          <td>+{gained}</td>
          <td>
            <b>{points}</b>
          </td>
        </KartRow>
      ))}
    </Table>
  );
}

function LapTable({ player }: RaceModel): VNode {
  const laps = lapSeconds(player);
  const best = Math.min(...laps);
  return (
    <Table headings={[t('race:lap'), t('race:time'), t('race:results.offBest')]}>
      {laps.map((seconds, index) => (
        <tr key={index} class={seconds === best ? 'player' : ''}>
          <td>{index + 1}</td>
          <td>{formatTime(seconds)}</td>
          <td>{seconds === best ? t('race:results.best') : `+${(seconds - best).toFixed(2)}`}</td>
        </tr>
      ))}
    </Table>
  );
}

function titleOf({ mode, cup, player, isSpectator }: RaceModel): string {
  if (isSpectator || mode === 'split') return t('race:results.title');
  if (mode === 'trial') return t('race:results.yourTime', { time: timeOf(player, true) });
  if (cup && cup.round === cup.rounds) {
    const rank = cup.standings.findIndex(({ entrant }) => entrant === player.index) + 1;
    return t(rank === 1 ? 'race:results.wonCup' : 'race:results.inCup', {
      cup: phrase(cup.name),
      place: ordinal(rank),
    });
  }
  return player.progress.place === 1
    ? t('race:results.won')
    : t('race:results.finished', { place: ordinal(player.progress.place) });
}

function SoloButtons({ cup, actions }: RaceModel): VNode {
  return (
    <div class="buttons">
      {cup && cup.round < cup.rounds ? (
        <PrimaryButton onClick={() => actions.nextRace()}>{t('race:results.next')}</PrimaryButton>
      ) : (
        <PrimaryButton onClick={() => actions.start()}>{t('race:results.again')}</PrimaryButton>
      )}
      <Button sound="PREVIOUS" onClick={() => actions.quit()}>
        {t('menu:pause.quit')}
      </Button>
    </div>
  );
}

function RoomButtons({ room, cup, isRaceOver, actions }: RaceModel & { room: RoomModel }): VNode {
  const goOn = (): void => {
    room.send({ type: 'rematch' });
    actions.quit();
  };
  return (
    <>
      <p role="status">{newsOf(room)}</p>
      <div class="buttons">
        {isRaceOver && (
          <PrimaryButton onClick={goOn}>
            {cup && cup.round < cup.rounds ? t('race:results.next') : t('race:results.rematch')}
          </PrimaryButton>
        )}
        <Button sound="PREVIOUS" onClick={() => actions.quit()}>
          {t('online:lobby')}
        </Button>
      </div>
    </>
  );
}

export function Results(model: RaceModel): VNode {
  const { mode, cup, room, trial, actions } = model;
  useMashGuard();
  useLayoutEffect(() => actions.playSound('ENDGAMESCORE'), [actions]);
  return (
    <Dialog name="results" title={titleOf(model)}>
      {cup && <small>{formatRound(cup)}</small>}
      {cup ? (
        <CupTable model={model} cup={cup} />
      ) : trial ? (
        <TrialResults trial={trial}>
          <LapTable {...model} />
        </TrialResults>
      ) : mode === 'trial' ? (
        <LapTable {...model} />
      ) : (
        <RaceTable {...model} />
      )}
      <Rewards {...model} />
      {room ? <RoomButtons {...model} room={room} /> : <SoloButtons {...model} />}
    </Dialog>
  );
}
