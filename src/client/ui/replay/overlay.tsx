import './replay.css';
import { render, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Standing } from '../../../game/race/index.ts';
import { standingsOf } from '../../../game/race/index.ts';
import { isAssisted } from '../../../game/replay/index.ts';
import { Fit } from '../fit.tsx';
import { formatClass, formatTime } from '../format.ts';
import { Speedometer } from '../hud/speedometer.tsx';
import { counterText } from '../laps.ts';
import { Panel, Scroll } from '../panel.tsx';
import { formatMarks } from '../records/run-marks.tsx';
import { sentence } from '../records/sentence.ts';
import { DownloadProgress } from '../track-loading.tsx';
import { type ToMap, TrackMap } from '../track-map.tsx';
import { nameOf, racerName, t } from '../words.ts';
import { Chip, Controls } from './controls.tsx';
import type { OpenReplayModel, ReplayModel } from './model.ts';
import { Fault, OpenReplayPage } from './open-replay.tsx';

function VerdictLabel({ playback: { verdict } }: ReplayModel): VNode {
  let [kind, text] = ['checking', t('records:checking')];
  if (verdict?.valid) [kind, text] = ['verified', t('viewer:verified')];
  else if (verdict?.hash === null) [kind, text] = ['unverified', t('viewer:otherRules')];
  else if (verdict)
    [kind, text] = ['altered', t('viewer:altered', { reason: sentence(verdict.reason ?? '') })];
  return (
    <p class={`verdict-label ${kind}`} data-testid="verdict">
      {text}
    </p>
  );
}

/** The class and the mirror, and whether the followed kart had the assist. */
function Conditions({ playback: { replay, focus } }: ReplayModel): VNode | null {
  const hasAssist = useMemo(() => isAssisted(replay, focus), [replay, focus]);
  const parts = [formatClass(replay.plan), formatMarks(hasAssist ? ['assisted'] : [])];
  const text = parts.filter(Boolean).join(' · ');
  return text ? <p class="verdict-label">{text}</p> : null;
}

function Standings({ playback, race }: ReplayModel): VNode {
  const { racers } = playback.replay.plan;
  const news = (standing: Standing): string => {
    if (standing.seconds !== undefined) return formatTime(standing.seconds);
    const counter = counterText(standing, playback.track);
    if (!counter) return '';
    return t('viewer:counter', { label: counter.label, value: counter.value + counter.suffix });
  };
  return (
    <div class="standings" data-testid="standings">
      {standingsOf(race, playback.track).map((standing, order) => (
        <Chip
          key={standing.kart}
          isOn={standing.kart === playback.focus}
          onClick={() => playback.follow(standing.kart)}
        >
          <b>{order + 1}</b>
          <i class="swatch" style={{ background: racers[standing.kart].kart.colour }} />
          <Fit>{racerName(race.karts[standing.kart])}</Fit>
          <span>{news(standing)}</span>
        </Chip>
      ))}
    </div>
  );
}

function markers({ playback, race }: ReplayModel, toMap: ToMap): VNode[] {
  const followed = race.karts[playback.focus];
  return [...race.karts.filter((kart) => kart !== followed), followed].map((kart) => {
    const [cx, cy] = toMap(kart.position);
    const look = kart === followed ? { class: 'you', r: 4 } : { class: 'rival', r: 2.4 };
    const fill = playback.replay.plan.racers[kart.index].kart.colour;
    return <circle key={kart.index} {...{ cx, cy, fill }} {...look} />;
  });
}

export function showReplay(root: HTMLElement, model: ReplayModel): void {
  const { playback, race } = model;
  render(
    <Panel name="replay" look="" label={t('viewer:playback')} hasOwnKeys>
      <div class="replay-picture">
        <header>
          <h1>
            <Fit>{nameOf('track', playback.track)}</Fit>
          </h1>
          <VerdictLabel {...model} />
          <Conditions {...model} />
          <Fault text={model.fault} />
          {model.download && <DownloadProgress {...model.download} />}
        </header>
        <Scroll>
          <Standings {...model} />
        </Scroll>
        <TrackMap track={playback.track} markers={(toMap) => markers(model, toMap)} />
        <Speedometer kart={race.karts[playback.focus]} isMetric={model.isMetric} />
      </div>
      <Controls {...model} />
    </Panel>,
    root,
  );
}

export function showOpenReplayPage(root: HTMLElement, model: OpenReplayModel): void {
  render(<OpenReplayPage {...model} />, root);
}
