import type { MemberProfile, RoomListener } from '../../src/game/net/index.ts';

const ignore = (): void => {};

/** Hears nothing. A benchmark replaces the parts that it needs. */
export const DEAF: RoomListener = {
  onLobby: ignore,
  onRace: ignore,
  onSnapshot: ignore,
  onRaceBytes: ignore,
  onEmote: ignore,
  onReconnecting: ignore,
  onClosed: ignore,
};

export const PROFILE: MemberProfile = { name: 'Player', kart: 'any', driver: 'any' };
