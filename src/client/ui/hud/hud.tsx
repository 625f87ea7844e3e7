import './hud.css';
import './gauges.css';
import './rivals.css';
import type { VNode } from 'preact';
import { clamp } from '../../../base/math/index.ts';
import { finishSeconds, hasFound, lapSeconds, raceSeconds } from '../../../game/race/index.ts';
import { formatTime, ordinalSuffix } from '../format.ts';
import type { RaceModel } from '../model.ts';
import { type ToMap, TrackMap } from '../track-map.tsx';
import { phrase, t } from '../words.ts';
import { Banner, RescueFade } from './banner.tsx';
import { DriftCharge } from './drift-charge.tsx';
import { ItemSlot } from './item-slot.tsx';
import { Neighbours, RivalMarkers } from './rival-markers.tsx';
import { Speedometer } from './speedometer.tsx';

const LAP_TIMES_SHOWN = 3;
const MOST_LAP_BARS = 9;

function Clock({ race, player }: RaceModel): VNode {
  const laps = lapSeconds(player).map((seconds, index) => ({ seconds, lap: index + 1 }));
  return (
    <div class="clock">
      <div class="plate">
        <small>{t('race:time')}</small>
        <b data-testid="time">{formatTime(finishSeconds(player) ?? raceSeconds(race))}</b>
      </div>
      {laps.slice(-LAP_TIMES_SHOWN).map(({ lap, seconds }) => (
        <div class="split" key={lap}>
          <small>{t('race:lapNumber', { lap })}</small> {formatTime(seconds)}
        </div>
      ))}
    </div>
  );
}

/** Rivals are dots, and the player is an arrow. */
function kartMarkers({ race, racers, player }: RaceModel, toMap: ToMap): VNode[] {
  const degrees = (Math.atan2(player.forward.z, player.forward.x) * 180) / Math.PI;
  return [...race.karts.filter((kart) => kart !== player), player].map((kart) => {
    const [x, y] = toMap(kart.position).map((value) => value.toFixed(1));
    const fill = racers[kart.index].kart.colour;
    return kart === player ? (
      <polygon
        key={kart.index}
        class="you"
        points="7,0 -5,5 -2.5,0 -5,-5"
        transform={`translate(${x} ${y}) rotate(${Math.round(degrees)})`}
        fill={fill}
      />
    ) : (
      <circle key={kart.index} class="rival" cx={x} cy={y} r={2.6} fill={fill} />
    );
  });
}

function LapPlate({ race, track, player }: RaceModel): VNode {
  const { laps } = race.rules;
  const lapsDriven = player.progress.metres / track.routes[0].lengthMetres;
  const bars = Math.min(laps, MOST_LAP_BARS);
  const done = (bar: number): string =>
    `${Math.round(clamp((lapsDriven / laps) * bars - bar, 0, 1) * 100)}%`;
  return (
    <div class="plate">
      <small>{t('race:lap')}</small>
      <b data-testid="lap">
        {Math.min(player.progress.lapsDone + 1, laps)}
        <span>/{laps}</span>
      </b>
      <div class="laps">
        {Array.from({ length: bars }, (_, bar) => (
          <i key={bar} style={{ '--done': done(bar) }} />
        ))}
      </div>
    </div>
  );
}

function FindsPlate({ track, player }: RaceModel): VNode | null {
  const finds = track.zones.filter((zone) => zone.kind === 'find');
  if (finds.length === 0) return null;
  return (
    <div class="plate">
      <small>{t('race:found')}</small>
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
      {phrase(name)}
    </div>
  ) : null;
}

export function Hud(model: RaceModel): VNode {
  const { mode, track, player, settings, device, actions } = model;
  const hasThumbs = device.kind === 'touch';
  const { place, finished } = player.progress;
  const isRacing = raceSeconds(model.race) > 0 && !finished;
  return (
    <div class={`hud ${hasThumbs ? 'thumbs' : ''} ${settings.reducedMotion ? 'still' : ''}`}>
      {isRacing && <RivalMarkers {...model} />}
      <DriftCharge kart={player} />
      <RescueFade {...model} />
      <div class="corner top left">
        <ItemSlot {...model} />
        {mode === 'roam' ? <FindsPlate {...model} /> : <LapPlate {...model} />}
      </div>
      <div class="corner top right">
        <button
          type="button"
          class="pause-button"
          aria-label={t('race:pause')}
          tabIndex={-1}
          onClick={() => actions.pause()}
        />
        {mode !== 'roam' && <Clock {...model} />}
      </div>
      <div class="corner bottom left">
        <TrackMap track={track} markers={(toMap) => kartMarkers(model, toMap)} />
        {mode !== 'trial' && mode !== 'roam' && (
          <div class="standing">
            <div class={`place place-${place}`} key={place} data-testid="place">
              {place}
              <sup>{ordinalSuffix(place)}</sup>
            </div>
            {isRacing && <Neighbours {...model} />}
          </div>
        )}
      </div>
      <div class="corner bottom right">
        <Speedometer kart={player} isMetric={settings.isMetric} />
      </div>
      <SectionName {...model} />
      {!model.school?.prompt && <Banner {...model} />}
    </div>
  );
}
