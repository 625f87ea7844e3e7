import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { InputError } from '../../text/index.ts';
import {
  buildTrack,
  findProblems,
  stationAt,
  type TrackDefinition,
  type TrackFile,
} from '../../track/index.ts';
import { Button } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { type Pixel, useSettled } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import type { Projection } from '../parts/orbit.ts';
import { DriveButton } from '../workspace/drive.tsx';
import { FileNote, Mender, useLastGood } from '../workspace/file-parts.tsx';
import { editJson, type JsonFile } from '../workspace/json-files.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { useCheck } from './check.ts';
import { Handles, spotAt } from './handles.tsx';
import { Inspector, Verdict } from './inspector.tsx';
import { routeIn, vectorOf } from './shaping.ts';
import { ProblemMarks, Roads, Traces } from './sketch.tsx';
import { type Selection, TOOLS, type Tool } from './tools.ts';
import { type Built, focusOn, Plan, Scenic } from './views.tsx';

export type TrackJson = JsonFile<TrackFile, TrackDefinition>;

/** A build holds up a drag, so the hand must first rest for about as long as one takes. */
const BUILD_MILLISECONDS_PER_METRE = 0.025;
const CLOSE_UP_METRES = 110;

function tryToBuild(definition: TrackDefinition | undefined): { built?: Built; fault?: string } {
  try {
    return definition ? { built: { definition, track: buildTrack(definition) } } : {};
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

/** An undo may have taken it away. */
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
}: {
  source: TrackJson;
  file: TrackFile;
  built: Built;
  fault: string | undefined;
}): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const { track } = built;
  const [picked, select] = useState<Selection>();
  const [tool, setTool] = useState<Tool>();
  const [refusal, setRefusal] = useState<string>();
  const [focus, setFocus] = useState(() => focusOn(file.points.map(vectorOf)));
  const isSound = !fault && !source.fault;
  const [news, check] = useCheck(isSound ? source.checked : undefined);
  const resting = useSettled(track, 300);
  const shapeProblems = useMemo(() => findProblems(resting), [resting]);
  const problems = news?.result?.problems ?? shapeProblems;
  const selection = ifThere(file, picked);

  function edit(label: string, change: (draft: TrackFile) => void): void {
    try {
      editJson(workspace, source, label, change);
      setRefusal(undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setRefusal(error.message);
    }
  }

  function onClick(pixel: Pixel, projection: Projection): void {
    // The drawn track may be a moment behind the file.
    const now = built.definition === source.checked ? built : tryToBuild(source.checked).built;
    const spot = tool && now && spotAt(now.track.routes, pixel, projection);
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
      {news?.result && <Traces result={news.result} projection={projection} />}
      <ProblemMarks {...{ problems, track, projection }} />
      <Handles {...{ file, track, projection, size, selection, select, edit }} />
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
          <Plan {...{ focus, onClick }} hint={placing ?? 'Drag points and pins. Squares are 50 m.'}>
            {overlay}
          </Plan>
          <Scenic
            {...{ built, content, focus, onClick }}
            hint={placing ?? 'Drag to turn, with Shift to slide. A point’s arrow lifts it.'}
          >
            {overlay}
          </Scenic>
        </div>
      </section>
      <aside class="inspector">
        <div class="toolbar">
          <DriveButton race={isSound ? { track: file.id } : undefined} />
          <Button disabled={!isSound} title="Bots drive it" onClick={check}>
            Check
          </Button>
          <Button onClick={() => setFocus(focusOn(file.points.map(vectorOf)))}>Show all</Button>
          <span class="quiet">{Math.round(track.lengthMetres)} m</span>
        </div>
        {(refusal ?? fault) && <Warning>{sentence(String(refusal ?? fault))}</Warning>}
        <FileNote file={source} />
        <Verdict
          {...{ news, problems }}
          onShow={({ atMetres }) =>
            setFocus({
              centre: stationAt(track.routes[0], atMetres).position,
              spanMetres: CLOSE_UP_METRES,
            })
          }
        />
        <Inspector {...{ file, selection, select, edit }} definition={built.definition} />
      </aside>
    </>
  );
}

export function TrackEditor({ source }: { source: TrackJson }): VNode {
  const lengthMetres = useRef(0);
  const definition = useSettled(
    source.checked,
    lengthMetres.current * BUILD_MILLISECONDS_PER_METRE,
  );
  const { built: fresh, fault } = useMemo(() => tryToBuild(definition), [definition]);
  const built = useLastGood(fresh);
  lengthMetres.current = built?.track.lengthMetres ?? 0;
  const isDrawable = source.raw?.points?.every?.((point) => point?.position?.length === 3);
  if (!built || !source.raw || !isDrawable)
    return <Mender file={{ ...source, fault: source.fault ?? fault }} />;
  return <Drawn {...{ source, built, fault }} file={source.raw} />;
}
