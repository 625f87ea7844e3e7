import './scene.css';
import type { VNode } from 'preact';
import { propertyAt, subtitlesAt } from '../cutscene/index.ts';
import type { SceneFrame } from '../play/index.ts';
import { finishSeconds } from '../race/index.ts';
import { formatTime, ordinal } from './format.ts';
import type { RaceModel } from './model.ts';

type SceneModel = RaceModel & { readonly scene: SceneFrame };

/** Fills in `{track}`, `{time}`, `{place}`, and a role such as `{first}` with its racer. */
function fillIn(text: string, { track, racers, player, scene }: SceneModel): string {
  const words = new Map([
    ['track', track.name],
    ['time', formatTime(finishSeconds(player) ?? 0)],
    ['place', ordinal(player.progress.place)],
  ]);
  for (const [role, kart = 0] of Object.entries(scene.cast)) {
    words.set(role, racers[kart].name);
  }
  return text.replace(/\{(\w+)\}/g, (whole, name) => words.get(name) ?? whole);
}

/** All that lies over a cutscene. Nothing is animated by CSS, which would not slow with it. */
export function Scene(model: SceneModel): VNode {
  const { scene, track, cup, settings, actions } = model;
  const { timeline, seconds } = scene;
  const property = (name: string): number => propertyAt(timeline, name, seconds) ?? 0;
  const subtitles = subtitlesAt(timeline, seconds);
  return (
    <div
      class="hud scene"
      data-testid="scene"
      data-kind={scene.kind}
      style={{ '--bars': property('bars') }}
    >
      {scene.kind === 'intro' && (
        <div class="scene-title" data-testid="title-card" style={{ '--shown': property('title') }}>
          {track.name}
          {cup && (
            <p>
              {cup.name}, race {cup.round} of {cup.rounds}
            </p>
          )}
        </div>
      )}
      <div class="fade" style={{ opacity: property('fade') }} />
      <div class="scene-words" role="status" data-testid="subtitles">
        {subtitles.map(({ text, speaker }, index) =>
          speaker ? (
            settings.captions && (
              <p key={index} class="spoken">
                <b>{fillIn(speaker, model)}</b> {fillIn(text, model)}
              </p>
            )
          ) : (
            <p key={index}>{fillIn(text, model)}</p>
          ),
        )}
      </div>
      <button type="button" class="skip" tabIndex={-1} onClick={() => actions.skipScene()}>
        Skip <kbd>Enter</kbd>
      </button>
    </div>
  );
}
