import type { VNode } from 'preact';
import type { SceneFrame } from '../../game/play/index.ts';
import { finishSeconds } from '../../game/race/index.ts';
import { propertyAt, subtitlesAt } from '../../kit/cutscene/index.ts';
import { Fit } from './fit.tsx';
import { formatClass, formatRound, formatTime, ordinal } from './format.ts';
import type { RaceModel } from './model.ts';
import { nameOf, phrase, racerName, t } from './words.ts';

type SceneModel = RaceModel & { readonly scene: SceneFrame };

/** Fills in `{track}`, `{time}`, `{place}`, and a role such as `{first}` with its racer. */
function fillIn(text: string, { track, racers, player, scene }: SceneModel): string {
  const words = new Map([
    ['track', nameOf('track', track)],
    ['time', formatTime(finishSeconds(player) ?? 0)],
    ['place', ordinal(player.progress.place)],
  ]);
  for (const [role, kart = 0] of Object.entries(scene.cast)) {
    words.set(role, racerName(racers[kart]));
  }
  return text.replace(/\{(\w+)\}/g, (whole, name) => words.get(name) ?? whole);
}

/**
 * Everything that is drawn over a cutscene. It uses no CSS animation, which would not follow slow
 * motion.
 */
export function Scene(model: SceneModel): VNode {
  const { scene, track, cup, settings, actions } = model;
  const { timeline, seconds } = scene;
  const property = (name: string): number => propertyAt(timeline, name, seconds) ?? 0;
  const classWords = formatClass(model.classChoice);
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
          <Fit>{nameOf('track', track)}</Fit>
          {cup && <p>{formatRound(cup)}</p>}
          {classWords && <p>{classWords}</p>}
        </div>
      )}
      <div class="fade" style={{ opacity: property('fade') }} />
      <div class="scene-words" role="status" data-testid="subtitles">
        {subtitles.map(({ text, speaker }, index) =>
          speaker ? (
            settings.captions && (
              <p key={index} class="spoken">
                <b>{fillIn(racerName({ name: speaker }), model)}</b>{' '}
                {fillIn(phrase(text, 'captions'), model)}
              </p>
            )
          ) : (
            <p key={index}>
              <Fit>{fillIn(phrase(text), model)}</Fit>
            </p>
          ),
        )}
      </div>
      <button type="button" class="skip" tabIndex={-1} onClick={() => actions.skipScene()}>
        {t('race:skip')} {model.device.kind === 'keyboard' && <kbd>Enter</kbd>}
      </button>
    </div>
  );
}
