// A room's races, one after another: their settings, their series, and how the last one ended.
import {
  type ClassChoice,
  type Content,
  type Cup,
  countBots,
  findTrack,
  type MeshStore,
  planRace,
  racerOf,
  tracksFor,
  usualSetup,
} from '../../game/content/index.ts';
import type { FinishedRace, KeptRace, LobbyState, RoomSettings } from '../../game/net/index.ts';
import { meshHashesOf, type TrackDefinition } from '../../game/track/index.ts';
import { HostedRace } from './hosted-race.ts';
import type { RoomMember } from './member.ts';
import type { Members } from './members.ts';
import { entrantName, RaceOutcome } from './race-outcome.ts';
import { type Entrant, Series } from './series.ts';
import { changeSettings } from './settings.ts';
import type { TrackCache } from './track-cache.ts';

export interface RoomRacesOptions {
  readonly isPublic: boolean;
  /** The class that the room starts in, if not the usual one. */
  readonly wanted?: ClassChoice | undefined;
  readonly content: Content;
  readonly meshes?: MeshStore | undefined;
  readonly tracks: Pick<TrackCache, 'isReady' | 'get'>;
  /** Draws a random whole number from 0 up to, but not including, `limit`. */
  readonly drawBelow: (limit: number) => number;
  /** Gives null if the race could not be kept. Without this, no race is. */
  readonly keepRace?: ((race: FinishedRace) => Promise<KeptRace | null>) | undefined;
}

interface Room {
  readonly members: Members;
  nameOf(member: RoomMember): string;
  onChange(): void;
}

export class RoomRaces {
  settings: RoomSettings;
  current: HostedRace | undefined;
  /** How many races have started. */
  count = 0;
  readonly #options: RoomRacesOptions;
  readonly #room: Room;
  #series: Series | undefined;
  /** The race that is under way, or else the last one. */
  #latest: { readonly race: HostedRace; readonly entrants: readonly Entrant[] } | undefined;
  #outcome: RaceOutcome | undefined;
  #kept: LobbyState['kept'] = null;

  constructor(options: RoomRacesOptions, room: Room) {
    this.#options = options;
    this.#room = room;
    const { track: _track, seating: _seating, ...usual } = usualSetup(options.content);
    this.settings = { ...usual, ...options.wanted, isPublic: options.isPublic, isLocked: false };
  }

  get lastTrack(): string | null {
    return this.#latest?.race.start.plan.track.id ?? null;
  }

  get #offeredTracks(): string[] {
    return tracksFor(this.#options.content, this.settings.mode).map(({ id }) => id);
  }

  get #chosenCup(): Cup | undefined {
    const { series, cup } = this.settings;
    return this.#options.content.cups.find(({ id }) => series === 'cup' && id === cup);
  }

  /** A change of cup or mode needs a new series, since it may have other tracks or no bots. */
  get #isSeriesOutdated(): boolean {
    return this.#series?.cup !== this.#chosenCup || this.#series?.mode !== this.settings.mode;
  }

  /** A cup keeps its points until a race of another kind starts, so a slip of the host's costs nothing. */
  changeSettings(change: Partial<RoomSettings>): void {
    this.settings = changeSettings(this.settings, change, this.#options.content);
    for (const member of this.#room.members.all) member.vote = this.validVote(member.vote);
  }

  /** Gives null, which is for any track, unless the room's mode can use this one. */
  validVote(track: string | null): string | null {
    return this.#offeredTracks.find((id) => id === track) ?? null;
  }

  start(drivers: readonly RoomMember[]): HostedRace {
    const { content, tracks, drawBelow } = this.#options;
    const { members, nameOf } = this.#room;
    const seed = drawBelow(2 ** 31);
    if (!this.#series || this.#series.isOver || this.#isSeriesOutdated)
      this.#series = new Series(content, this.settings.mode, this.#chosenCup, seed);
    const series = this.#series;
    const setup = { ...this.settings, seating: 'online' } as const;
    const grid = series.lineUp(drivers, countBots(setup, drivers.length));
    const racers = grid.map(({ member, bot }) => {
      if (!member) return bot;
      const { kart, driver, voice } = member.profile;
      return { ...racerOf(content, kart, driver), name: nameOf(member), voice };
    });
    const track = findTrack(content, series.cup?.tracks[series.racesDone] ?? this.#drawTrack());
    const plan = planRace(content, setup, { track, racers, seed });
    const start = { number: ++this.count, plan, cup: series.cupForRace() };
    this.current = new HostedRace(
      start,
      tracks.get(plan.track),
      grid.map(({ member }) => member),
      members,
      this.#downloadBytesOf(track),
    );
    this.#latest = { race: this.current, entrants: series.entrants };
    return this.current;
  }

  /** Runs one tick of the race that is under way. Returns true if that was its last. */
  tick(): boolean {
    if (!this.current?.tick()) return false;
    const outcome = new RaceOutcome(this.current, this.#series as Series);
    [this.current, this.#outcome, this.#kept] = [undefined, outcome, null];
    void this.#options.keepRace?.(outcome.toKeep()).then((kept) => {
      if (outcome !== this.#outcome) return;
      this.#kept = kept ?? 'failed';
      this.#room.onChange();
    });
    return true;
  }

  /** Drops the race that is under way. A cup keeps its points, and will run that race again. */
  abandon(): void {
    this.current = undefined;
    if (this.#series?.racesDone === 0) this.#series = undefined;
  }

  describe(): Pick<LobbyState, 'phase' | 'settings' | 'cup' | 'entrants' | 'results' | 'kept'> {
    const { nameOf } = this.#room;
    const latest = this.#latest;
    return {
      phase: this.current ? 'racing' : 'lobby',
      settings: this.settings,
      cup: this.#series?.cupForLobby() ?? null,
      entrants: latest
        ? {
            race: latest.race.start.number,
            names: latest.entrants.map((entrant) => entrantName(entrant, nameOf)),
            standIns: latest.race.standIns,
          }
        : null,
      results: this.#outcome?.rows(nameOf) ?? [],
      kept: this.#kept,
    };
  }

  #downloadBytesOf(track: TrackDefinition): number {
    const { meshes } = this.#options;
    return meshHashesOf(track).reduce((sum, hash) => sum + (meshes?.read(hash)?.length ?? 0), 0);
  }

  #drawTrack(): string {
    const { drawBelow } = this.#options;
    const votes = this.#room.members.connected.flatMap(({ vote }) => this.validVote(vote) ?? []);
    const choices = votes.length > 0 ? votes : this.#offeredTracks;
    return choices[drawBelow(choices.length)];
  }
}
