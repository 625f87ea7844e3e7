import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { InputError, unlessRefused } from '../../../base/text/index.ts';
import {
  buildTrack,
  findProblems,
  type SplineTrack,
  type TrackDefinition,
  type TrackFile,
  validateTrack,
  withCourse,
} from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';
import { Button } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { type Pixel, useDebounced } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import type { Projection } from '../parts/orbit.ts';
import { DriveButton } from '../workspace/drive.tsx';
import { FileNote, TextRepair, useLastGood } from '../workspace/file-parts.tsx';
import { editJson, type JsonFile, needsTextRepair } from '../workspace/json-files.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { useCheck } from './check.ts';
import { dragTrack, type FileAt } from './dragging.ts';
import { Handles } from './handles.tsx';
import { CheckSummary, Inspector } from './inspector.tsx';
import { spotAt } from './picking.ts';
import { piecesOf } from './pieces.ts';
import { attempt, replaceContents, routeIn, vectorOf } from './shaping.ts';
import { ProblemMarks, Roads, Traces } from './sketch.tsx';
import { type Selection, TOOLS, type Tool } from './tools.ts';
import { type Built, focusOn, PerspectiveView, PlanView } from './views.tsx';

export type TrackJson = JsonFile<TrackFile, TrackDefinition>;

/**
 * Building the track would stall a drag, so it waits until the pointer has rested for about as long
 * as a build takes.
 */
const BUILD_MILLISECONDS_PER_METRE = 0.025;
const CLOSE_UP_METRES = 110;

function tryToBuild(definition: TrackDefinition | undefined): { built?: Built; fault?: string } {
  if (!definition) return {};
  const track = attempt(() => withCourse(buildTrack(definition)));
  return track instanceof InputError ? { fault: track.message } : { built: { definition, track } };
}

/** Returns the selection if it still exists, since an undo may have removed it. */
function ifThere(file: TrackFile, selection: Selection | undefined): Selection | undefined {
  const owner = selection && routeIn(file, selection.route);
  const list = selection?.kind === 'feature' ? owner?.features : owner?.points;
  return selection && list?.[selection.index] ? selection : undefined;
}

function Drawn({
  source,
  file,
  built,
  fault,
  onPreview,
}: {
  source: TrackJson;
  /** The track's file, or during a drag, the drag's preview of it. */
  file: TrackFile;
  built: Built;
  fault: string | undefined;
  onPreview(file: TrackFile | undefined): void;
}): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const { track } = built;
  const [picked, select] = useState<Selection>();
  const [tool, setTool] = useState<Tool>();
  const [refusal, setRefusal] = useState<string>();
  const [focus, setFocus] = useState(() => focusOn(file.points.map(vectorOf)));
  const isSound = !fault && !source.fault;
  const [progress, check] = useCheck(isSound ? source.checked : undefined);
  const resting = useDebounced(track, 300);
  const shapeProblems = useMemo(() => findProblems(resting), [resting]);
  const problems = progress?.result?.problems ?? shapeProblems;
  const selection = ifThere(file, picked);
  const pieces = useMemo(
    () => [file, ...(file.branches ?? [])].flatMap((_, route) => piecesOf(file, route)),
    [file],
  );
  /** The drawn track may be a moment behind the file. */
  const trackNow = (): SplineTrack | undefined =>
    (built.definition === source.checked ? built : tryToBuild(source.checked).built)?.track;

  function edit(label: string, change: (draft: TrackFile) => void): void {
    const outcome = attempt(() => editJson(workspace, source, label, change));
    setRefusal(outcome instanceof InputError ? outcome.message : undefined);
  }

  const drag = (down: PointerEvent, label: string, fileAt: FileAt): void =>
    dragTrack(down, file, fileAt, onPreview, (result) => {
      edit(label, (draft) => replaceContents(draft, result.file));
      setRefusal(result.refusal);
    });

  function onClick(pixel: Pixel, projection: Projection): void {
    const spot = tool && spotAt(trackNow()?.course.routes ?? [], pixel, projection);
    if (!tool) select(undefined);
    if (!tool || !spot) return;
    edit(`Add: ${tool.label}`, (draft) => {
      select(tool.place(draft, spot));
      setTool(undefined);
    });
  }

  const overlay = (projection: Projection, size: Pixel): ComponentChildren => (
    <g class={tool ? 'placing' : ''}>
      <Roads {...{ track, projection }} />
      {progress?.result && <Traces result={progress.result} projection={projection} />}
      <ProblemMarks {...{ problems, track, projection }} />
      <Handles {...{ file, track, projection, size, selection, select, pieces, drag }} />
    </g>
  );
  const placing = tool && `${tool.hint}. Click the road.`;
  return (
    <>
      <section class="stage">
        <div class="toolbar">
          {TOOLS.map((each) => (
            <Button
              key={each.label}
              title={each.hint}
              aria-pressed={each === tool}
              onClick={() => setTool(each === tool ? undefined : each)}
            >
              {each.label}
            </Button>
          ))}
        </div>
        <div class="track-views">
          <PlanView
            {...{ focus, onClick }}
            hint={placing ?? 'Drag points and pins. Squares are 50 m.'}
          >
            {overlay}
          </PlanView>
          <PerspectiveView
            {...{ built, content, focus, onClick }}
            hint={placing ?? 'Drag to turn, with Shift to slide. A point’s arrow lifts it.'}
          >
            {overlay}
          </PerspectiveView>
        </div>
      </section>
      <aside class="inspector">
        <div class="toolbar">
          <DriveButton race={isSound ? { track: file.id } : undefined} />
          <Button disabled={!isSound} title="Bots drive it" onClick={check}>
            Check
          </Button>
          <Button onClick={() => setFocus(focusOn(file.points.map(vectorOf)))}>Show all</Button>
          <span class="quiet">{Math.round(track.course.lengthMetres)} m</span>
        </div>
        {(refusal ?? fault) && <Warning>{sentence(String(refusal ?? fault))}</Warning>}
        <FileNote file={source} />
        <CheckSummary
          {...{ progress, problems }}
          onShow={({ atMetres }) =>
            setFocus({
              centre: stationAt(track.course.routes[0], atMetres).position,
              spanMetres: CLOSE_UP_METRES,
            })
          }
        />
        <Inspector
          {...{ file, pieces, selection, select, edit }}
          definition={built.definition}
          routeOf={(index) => (trackNow() ?? track).course.routes[index]}
        />
      </aside>
    </>
  );
}

export function TrackEditor({ source }: { source: TrackJson }): VNode {
  const lengthMetres = useRef(0);
  const [preview, onPreview] = useState<TrackFile>();
  const previewed = useMemo(
    () => preview && unlessRefused(() => validateTrack(preview)),
    [preview],
  );
  const definition = useDebounced(
    previewed ?? source.checked,
    lengthMetres.current * BUILD_MILLISECONDS_PER_METRE,
  );
  const { built: fresh, fault } = useMemo(() => tryToBuild(definition), [definition]);
  const built = useLastGood(fresh);
  lengthMetres.current = built?.track.course.lengthMetres ?? 0;
  if (!built || !source.raw || needsTextRepair(source))
    return <TextRepair file={{ ...source, fault: source.fault ?? fault }} />;
  return <Drawn {...{ source, built, fault, onPreview }} file={preview ?? source.raw} />;
}
