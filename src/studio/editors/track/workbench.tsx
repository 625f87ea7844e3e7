// A track's tools, its two views and its inspector.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { InputError, unlessRefused } from '../../../base/text/index.ts';
import {
  findProblems,
  type Meshes,
  MissingMeshError,
  type TrackDefinition,
  type TrackFile,
} from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';
import { Button, useDropTarget } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { type Pixel, useDebounced, useKeys } from '../parts/gestures.ts';
import { Warning } from '../parts/notice.tsx';
import type { Projection } from '../parts/orbit.ts';
import { DriveButton } from '../workspace/drive.tsx';
import { FileNote, useLastGood } from '../workspace/file-parts.tsx';
import { editJson, type JsonFile } from '../workspace/json-files.ts';
import { isModel } from '../workspace/meshes.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { pickAt } from './actions.ts';
import { type Builder, type Built, extentOf, layoutOf } from './building.ts';
import { useCheck } from './check.ts';
import { CheckSummary } from './check-summary.tsx';
import { dragTrack } from './dragging.ts';
import type { Editing } from './editing.ts';
import { Handles } from './handles.tsx';
import { Inspector } from './inspector.tsx';
import { LevelMap, LevelMarks } from './level/level-map.tsx';
import { LEVEL_TOOLS, LevelStatus } from './level/level-panel.tsx';
import { partsNamed } from './level/parts.ts';
import { useLevel } from './level/use-level.ts';
import type { Click, HandleProps } from './picking.ts';
import { piecesOf } from './pieces.ts';
import { attempt, replaceContents, routeIn } from './shaping.ts';
import { Corners, ProblemMarks, Roads, Traces } from './sketch.tsx';
import { isOnRoad, type Selection } from './tools.ts';
import type { ModelDrop } from './use-drop.tsx';
import { useTools } from './use-tools.tsx';
import { focusOn, PerspectiveView, PlanView } from './views.tsx';
import { Figures } from './world/figures.tsx';
import { figuresOf } from './world/grips.ts';
import { useModelShelf } from './world/models.tsx';
import { canBreakTrack, thingIn } from './world/things.ts';
import { PROP_TOOL } from './world/world-tools.ts';

/** Laying out a long road would stall a drag, so it waits until the pointer has rested about as long. */
const LAYOUT_MILLISECONDS_PER_METRE = 0.01;
const CLOSE_UP_METRES = 110;

export interface WorkbenchProps {
  readonly source: JsonFile<TrackFile, TrackDefinition>;
  /** The choices for the level that wait in the address. */
  readonly find: string | undefined;
  readonly drop: ModelDrop;
  /** The file as the workspace has it. */
  readonly saved: TrackFile;
  readonly built: Built;
  readonly build: Builder;
  readonly meshes: Meshes;
  readonly fault: string | undefined;
}

/** Says whether the selection still exists, since an undo may have removed it. */
function isThere(file: TrackFile, meshes: Meshes, at: Selection): boolean {
  if (at.kind === 'part') {
    const mesh = meshes.get(file.level?.mesh ?? '');
    return mesh !== undefined && partsNamed(mesh, at.name).length > 0;
  }
  if (!isOnRoad(at)) return thingIn(file, at) !== undefined;
  const owner = routeIn(file, at.route);
  return (at.kind === 'feature' ? owner?.features : owner?.points)?.[at.index] !== undefined;
}

export function Workbench(props: WorkbenchProps): VNode {
  const { source, saved, find, drop, built, build, meshes, fault } = props;
  const [workspace, content, models] = [useWorkspace(), useContent(), useModelShelf()];
  const { track } = built;
  const [preview, setPreview] = useState<TrackFile>();
  const [picked, select] = useState<Selection>();
  const [pickedTool, setTool] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const [focus, setFocus] = useState(() => focusOn(extentOf(built)));
  const showAll = (): void => setFocus(focusOn(extentOf(built)));
  // The views hold still while the maker clicks along the way.
  useLayoutEffect(() => {
    if (pickedTool !== LEVEL_TOOLS.via) showAll();
  }, [built.definition.level?.scale, built.definition.kind === 'arena']);
  const file = preview ?? saved;
  const isSound = !fault && !source.fault;
  const [progress, check] = useCheck(isSound ? source.checked : undefined, meshes);
  const shapeProblems = useMemo(() => findProblems(track), [track]);
  const problems = progress?.result?.problems ?? shapeProblems;
  const selection = useMemo(
    () => (picked && isThere(file, meshes, picked) ? picked : undefined),
    [picked, saved, meshes],
  );
  const pieces = useMemo(
    () => [file, ...(file.branches ?? [])].flatMap((_, route) => piecesOf(file, route)),
    [file],
  );
  const laidOut = useDebounced(
    file,
    (track.course?.lengthMetres ?? 0) * LAYOUT_MILLISECONDS_PER_METRE,
  );
  const layout = useLastGood(useMemo(() => unlessRefused(() => layoutOf(laidOut)), [laidOut])) ?? {
    routes: track.course?.routes ?? [],
    areas: track.look.areas,
  };
  const figures = useMemo(() => figuresOf({ file, layout, built }), [file, layout, built]);
  const levelState = useLevel(
    source.path,
    useLastGood(source.checked) ?? built.definition,
    meshes,
    find,
  );
  // Until a level has a course, a click is for its road.
  const seeksRoad = file.kind === 'arena' && (levelState?.kind ?? 'arena') !== 'arena';
  const seekingTool = levelState?.via.length ? LEVEL_TOOLS.via : LEVEL_TOOLS.road;
  const tool = pickedTool ?? (seeksRoad ? seekingTool : undefined);

  const editing: Editing = {
    ...{ file, built, selection, select, tool, setTool },
    routesNow: () => ((laidOut !== saved && unlessRefused(() => layoutOf(saved))) || layout).routes,
    show: (centre) => setFocus({ centre, spanMetres: CLOSE_UP_METRES }),
    edit(label, change, mustBuild = false): boolean {
      const outcome = attempt(() =>
        editJson(workspace, source, label, (draft) => {
          change(draft);
          // A track that is broken already may need several changes to mend it.
          if (mustBuild && isSound) unlessMeshIsComing(() => build(draft));
        }),
      );
      setRefusal(outcome instanceof InputError ? outcome.message : undefined);
      return !(outcome instanceof InputError);
    },
  };
  const level = levelState && track.look.level && { ...editing, ...levelState };
  const tools = useTools(editing, level, models);
  useKeys(['Escape'], () => (pickedTool ? setTool(undefined) : select(undefined)));

  const drag: HandleProps['drag'] = (down, label, kind, fileAt) =>
    dragTrack(
      down,
      { start: file, fileAt, build: canBreakTrack(kind) ? build : undefined },
      setPreview,
      (result) => {
        editing.edit(label, (draft) => replaceContents(draft, result.file));
        setRefusal(result.refusal);
      },
    );
  const onClick = (click: Click): void =>
    tools.inHand ? tools.inHand.use(click) : pickAt(editing, click);
  const [isOver, dropEvents] = useDropTarget((files) => {
    if (!files.some(isModel)) return drop.asCircuits(files);
    drop.asAnything(files, {
      level,
      onProps(baked): void {
        models.add(baked);
        tools.load(PROP_TOOL.label, baked[0].hash);
        setTool(PROP_TOOL.label);
      },
    });
  }, true);

  const { routes } = layout;
  const overlay = (projection: Projection, size: Pixel): ComponentChildren => {
    const handles = { file, built, routes, projection, size, selection, select, pieces, drag };
    return (
      <g class={`${tools.inHand ? 'placing' : ''} ${level ? 'on-level' : ''}`}>
        <Roads {...{ layout, projection }} />
        {progress?.result && <Traces result={progress.result} projection={projection} />}
        <ProblemMarks {...{ problems, routes, projection }} />
        {level && <LevelMarks {...level} projection={projection} />}
        <Handles {...handles} />
        {!seeksRoad && <Figures {...handles} figures={figures} />}
        <Corners corners={tools.corners} isJoined projection={projection} />
      </g>
    );
  };
  const placing = tools.inHand && `${tools.inHand.hint}. ${tools.inHand.how}.`;
  return (
    <>
      <section class={isOver ? 'stage over' : 'stage'} {...dropEvents}>
        {tools.bar}
        <div class="track-views">
          <PlanView
            {...{ focus, onClick }}
            hint={placing ?? 'Drag points and pins. Squares are 50 m.'}
            backdrop={(projection, size) =>
              level && <LevelMap {...level} {...{ projection, size }} />
            }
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
          <Button onClick={showAll}>Show all</Button>
          <span class="quiet" data-testid="length">
            {routes.length > 0 ? `${Math.round(routes[0].lengthMetres)} m` : !seeksRoad && 'Arena'}
          </span>
        </div>
        {(refusal ?? fault) && <Warning>{sentence(String(refusal ?? fault))}</Warning>}
        <FileNote file={source} />
        {level && <LevelStatus {...level} />}
        <CheckSummary
          {...{ progress, problems }}
          kind={built.definition.kind}
          onShow={({ atMetres }) =>
            routes[0] && editing.show(stationAt(routes[0], atMetres).position)
          }
        />
        <Inspector
          {...editing}
          {...{ pieces, figures, models, level }}
          onLevelFiles={(files) => level && drop.asChange(files, level)}
        />
      </aside>
    </>
  );
}

/** The builder has only the meshes that the file named before, and a new one is loaded after the edit. */
function unlessMeshIsComing(build: () => unknown): void {
  try {
    build();
  } catch (error) {
    if (!(error instanceof MissingMeshError)) throw error;
  }
}
