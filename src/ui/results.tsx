import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { finishSeconds, type Kart, lapSeconds } from '../race/index.ts';
import { Button, Dialog, PrimaryButton } from './dialog.tsx';
import { formatTime, ordinal } from './format.ts';
import { useMashGuard } from './mash-guard.ts';
import type { CupModel, RaceModel } from './model.ts';
import { newsOf } from './online/lobby.tsx';
import type { RoomModel } from './online/model.ts';
import { TrialResults } from './records/trial-results.tsx';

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
  const { colour, name } = model.racers[kart.index].kart;
  return (
    <tr class={kart === model.player && !model.isSpectator ? 'player' : ''}>
      <td>{props.rank}</td>
      <th scope="row">
        <i class="swatch" style={{ background: colour }} />
        <bdi>{kart.name}</bdi> <small>{name}</small>
      </th>
      {props.children}
    </tr>
  );
}

function timeOf(kart: Kart, isRaceOver: boolean): string {
  const seconds = finishSeconds(kart);
  if (seconds !== undefined) return formatTime(seconds);
  return isRaceOver ? 'out of time' : 'racing…';
}

function RaceTable(model: RaceModel): VNode {
  const karts = model.race.karts.toSorted(
    (first, second) => first.progress.place - second.progress.place,
  );
  return (
    <Table headings={['#', 'Driver', 'Time', 'Best lap']}>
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
    <Table headings={['#', 'Driver', 'Time', 'This race', 'Points']}>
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
    <Table headings={['Lap', 'Time', 'Off the best']}>
      {laps.map((seconds, index) => (
        <tr key={index} class={seconds === best ? 'player' : ''}>
          <td>{index + 1}</td>
          <td>{formatTime(seconds)}</td>
          <td>{seconds === best ? 'best' : `+${(seconds - best).toFixed(2)}`}</td>
        </tr>
      ))}
    </Table>
  );
}

function titleOf({ mode, cup, player, isSpectator }: RaceModel): string {
  if (isSpectator) return 'Results';
  if (mode === 'trial') return `Your time: ${timeOf(player, true)}`;
  if (cup && cup.round === cup.rounds) {
    const rank = cup.standings.findIndex(({ entrant }) => entrant === player.index) + 1;
    return rank === 1 ? `You won the ${cup.name}!` : `${ordinal(rank)} in the ${cup.name}`;
  }
  return player.progress.place === 1
    ? 'You won!'
    : `You finished ${ordinal(player.progress.place)}`;
}

function SoloButtons({ cup, actions }: RaceModel): VNode {
  return (
    <div class="buttons">
      {cup && cup.round < cup.rounds ? (
        <PrimaryButton onClick={() => actions.nextRace()}>Next race</PrimaryButton>
      ) : (
        <PrimaryButton onClick={() => actions.start()}>Race again</PrimaryButton>
      )}
      <Button sound="PREVIOUS" onClick={() => actions.quit()}>
        Menu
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
            {cup && cup.round < cup.rounds ? 'Next race' : 'Rematch'}
          </PrimaryButton>
        )}
        <Button sound="PREVIOUS" onClick={() => actions.quit()}>
          Lobby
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
      {cup && (
        <small>
          {cup.name}, race {cup.round} of {cup.rounds}
        </small>
      )}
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
      {room ? <RoomButtons {...model} room={room} /> : <SoloButtons {...model} />}
    </Dialog>
  );
}
