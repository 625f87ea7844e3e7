import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { clamp } from '../../../base/math/index.ts';
import type { Controller, Template } from '../../../kit/anim/index.ts';
import { NumberInput } from '../form/inputs.tsx';
import { Button, Row, Select } from '../parts/controls.tsx';
import { pixelIn, startDrag } from '../parts/gestures.ts';
import { useLoaded } from '../shell/requests.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { freeName } from './graph-edits.ts';
import type { KeyChange } from './keys.ts';
import { filesWith, type OpenModel } from './models.ts';

const LEAST_GAP_SECONDS = 0.005;

export interface Scrub {
  readonly clip: string;
  /** From 0 to 1. */
  readonly share: number;
}

interface ClipsProps {
  readonly model: OpenModel;
  readonly controller: Controller;
  readonly template: Template;
  readonly scrub: Scrub;
  setScrub(scrub: Scrub): void;
  edit(label: string, change: (draft: Template) => unknown): void;
  showState(layer: number, state: number): void;
}

const at = (share: number): { left: string } => ({ left: `${share * 100}%` });

/** A lane for each state that plays the clip, with the template's events on it. */
function EventLanes({
  controller,
  template,
  scrub,
  edit,
  showState,
  shareAt,
}: ClipsProps & { shareAt(event: PointerEvent): number }): VNode {
  const lanes = template.layers.flatMap(({ states }, layer) =>
    states.flatMap(({ name, clip, events = [] }, state) => {
      if (!clip || controller.clips[clip]?.name !== scrub.clip) return [];
      const write = (label: string, next: typeof events): void =>
        edit(label, (draft) => Object.assign(draft.layers[layer].states[state], { events: next }));
      const rounded = (share: number): number => Number(share.toFixed(2));
      const drag = (event: PointerEvent, index: number): void => {
        showState(layer, state);
        startDrag(event, (_, later) =>
          write(
            'Move an event',
            events.with(index, { ...events[index], at: rounded(shareAt(later)) }),
          ),
        );
      };
      const add = (): void => {
        write('Add an event', [
          ...events,
          { name: freeName('event', events), at: rounded(scrub.share) },
        ]);
        showState(layer, state);
      };
      return [
        <span key={`${layer} ${state} title`}>
          Events of {name}{' '}
          <Button aria-label={`Add an event to ${name}`} onClick={add}>
            +
          </Button>
        </span>,
        <div key={`${layer} ${state}`} class="key-lane">
          {events.map((event, index) => (
            <button
              key={index}
              type="button"
              class="event-mark"
              style={at(event.at)}
              onPointerDown={(down) => drag(down, index)}
            >
              {event.name}
            </button>
          ))}
        </div>,
      ];
    }),
  );
  return <>{lanes}</>;
}

export function Clips(props: ClipsProps): VNode {
  const { model, scrub, setScrub } = props;
  const workspace = useWorkspace();
  const ruler = useRef<HTMLDivElement>(null);
  const [picked, setPicked] = useState({ channel: 0, key: 0 });
  const [dragged, setDragged] = useState<number>();
  /** What was typed, which shows until the model has been written and read again. */
  const [typed, setTyped] = useState<Readonly<Record<string, number>>>({});
  const { clips } = model.description;
  const length = clips.find(({ name }) => name === scrub.clip)?.seconds || 1;
  const channels =
    useLastGood(
      useLoaded(model.glb, async (glb) => (await import('./keys.ts')).readKeys(glb, scrub.clip))
        .value,
    ) ?? [];
  const channel = channels.at(picked.channel);
  const keys = channel?.keys ?? [];
  const key = keys.at(picked.key);
  const shareAt = (event: PointerEvent): number =>
    clamp(pixelIn(ruler.current as Element, event)[0] / (ruler.current?.clientWidth ?? 1), 0, 1);
  const scrubTo = (event: PointerEvent): void => setScrub({ ...scrub, share: shareAt(event) });
  const write = (index: number, change: KeyChange): Promise<void> =>
    workspace.queueEdit(async () => {
      const { withKey } = await import('./keys.ts');
      // The workspace has the latest bytes. `model` lags behind, since each version has to be
      // loaded.
      const latest = workspace.read(model.glbPath) ?? model.glb;
      const glb = await withKey(latest, scrub.clip, picked.channel, index, change);
      workspace.change('Change a key', filesWith(workspace, model, { glb }));
    });
  const boxOf = (axis: number): string =>
    [workspace.rewrites, picked.channel, picked.key, axis].join(' ');
  const setPart = (axis: number, part: number): void => {
    setTyped((others) => ({ ...others, [boxOf(axis)]: part }));
    void write(picked.key, { axis, part });
  };
  const drag = (event: PointerEvent, index: number): void => {
    setPicked({ ...picked, key: index });
    setScrub({ ...scrub, share: keys[index].seconds / length });
    // The first and last keys set the clip's length, so they are left alone.
    if (index === 0 || index === keys.length - 1) return;
    const secondsAt = (later: PointerEvent): number =>
      clamp(
        shareAt(later) * length,
        keys[index - 1].seconds + LEAST_GAP_SECONDS,
        keys[index + 1].seconds - LEAST_GAP_SECONDS,
      );
    startDrag(
      event,
      (_, later) => setDragged(secondsAt(later)),
      (hasMoved, later) =>
        hasMoved &&
        write(index, { seconds: secondsAt(later) }).finally(() => setDragged(undefined)),
    );
  };
  return (
    <div class="clips">
      <Select
        label="Clip"
        value={scrub.clip}
        options={clips.map(({ name }) => name)}
        onPick={(clip) => setScrub({ clip, share: 0 })}
      />
      <div
        ref={ruler}
        class="key-lane scrub"
        data-testid="scrub"
        onPointerDown={(event) => {
          scrubTo(event);
          startDrag(event, (_, later) => scrubTo(later));
        }}
      >
        <i style={at(scrub.share)} />
        {(scrub.share * length).toFixed(2)} of {length.toFixed(2)} s. Drag to scrub.
      </div>
      <EventLanes {...props} shareAt={shareAt} />
      <Select
        label="Channel"
        value={String(picked.channel)}
        options={channels.map(({ label }, index) => [String(index), label] as const)}
        onPick={(index) => setPicked({ channel: Number(index), key: 0 })}
      />
      <div class="key-lane">
        {keys.map(({ seconds }, index) => (
          <button
            key={index}
            type="button"
            class="key"
            aria-label={`Key ${index + 1}`}
            aria-pressed={index === picked.key}
            style={at(((index === picked.key ? dragged : undefined) ?? seconds) / length)}
            onPointerDown={(event) => drag(event, index)}
          />
        ))}
      </div>
      <span />
      {key && (
        <Row label={`Key ${picked.key + 1}${channel?.isRotation ? ', °' : ''}`}>
          {key.value.map((part, axis) => (
            <NumberInput
              key={`${picked.channel} ${picked.key} ${axis}`}
              label={`Key ${'xyz'[axis]}`}
              schema={{}}
              value={typed[boxOf(axis)] ?? part}
              onChange={(number = 0) => setPart(axis, number)}
            />
          ))}
        </Row>
      )}
    </div>
  );
}
