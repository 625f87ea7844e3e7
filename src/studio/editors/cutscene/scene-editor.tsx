import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ROLES, SCENE_ANCHORS, SCENE_KINDS, type ServedBank } from '../../../game/content/index.ts';
import { buildTrack } from '../../../game/track/index.ts';
import {
  parseTimeline,
  propertyAt,
  subtitlesAt,
  type Timeline,
} from '../../../kit/cutscene/index.ts';
import { SOUND_EVENTS } from '../../../kit/ta/index.ts';
import { Form, type Hints } from '../form/form.tsx';
import { labelOf, schemaAt } from '../form/schema.ts';
import { Button, FileDrop } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { useDebounced, useDeleteKey, useFrames, useSize } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import { botRace, useRaceView } from '../parts/use-race-view.ts';
import { describe, useLoaded } from '../shell/requests.ts';
import { DriveButton } from '../workspace/drive.tsx';
import { FileNote } from '../workspace/file-parts.tsx';
import { editJson, type JsonFile } from '../workspace/json-files.ts';
import { useMeshes } from '../workspace/meshes.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { type Entry, LANES, type LaneName, type Picked, type SceneFile } from './lanes.ts';
import { audioFor, ScenePlayback } from './scene-playback.ts';
import { addSceneSounds, useSceneSounds } from './scene-sounds.ts';
import { TimelineView } from './timeline.tsx';

export type SceneJson = JsonFile<SceneFile, Timeline>;

const PROPERTIES = ['fade', 'bars', 'title', 'confetti'];

function hintsFor(lane: LaneName | undefined, bank: ServedBank | undefined): Hints {
  const sections = bank?.data.interfaceSounds.map(({ name }) => name) ?? [];
  const lines = ['engine', ...SOUND_EVENTS].map((event) => `player.${event}`);
  return {
    hidden: lane ? [] : ['id', ...Object.keys(LANES)],
    choices: lane === 'animations' ? { target: ROLES, trigger: ['cheer'] } : {},
    suggestions: {
      sound: [...lines, ...sections],
      anchor: SCENE_ANCHORS,
      name: lane === 'cues' ? ['crossing'] : PROPERTIES,
    },
    initialValues: {
      to: { position: [3, 1.5, 5], target: [0, 1, 0] },
      ambience: { sound: 'AMBIENCE' },
    },
  };
}

/** Draws the fade, bars and subtitles over a scene. Only the game fills in names in braces. */
function Overlay({ timeline, seconds }: { timeline: Timeline; seconds: number }): VNode {
  const [fade, bars] = ['fade', 'bars'].map((name) => propertyAt(timeline, name, seconds) ?? 0);
  return (
    <div class="scene-overlay" style={{ '--fade': fade, '--bars': bars }}>
      {subtitlesAt(timeline, seconds).map(({ text }, index) => (
        <p key={index}>{text}</p>
      ))}
    </div>
  );
}

export function SceneEditor({
  source,
  file,
  timeline,
}: {
  source: SceneJson;
  file: SceneFile;
  timeline: Timeline;
}): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const [canvas, panel] = [useRef<HTMLCanvasElement>(null), useRef<HTMLDivElement>(null)];
  const raceView = useRaceView(canvas, content);
  const sounds = useSceneSounds(raceView !== undefined);
  const bank = sounds?.bank;
  const [notice, setNotice] = useState<string>();
  /** The position is kept here, because the playback is made anew whenever the sounds change. */
  const playheadSeconds = useRef(0);
  const [chosen, pick] = useState<Picked>();
  const [zoom, setZoom] = useState(1);
  const [, redraw] = useState({});
  const kind = SCENE_KINDS.find((name) => timeline.id.startsWith(name)) ?? 'intro';
  const track =
    content.tracks.find(({ id }) => timeline.id === `${kind}-${id}`) ?? content.tracks[0];
  const { value: meshes, error: meshFault } = useMeshes(track);
  const playback = useMemo(() => {
    if (!raceView || !sounds || !meshes) return undefined;
    const plan = botRace(content, track, 3, track.kind === 'arena' ? 0 : 1);
    const made = new ScenePlayback(
      kind,
      plan,
      buildTrack(plan.track, meshes),
      raceView.view,
      audioFor(content, sounds),
      canvas.current as HTMLCanvasElement,
    );
    made.seconds = playheadSeconds.current;
    void Promise.all([raceView.models.fetch(plan.racers), raceView.view.whenReady()]).then(() =>
      made.redraw(),
    );
    return made;
  }, [raceView, sounds?.version, meshes]);
  useEffect(() => {
    if (playback) panel.current?.replaceChildren(playback.qaPanel.element);
    return () => playback?.dispose();
  }, [playback]);
  const shown = useDebounced(timeline, 60);
  useLayoutEffect(() => playback?.show(shown), [playback, shown]);
  useLayoutEffect(() => playback?.redraw(), [useSize(canvas)]);
  useFrames((seconds) => playback?.advance(seconds) && redraw({}));

  // A checked timeline is sorted by frame, and the lanes go by the order in the file.
  const toLoad = useMemo(
    () => (playback && !source.fault ? { clips: file.clips ?? [] } : undefined),
    [playback, shown],
  );
  const { value: latest } = useLoaded(toLoad, ({ clips }) =>
    Promise.all(
      clips.map((clip) =>
        playback?.loadWaveform(shown, parseTimeline({ ...file, clips: [clip] }).clips[0]),
      ),
    ),
  );
  const waveforms = useRef<NonNullable<typeof latest>>([]);
  waveforms.current = latest ?? waveforms.current;

  const seconds = playback?.seconds ?? 0;
  playheadSeconds.current = seconds;
  const frame = Math.min(timeline.frames, seconds * timeline.framesPerSecond);
  const picked = chosen && file[chosen.lane]?.[chosen.index] ? chosen : undefined;
  const edit = (label: string, change: (draft: SceneFile) => unknown): void =>
    editJson(workspace, source, label, change);
  const add = (lane: LaneName): void => {
    const entry = { frame: Math.round(frame), ...LANES[lane].create(timeline, frame) };
    const entries = file[lane] ?? [];
    const index = entries.findLastIndex((other) => other.frame <= entry.frame) + 1;
    edit(`Add a ${LANES[lane].noun}`, (draft) =>
      Object.assign(draft, { [lane]: entries.toSpliced(index, 0, entry) }),
    );
    pick({ lane, index });
  };
  const addSounds = (files: File[], atFrame: number): Promise<void> =>
    addSceneSounds(workspace, source.path, files, Math.min(atFrame, timeline.frames - 1)).then(
      ({ index, note }) => {
        pick({ lane: 'clips', index });
        setNotice(note);
      },
      (error) => setNotice(describe(error)),
    );
  const remove =
    picked &&
    ((): void => {
      edit(`Delete a ${LANES[picked.lane].noun}`, (draft) =>
        draft[picked.lane]?.splice(picked.index, 1),
      );
      pick(undefined);
    });
  useDeleteKey(remove);
  const write = (value: unknown, key: string): void =>
    edit(`Change ${key}`, (draft) =>
      picked
        ? draft[picked.lane]?.splice(picked.index, 1, value as Entry)
        : Object.assign(draft, { framesPerSecond: undefined, ambience: undefined }, value),
    );
  return (
    <>
      <section class="stage">
        <div class="viewport screen">
          <canvas ref={canvas} />
          <Overlay timeline={playback?.resolved ?? timeline} seconds={seconds} />
        </div>
        <div class="toolbar">
          <Button isMain disabled={!playback} onClick={() => playback?.togglePlay()}>
            {playback?.isPlaying ? 'Pause' : 'Play'}
          </Button>
          <span class="quiet gap">Drag on the ruler to scrub. Each + adds at the playhead.</span>
          <label>
            Zoom{' '}
            <input
              type="range"
              min={1}
              max={12}
              step={0.5}
              value={zoom}
              onInput={({ currentTarget }) => setZoom(currentTarget.valueAsNumber)}
            />
          </label>
        </div>
        <TimelineView
          {...{ file, frame, zoom, picked, pick, add, addSounds }}
          waveforms={waveforms.current}
          seek={(to) => {
            playback?.seek(to / timeline.framesPerSecond);
            redraw({});
          }}
          change={(label, { lane, index }, change) =>
            edit(label, (draft) => Object.assign(draft[lane]?.[index] ?? {}, change))
          }
        />
      </section>
      <aside class="inspector">
        <div class="toolbar">
          <DriveButton
            race={
              source.fault
                ? undefined
                : { track: track.id, laps: '1', intro: kind === 'intro' ? 'on' : 'off' }
            }
          />
        </div>
        <FileNote file={source} />
        <FileDrop
          label="A sound for this scene"
          accept="audio/*,.wav"
          onFiles={(files) => addSounds(files, Math.round(frame))}
        >
          Drop music or a sound here, or on the Sound lane
        </FileDrop>
        {meshFault && <Warning>{sentence(meshFault)}</Warning>}
        {notice && <Warning>{sentence(notice)}</Warning>}
        <h2>
          {picked ? labelOf(LANES[picked.lane].noun) : timeline.id}
          {remove && (
            <span class="toolbar">
              <Button onClick={remove}>Delete</Button>
              <Button onClick={() => pick(undefined)}>Done</Button>
            </span>
          )}
        </h2>
        {picked?.lane === 'dilation' && (
          <p class="quiet">From this frame to the next key, time lasts this many times as long.</p>
        )}
        {picked?.lane === 'clips' && (
          <p class="quiet">
            It stops where the scene does. For a longer scene, press Done and raise Frames.
          </p>
        )}
        {picked?.lane === 'shots' && (
          <p class="quiet">Places are left, up and forward of the anchor, in metres.</p>
        )}
        <Form
          key={JSON.stringify(picked)}
          schema={picked ? schemaAt('cutscene', picked.lane, '[]') : schemaAt('cutscene')}
          value={picked ? file[picked.lane]?.[picked.index] : file}
          hints={hintsFor(picked?.lane, bank)}
          onChange={write}
        />
        <h2>Sync</h2>
        <div ref={panel} />
      </aside>
    </>
  );
}
