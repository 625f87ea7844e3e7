import './hud.css';
import './hud-layout.css';
import './gauges.css';
import './rivals.css';
import type { ComponentChildren, VNode } from 'preact';
import { clamp } from '../../../base/math/index.ts';
import { modeOf } from '../../../game/modes/index.ts';
import type { Race, Standing } from '../../../game/race/index.ts';
import { raceSeconds, standingOf } from '../../../game/race/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { formatTime, ordinalSuffix } from '../format.ts';
import { counterText, isStage } from '../laps.ts';
import type { RaceModel } from '../model.ts';
import { type ToMap, TrackMap } from '../track-map.tsx';
import { phrase, t } from '../words.ts';
import { Banner, RescueFade } from './banner.tsx';
import { DriftCharge } from './drift-charge.tsx';
import { ItemSlot } from './item-slot.tsx';
import { Neighbours, RivalMarkers } from './rival-markers.tsx';
import { SeekerWarning } from './seeker-warning.tsx';
import { Speedometer } from './speedometer.tsx';

const LAP_TIMES_SHOWN = 3;
const MOST_BARS = 9;

function Clock({ race, track, standing }: { race: Race; track: Track; standing: Standing }): VNode {
  const splitSeconds = isStage(track) ? [] : standing.splitSeconds;
  const laps = splitSeconds.map((seconds, index) => ({ seconds, lap: index + 1 }));
  return (
    <div class="clock">
      <div class="plate">
        <small>{t('race:time')}</small>
        <b data-testid="time">{formatTime(standing.seconds ?? raceSeconds(race))}</b>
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

/** The mode's figure, such as the lap, over bars that fill as the end of the race comes nearer. */
function CounterPlate({ standing, track }: { standing: Standing; track: Track }): VNode | null {
  const { share, stages = 1 } = standing;
  const counter = counterText(standing, track);
  if (!counter) return null;
  const bars = clamp(stages, 1, MOST_BARS);
  const done = (bar: number): string =>
    `${Math.round(clamp((share ?? 0) * bars - bar, 0, 1) * 100)}%`;
  return (
    <div class="plate counter">
      <small>{counter.label}</small>
      <b data-testid={standing.counter?.id}>
        {counter.value}
        {counter.suffix && <span>{counter.suffix}</span>}
      </b>
      {share !== undefined && (
        <div class="bars">
          {Array.from({ length: bars }, (_, bar) => (
            <i key={bar} style={{ '--done': done(bar) }} />
          ))}
        </div>
      )}
    </div>
  );
}

function SectionName({ track: { world, course }, player }: RaceModel): VNode | null {
  const { route, station } = player.location;
  const ground = world.collision.patches[player.groundTriangle];
  const name =
    ground?.kind === 'area'
      ? course?.areas[ground.owner].name
      : course?.routes[route].stations[station].section;
  return name ? (
    <div class="section-name" key={name} data-testid="section">
      {phrase(name)}
    </div>
  ) : null;
}

/** A browser makes no click of a tap while another finger is down, as one on the stick is. */
function clickBesideThumb({ target, touches }: TouchEvent): void {
  if (touches.length > 0) (target as Element).closest('button')?.click();
}

interface HudProps extends RaceModel {
  /** What goes at the top of the middle column, where it cannot cover a gauge or a banner. */
  readonly news?: ComponentChildren;
  readonly children?: ComponentChildren;
}

/** Each part has its own area of one grid, which hud-layout.css arranges to suit the picture's shape. */
export function Hud({ news, children, ...model }: HudProps): VNode {
  const { race, track, player, settings, device, actions } = model;
  const hasTouchControls = device.kind === 'touch' && !model.isSpectator;
  const standing = standingOf(race, player, track);
  const { place } = standing;
  const isRacing = raceSeconds(race) > 0 && standing.seconds === undefined;
  const hasEnd = standing.share !== undefined;
  const showsPlace = modeOf(race).hasRivals || (hasEnd && race.karts.length > 1);
  return (
    <div
      class={`hud ${hasTouchControls ? 'with-touch-controls' : ''} ${settings.reducedMotion ? 'still' : ''}`}
    >
      {isRacing && <RivalMarkers {...model} />}
      <DriftCharge kart={player} />
      <RescueFade {...model} />
      <div class="hud-grid" onTouchEnd={clickBesideThumb}>
        <ItemSlot {...model} />
        <CounterPlate standing={standing} track={track} />
        {hasEnd && <Clock race={race} track={track} standing={standing} />}
        <button
          type="button"
          class="pause-button"
          aria-label={t('race:pause')}
          tabIndex={-1}
          onClick={() => actions.pause()}
        />
        <TrackMap track={track} markers={(toMap) => kartMarkers(model, toMap)} />
        {showsPlace && (
          <div class="standing">
            <div class={`place place-${place}`} key={place} data-testid="place">
              {place}
              <sup>{ordinalSuffix(place)}</sup>
            </div>
            {isRacing && <Neighbours {...model} />}
          </div>
        )}
        <Speedometer kart={player} isMetric={settings.isMetric} hasAssist={model.hasAssist} />
        <div class="hud-middle">
          <div class="hud-news">
            <SeekerWarning {...model} />
            {news}
            <SectionName {...model} />
          </div>
          {!model.school?.prompt && <Banner {...model} />}
        </div>
        {children}
      </div>
    </div>
  );
}
