import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { modeOf } from '../../game/modes/index.ts';
import type { Race } from '../../game/race/index.ts';
import { finishSeconds, type Kart, lapSeconds, standingsOf } from '../../game/race/index.ts';
import { ClassNote } from './class-note.tsx';
import { Button, Dialog, PrimaryButton } from './dialog.tsx';
import { formatRound, formatTime, ordinal } from './format.ts';
import { isStage } from './laps.ts';
import { useIgnoreLeftoverPresses } from './leftover-presses.ts';
import type { CupModel, RaceModel } from './model.ts';
import { KeptRace } from './online/last-results.tsx';
import { roomStatusOf } from './online/lobby.tsx';
import type { RoomModel } from './online/model.ts';
import { TrialResults } from './records/trial-results.tsx';
import { Rewards } from './rewards.tsx';
import { LessonOffer } from './school/offer.tsx';
import { NameCell, Table } from './table.tsx';
import { nameOf, phrase, racerName, t, withDecimalMark } from './words.ts';

function KartRow(props: {
  model: RaceModel;
  kart: Kart;
  rank: number;
  name: string;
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
      <NameCell name={racerName(props)} colour={ride.colour} detail={nameOf('kart', ride)} />
      {props.children}
    </tr>
  );
}

function timeOf(seconds: number | undefined, isRaceOver: boolean): string {
  if (seconds !== undefined) return formatTime(seconds);
  return isRaceOver ? t('race:results.outOfTime') : t('race:results.racing');
}

/** The table's last column is the score or, in a mode without scores, the best lap. A stage has no laps. */
function RaceTable(model: RaceModel): VNode {
  const { race, track } = model;
  const { scoreLabel } = modeOf(race);
  const lastHeading = scoreLabel ? phrase(scoreLabel) : t('race:results.bestLap');
  const hasLast = scoreLabel !== undefined || !isStage(track);
  const headings = ['#', t('race:results.driver'), t('race:time')];
  return (
    <Table headings={hasLast ? [...headings, lastHeading] : headings}>
      {standingsOf(race, track).map(({ kart, place, seconds, score, splitSeconds }) => (
        <KartRow
          key={kart}
          model={model}
          kart={race.karts[kart]}
          rank={place}
          name={model.racers[kart].name}
        >
          <td>{timeOf(seconds, model.isRaceOver)}</td>
          {hasLast && (
            <td>
              {scoreLabel
                ? score
                : splitSeconds.length > 0 && formatTime(Math.min(...splitSeconds))}
            </td>
          )}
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
      {cup.standings.map(({ entrant, points, gained }, index) => {
        const [kart, name] = [model.race.karts.at(entrant), cup.names[entrant]];
        // Every place earns a point, so an entrant who has gained none did not drive.
        const cells = (
          <>
            <td>{kart && gained > 0 ? timeOf(finishSeconds(kart), model.isRaceOver) : '–'}</td>
            <td>{gained > 0 ? `+${gained}` : '–'}</td>
            <td>
              <b>{points}</b>
            </td>
          </>
        );
        return kart ? (
          <KartRow key={entrant} model={model} kart={kart} rank={index + 1} name={name}>
            {cells}
          </KartRow>
        ) : (
          <tr key={entrant}>
            <td>{index + 1}</td>
            <NameCell name={racerName({ name })} />
            {cells}
          </tr>
        );
      })}
    </Table>
  );
}

function LapTable({ player, track }: RaceModel): VNode | null {
  if (isStage(track)) return null;
  const laps = lapSeconds(player);
  const best = Math.min(...laps);
  return (
    <Table headings={[t('race:lap'), t('race:time'), t('race:results.offBest')]}>
      {laps.map((seconds, index) => (
        <tr key={index} class={seconds === best ? 'player' : ''}>
          <td>{index + 1}</td>
          <td>{formatTime(seconds)}</td>
          <td>
            {seconds === best
              ? t('race:results.best')
              : `+${withDecimalMark((seconds - best).toFixed(2))}`}
          </td>
        </tr>
      ))}
    </Table>
  );
}

const isAgainstClock = (race: Race): boolean =>
  race.karts.length === 1 && modeOf(race).hasRecords === true;

function titleOf({ race, cup, player, seats, isSpectator }: RaceModel): string {
  if (isSpectator || seats.length > 1) return t('race:results.title');
  if (isAgainstClock(race))
    return t('race:results.yourTime', { time: timeOf(finishSeconds(player), true) });
  if (race.karts.length === 1 && !modeOf(race).hasRivals) return t('race:results.title');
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
    <>
      {cup && cup.round < cup.rounds ? (
        <PrimaryButton onClick={() => actions.nextRace?.()}>{t('race:results.next')}</PrimaryButton>
      ) : (
        <PrimaryButton onClick={() => actions.start?.()}>{t('race:results.again')}</PrimaryButton>
      )}
      <Button sound="PREVIOUS" onClick={() => actions.quit()}>
        {t('menu:pause.quit')}
      </Button>
    </>
  );
}

function RoomButtons({ room, cup, isRaceOver, actions }: RaceModel & { room: RoomModel }): VNode {
  const goOn = (): void => {
    room.send({ type: 'rematch' });
    actions.quit();
  };
  return (
    <>
      <p role="status">{roomStatusOf(room)}</p>
      {isRaceOver && (
        <PrimaryButton onClick={goOn}>
          {cup && cup.round < cup.rounds ? t('race:results.next') : t('race:results.rematch')}
        </PrimaryButton>
      )}
      <Button sound="PREVIOUS" onClick={() => actions.quit()}>
        {t('online:lobby')}
      </Button>
    </>
  );
}

export function Results(model: RaceModel): VNode {
  const { race, cup, room, trial, actions } = model;
  useIgnoreLeftoverPresses();
  useLayoutEffect(() => actions.playSound('ENDGAMESCORE'), [actions]);
  return (
    <Dialog
      name="results"
      title={titleOf(model)}
      buttons={room ? <RoomButtons {...model} room={room} /> : <SoloButtons {...model} />}
    >
      {cup && <small>{formatRound(cup)}</small>}
      <ClassNote {...model.classChoice} />
      <Rewards {...model} />
      <LessonOffer {...model} />
      {cup ? (
        <CupTable model={model} cup={cup} />
      ) : trial ? (
        <TrialResults trial={trial} actions={actions}>
          <LapTable {...model} />
        </TrialResults>
      ) : isAgainstClock(race) ? (
        <LapTable {...model} />
      ) : (
        <RaceTable {...model} />
      )}
      {room?.lobby.phase === 'lobby' && <KeptRace kept={room.lobby.kept} roomLink={room.link} />}
    </Dialog>
  );
}
