import { ItemSlot } from './item-slot.tsx';
import './hud.css';
import type { VNode } from 'preact';
import { finishSeconds, hasFound, lapSeconds, raceSeconds } from '../../race/index.ts';
import { formatTime, ordinalSuffix } from '../format.ts';
import type { RaceModel } from '../model.ts';
import { type ToMap, TrackMap } from '../track-map.tsx';
import { Banner, RescueFade } from './banner.tsx';
import { Speedometer } from './speedometer.tsx';

const LAP_TIMES_SHOWN = 3;

function Clock({ race, player }: RaceModel): VNode {
  const laps = lapSeconds(player).map((seconds, index) => ({ seconds, lap: index + 1 }));
  return (
    <div class="clock">
      <div class="plate">
        <small>Time</small>
        <b data-testid="time">{formatTime(finishSeconds(player) ?? raceSeconds(race))}</b>
      </div>
      {laps.slice(-LAP_TIMES_SHOWN).map(({ lap, seconds }) => (
        <div class="split" key={lap}>
          <small>Lap {lap}</small> {formatTime(seconds)}
        </div>
      ))}
    </div>
  );
}

function kartMarkers({ race, racers, player }: RaceModel, toMap: ToMap): VNode[] {
  return [...race.karts.filter((kart) => kart !== player), player].map((kart) => {
    const [x, y] = toMap(kart.position);
    const isPlayer = kart === player;
    return (
      <circle
        key={kart.index}
        class={isPlayer ? 'you' : 'rival'}
        cx={x}
        cy={y}
        r={isPlayer ? 4 : 2.4}
        fill={racers[kart.index].kart.colour}
      />
    );
  });
}

function LapPlate({ race, player }: RaceModel): VNode {
  const { laps } = race.rules;
  return (
    <div class="plate">
      <small>Lap</small>
      <b data-testid="lap">
        {Math.min(player.progress.lapsDone + 1, laps)}
        <span>/{laps}</span>
      </b>
    </div>
  );
}

function FindsPlate({ track, player }: RaceModel): VNode {
  const finds = track.zones.filter((zone) => zone.kind === 'find');
  return (
    <div class="plate">
      <small>Found</small>
      <b data-testid="finds">
        {finds.filter((zone) => hasFound(player, zone)).length}
        <span>/{finds.length}</span>
      </b>
    </div>
  );
}

function SectionName({ track, player }: RaceModel): VNode | null {
  const { route, station } = player.location;
  const ground = track.collision.patches[player.groundTriangle];
  const name =
    ground?.kind === 'area'
      ? track.areas[ground.owner].name
      : track.routes[route].stations[station].section;
  return name ? (
    <div class="section-name" key={name} data-testid="section">
      {name}
    </div>
  ) : null;
}

export function Hud(model: RaceModel): VNode {
  const { mode, track, player, actions } = model;
  const { place } = player.progress;
  return (
    <div class="hud">
      <RescueFade {...model} />
      <div class="corner top left">
        {mode === 'roam' ? <FindsPlate {...model} /> : <LapPlate {...model} />}
        <ItemSlot {...model} />
      </div>
      <div class="corner top right">
        <button
          type="button"
          class="pause-button"
          aria-label="Pause"
          tabIndex={-1}
          onClick={() => actions.pause()}
        />
        {mode !== 'roam' && <Clock {...model} />}
      </div>
      <div class="corner bottom left">
        <TrackMap track={track} markers={(toMap) => kartMarkers(model, toMap)} />
        {(mode === 'race' || mode === 'cup') && (
          <div class={`place place-${place}`} key={place} data-testid="place">
            {place}
            <sup>{ordinalSuffix(place)}</sup>
          </div>
        )}
      </div>
      <div class="corner bottom right">
        <Speedometer kart={player} />
      </div>
      <SectionName {...model} />
      <Banner {...model} />
    </div>
  );
}
