import { cupStandingsOf, type RaceFrame } from '../../game/play/index.ts';
import type { PlayerInput } from '../input/index.ts';
import type { RaceModel } from '../ui/index.ts';
import type { Session } from './session.ts';

type FromSession =
  | 'cup'
  | 'race'
  | 'frame'
  | 'confirmed'
  | 'isRaceOver'
  | 'isSpectator'
  | 'racers'
  | 'player'
  | 'recentEvents'
  | 'device'
  | 'seats'
  | 'scene'
  | 'isOver';

/** What the screens are told of a session. */
export function modelOf(
  session: Session,
  frame: RaceFrame,
  pilots: readonly PlayerInput[],
): Pick<RaceModel, FromSession> {
  const { activeRace, live, scenes } = session;
  const seats = session.seats.map(({ kart, recentEvents }, seat) => ({
    player: kart,
    recentEvents,
    device: pilots[seat].device,
  }));
  const { cup, plan } = activeRace;
  const round = (cup?.earlierPlaces.length ?? 0) + 1;
  return {
    cup: cup
      ? { name: cup.name, round, rounds: cup.races, standings: cupStandingsOf(activeRace) }
      : undefined,
    race: live.race,
    frame,
    confirmed: live.confirmed,
    isRaceOver: live.isOver,
    isSpectator: activeRace.kart === undefined,
    racers: plan.racers,
    ...seats[0],
    seats,
    scene: scenes.scene,
    isOver: scenes.isOver,
  };
}
