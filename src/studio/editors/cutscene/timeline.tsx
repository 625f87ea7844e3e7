import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { clamp } from '../../../base/math/index.ts';
import { Button, useDropTarget } from '../parts/controls.tsx';
import { pixelIn, startDrag, useSize } from '../parts/gestures.ts';
import { barsOf } from '../parts/waveform.tsx';
import { type Entry, LANES, type LaneName, type Picked, type SceneFile } from './lanes.ts';
import { type ClipWaveform, mixOf } from './waveforms.ts';

const TICK_FRAMES = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 18_000, 36_000];
const LEAST_TICK_PIXELS = 55;
const CHARACTER_PIXELS = 6.5;
const MOST_COLUMNS = 2000;
/** A sound that is dropped this near the start is meant to begin with the scene. */
const SNAP_PIXELS = 24;

export interface TimelineProps {
  readonly file: SceneFile;
  /** Each clip's waveform, in the file's order. */
  readonly waveforms: readonly (ClipWaveform | undefined)[];
  readonly frame: number;
  readonly zoom: number;
  readonly picked: Picked | undefined;
  pick(picked: Picked): void;
  seek(frame: number): void;
  add(lane: LaneName): void;
  addSounds(files: File[], frame: number): void;
  change(label: string, picked: Picked, change: Partial<Entry>): void;
}

function Wave({ samples, columns }: { samples: Float32Array; columns: number }): VNode {
  const count = clamp(Math.round(columns), 1, MOST_COLUMNS);
  const bars = useMemo(() => {
    // The waveform is scaled to full height, since its shape is what a maker lines a clip up by.
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0.01);
    return barsOf(
      samples.map((sample) => sample / peak),
      count,
    );
  }, [samples, count]);
  return (
    <svg class="wave" viewBox={`0 -1 ${count} 2`} preserveAspectRatio="none" aria-hidden="true">
      <path d={bars} />
    </svg>
  );
}

/** Returns an entry's length in frames, which is 0 for a key. */
function lengthOf({ file, waveforms }: TimelineProps, lane: LaneName, index: number): number {
  const entries = file[lane] ?? [];
  const { frame, frames } = entries[index];
  const ends = [
    file.frames,
    ...entries.map((other) => other.frame).filter((other) => other > frame),
  ];
  if (lane === 'shots' || lane === 'dilation') return Math.min(...ends) - frame;
  const length = frames ?? (lane === 'clips' ? (waveforms[index]?.frames ?? 30) : 0);
  return Math.min(length, file.frames - frame);
}

function Lane({ lane, scale, ...props }: TimelineProps & { lane: LaneName; scale: number }): VNode {
  const { file, waveforms, picked, pick, change, addSounds } = props;
  const { noun, labelOf } = LANES[lane];
  const [isOver, dropEvents] = useDropTarget((files, event) => {
    const [pixels] = pixelIn(event.currentTarget as Element, event);
    addSounds(files, pixels < SNAP_PIXELS ? 0 : Math.round(pixels / scale));
  });
  /**
   * Where each row's last entry ends, in pixels. An entry that would overlap goes on another row.
   */
  const rowEnds: number[] = [];
  const entries = (file[lane] ?? []).map((entry, index) => ({ entry, index }));
  const blocks = entries
    .sort((first, second) => first.entry.frame - second.entry.frame)
    .map(({ entry, index }) => {
      const [at, label, length] = [
        { lane, index },
        String(labelOf(entry)),
        lengthOf(props, lane, index),
      ];
      const [left, width] = [
        entry.frame * scale,
        length > 0 ? Math.max(6, length * scale) : label.length * CHARACTER_PIXELS + 12,
      ];
      const free = rowEnds.findIndex((end) => end <= left + 0.01);
      const row = free < 0 ? rowEnds.length : free;
      rowEnds[row] = left + width;
      const moveBy = (frames: number): void =>
        change(`Move a ${noun}`, at, {
          frame: clamp(Math.round(entry.frame + frames), 0, file.frames),
        });
      const resize = (event: PointerEvent): void =>
        startDrag(event, ([pixels]) =>
          change(`Trim a ${noun}`, at, {
            frames: Math.max(1, Math.round(length + pixels / scale)),
          }),
        );
      const samples = lane === 'clips' && waveforms[index]?.samples;
      const isPicked = picked?.lane === lane && picked.index === index;
      return (
        <button
          key={index}
          type="button"
          class={`block ${length > 0 ? '' : 'key'} ${lane === 'dilation' && entry.value === 1 ? 'usual' : ''}`}
          style={{ left: `${left}px`, width: `${width}px`, '--row': row }}
          title={`${label}, at frame ${entry.frame}`}
          aria-pressed={isPicked}
          onFocus={() => pick(at)}
          onPointerDown={(event) => {
            pick(at);
            startDrag(event, ([pixels]) => moveBy(pixels / scale));
          }}
          onKeyDown={({ key }) =>
            /^Arrow(Left|Right)$/.test(key) && moveBy(key === 'ArrowLeft' ? -1 : 1)
          }
        >
          {samples && <Wave samples={samples} columns={width / 2} />}
          <span>{label}</span>
          {(lane === 'clips' || lane === 'subtitles') && <i onPointerDown={resize} />}
        </button>
      );
    });
  return (
    <div
      class={`lane lane-${lane} ${isOver ? 'over' : ''}`}
      style={{ '--rows': Math.max(1, rowEnds.length) }}
      {...(lane === 'clips' && dropEvents)}
    >
      {blocks}
    </div>
  );
}

export function TimelineView(props: TimelineProps): VNode {
  const { file, waveforms, frame, zoom, seek, add } = props;
  const [box, ruler] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const width = Math.max(100, useSize(box)[0] - 210) * zoom;
  const scale = width / file.frames;
  const step = TICK_FRAMES.find((frames) => frames * scale >= LEAST_TICK_PIXELS) ?? file.frames;
  const mix = useMemo(() => mixOf(waveforms, file.frames), [waveforms, file.frames]);
  const seekTo = (event: PointerEvent): void =>
    seek(clamp(Math.round(pixelIn(ruler.current as Element, event)[0] / scale), 0, file.frames));
  const scrub = (event: PointerEvent): void => {
    seekTo(event);
    startDrag(event, (_, later) => seekTo(later));
  };
  return (
    <div ref={box} class="timeline">
      <div style={{ '--width': `${width}px` }}>
        <b>Frame {Math.round(frame)}</b>
        <div ref={ruler} class="ruler" data-testid="ruler" onPointerDown={scrub}>
          <Wave samples={mix} columns={width / 2} />
          {Array.from({ length: Math.floor(file.frames / step) + 1 }, (_, tick) => (
            <span key={tick} style={{ left: `${tick * step * scale}px` }}>
              {tick * step}
            </span>
          ))}
        </div>
        {(Object.keys(LANES) as LaneName[]).map((lane) => [
          <b key={`title ${lane}`}>
            {LANES[lane].title}
            <Button
              aria-label={`Add a ${LANES[lane].noun}`}
              title="Add one at the playhead"
              onClick={() => add(lane)}
            >
              +
            </Button>
          </b>,
          <Lane key={lane} {...props} {...{ lane, scale }} />,
        ])}
        <i class="playhead" style={{ translate: `${frame * scale}px` }} />
      </div>
    </div>
  );
}
