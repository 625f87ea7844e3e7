import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { vector } from '../../../base/math/index.ts';
import { controllerForClip, ModelView } from '../../../client/view/index.ts';
import type { Controller, LayerStatus } from '../../../kit/anim/index.ts';
import { Button, Row } from '../parts/controls.tsx';
import { useFrames } from '../parts/gestures.ts';
import { useOrbit, viewOf } from '../parts/orbit.ts';
import type { Scrub } from './clips.tsx';
import type { OpenModel } from './models.ts';

const LONGEST_FRAME_SECONDS = 0.1;
const EVENTS_SHOWN = 3;
const AIMS = {
  driver: { target: vector(0, 0.65, 0), metres: 2.8 },
  kart: { target: vector(0, 0.5, 0), metres: 4.4 },
};

interface ModelPreviewProps {
  readonly model: OpenModel;
  readonly controller: Controller;
  /** If this is set, one clip is shown at one moment, in place of the state machine. */
  readonly scrub: Scrub | undefined;
  onFrame(layers: readonly LayerStatus[]): void;
}

/** Shows the animated model, with controls for its controller's parameters beside it. */
export function ModelPreview({ model, controller, scrub, onFrame }: ModelPreviewProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<ModelView>();
  const [values, setValues] = useState<Readonly<Record<string, number | boolean>>>({});
  const [events, setEvents] = useState<readonly string[]>([]);
  const aim = model.entry.kind === 'kart' ? AIMS.kart : AIMS.driver;
  const control = useOrbit({ ...aim, aroundRadians: 2.6, upRadians: 0.25 }, [0.8, 12]);
  useEffect(() => {
    const made = new ModelView(canvas.current as HTMLCanvasElement);
    setView(made);
    return () => made.dispose();
  }, []);
  const seconds = model.description.clips.find(({ name }) => name === scrub?.clip)?.seconds ?? 0;
  useLayoutEffect(
    () =>
      view?.show(
        model,
        scrub ? controllerForClip(scrub.clip, seconds) : controller,
        model.entry.colour,
      ),
    [view, model.prepared, scrub?.clip ?? controller],
  );
  useFrames((frameSeconds) => {
    if (!view?.instance) return;
    const { instance } = view;
    for (const [name, value] of Object.entries(values)) instance.set(name, value);
    if (scrub) instance.animator.reset();
    const fired = instance.animator.update(
      scrub ? scrub.share * seconds : Math.min(LONGEST_FRAME_SECONDS, frameSeconds),
    );
    if (fired.length > 0) setEvents([...events, ...fired].slice(-EVENTS_SHOWN));
    view.draw(viewOf(control.orbit));
    if (!scrub) onFrame(view.layers);
  });
  const parameters = Object.entries(controller.parameters);
  const set = (name: string, value: number | boolean): void =>
    setValues({ ...values, [name]: value });
  const valueAt = (name: string): number | boolean | undefined =>
    Object.hasOwn(values, name) ? values[name] : Object(controller.parameters[name]).initial;
  const ofType = (wanted: string): string[] =>
    parameters.filter(([, { type }]) => type === wanted).map(([name]) => name);
  return (
    <div class="model-preview">
      <div
        class="viewport"
        onPointerDown={(event) => control.onPointerDown(event)}
        onWheel={control.onWheel}
      >
        <canvas ref={canvas} />
        {events.length > 0 && <span class="hint">Events: {events.join(', ')}</span>}
      </div>
      {!scrub && (
        <div class="parameters form">
          {ofType('number').map((name) => (
            <Row key={name} label={name}>
              <input
                type="range"
                aria-label={name}
                min={-1}
                max={1}
                step={0.05}
                value={Number(valueAt(name) ?? 0)}
                onInput={({ currentTarget }) => set(name, currentTarget.valueAsNumber)}
              />
            </Row>
          ))}
          <div class="toolbar">
            {ofType('flag').map((name) => (
              <Button
                key={name}
                aria-pressed={valueAt(name) === true}
                onClick={() => set(name, !valueAt(name))}
              >
                {name}
              </Button>
            ))}
          </div>
          <div class="toolbar">
            {ofType('trigger').map((name) => (
              <Button key={name} onClick={() => view?.instance?.trigger(name)}>
                {name}!
              </Button>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
