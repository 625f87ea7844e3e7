import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatController, type LayerStatus, type Template } from '../../../kit/anim/index.ts';
import { Button, Modal } from '../parts/controls.tsx';
import { DriveButton } from '../workspace/drive.tsx';
import { FileNote } from '../workspace/file-parts.tsx';
import { editJson, type JsonFile } from '../workspace/json-files.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { Clips, type Scrub } from './clips.tsx';
import { type Chosen, Graph } from './graph.tsx';
import { freeName, type LayerFile, type StateFile, type TransitionFile } from './graph-edits.ts';
import { GraphInspector, Mapping } from './inspector.tsx';
import { ModelPreview } from './model-preview.tsx';
import { applyTemplate, bind, type ModelEntry, type OpenModel } from './models.ts';
import { RosterForm } from './roster-form.tsx';

const VIEWS = ['States', 'Clips', 'Mapping', 'Figures'] as const;

interface ModelEditorProps {
  readonly model: OpenModel;
  readonly source: JsonFile<Template, Template>;
  /** The latest version of the template that had no fault. */
  readonly template: Template;
  /** All the models that use the template. */
  readonly siblings: readonly ModelEntry[];
}

export function ModelEditor({ model, source, template, siblings }: ModelEditorProps): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const [view, setView] = useState<(typeof VIEWS)[number]>('States');
  const [place, setPlace] = useState<{ layer: number; chosen?: Chosen | undefined }>({ layer: 0 });
  const [scrub, setScrub] = useState<Scrub>({
    clip: model.description.clips[0]?.name ?? '',
    share: 0,
  });
  const [status, setStatus] = useState<{ layers: readonly LayerStatus[] }>();
  const [report, setReport] = useState<readonly string[]>();
  const generated = useMemo(() => bind(model, template), [model, template]);
  const isApplied = useMemo(
    () => formatController(generated.controller) === formatController(model.controller),
    [generated],
  );
  const written = source.raw ?? template;
  // An undo may have removed the chosen layer or state.
  const layerIndex = Math.min(place.layer, written.layers.length - 1);
  const layer = written.layers[layerIndex];
  const chosen =
    place.chosen && layer[`${place.chosen.kind}s`]?.[place.chosen.index] ? place.chosen : undefined;
  const choose = (next: Chosen | undefined): void => setPlace({ layer: layerIndex, chosen: next });
  const edit = (label: string, change: (draft: Template) => unknown): void =>
    editJson(workspace, source, label, change);

  function addState(): void {
    edit('Add a state', ({ layers }) =>
      layers[layerIndex].states.push({ name: freeName('state', layer.states) } as StateFile),
    );
    choose({ kind: 'state', index: layer.states.length });
  }

  function addLayer(): void {
    edit('Add a layer', ({ layers }) =>
      layers.push({ name: freeName('layer', layers), states: [{ name: 'rest' }] } as LayerFile),
    );
    setPlace({ layer: written.layers.length });
  }

  function connect(from: string, to: string): void {
    const transitions = [
      ...(layer.transitions ?? []),
      { from, to, afterPasses: 1 } as TransitionFile,
    ];
    edit('Add a transition', ({ layers }) => Object.assign(layers[layerIndex], { transitions }));
    choose({ kind: 'transition', index: transitions.length - 1 });
  }

  const apply = async (entries: readonly ModelEntry[]): Promise<void> =>
    setReport(await workspace.queueEdit(() => applyTemplate(workspace, template, entries)));
  const own = siblings.filter(({ file }) => file);
  const rider = (['kart', 'driver'] as const).flatMap((role) => {
    const entry = content[`${role}s`].find((each) => each.model === model.entry.id);
    return entry ? [[role, entry.id]] : [];
  });
  return (
    <>
      <section class="stage">
        <ModelPreview
          model={model}
          controller={generated.controller}
          scrub={view === 'Clips' && scrub.clip ? scrub : undefined}
          onFrame={(layers) => view === 'States' && setStatus({ layers })}
        />
        <div class="toolbar">
          {VIEWS.map((name) => (
            <Button key={name} aria-pressed={name === view} onClick={() => setView(name)}>
              {name}
            </Button>
          ))}
          <span class="gap" />
          {view === 'States' && (
            <>
              {written.layers.map(({ name }, index) => (
                <Button
                  key={index}
                  aria-pressed={index === layerIndex}
                  title={`Now: ${status?.layers[index]?.state}`}
                  onClick={() => setPlace({ layer: index })}
                >
                  {name}
                </Button>
              ))}
              <Button onClick={addLayer}>+ Layer</Button>
              <Button onClick={addState}>+ State</Button>
            </>
          )}
        </div>
        {view === 'States' && (
          <Graph {...{ layer, chosen, choose, connect }} status={status?.layers[layerIndex]} />
        )}
        {view === 'Clips' && (
          <Clips
            key={scrub.clip}
            {...{ model, scrub, setScrub, edit }}
            template={written}
            controller={generated.controller}
            showState={(at, index) => setPlace({ layer: at, chosen: { kind: 'state', index } })}
          />
        )}
        {view === 'Mapping' && <Mapping {...{ model, template, generated }} />}
        {view === 'Figures' && <RosterForm id={model.entry.id} />}
      </section>
      <aside class="inspector">
        <div class="toolbar">
          <DriveButton race={{ track: content.tracks[0].id, ...Object.fromEntries(rider) }} />
          <Button disabled={own.length === 0 || !!source.fault} onClick={() => apply(own)}>
            Apply to my models
          </Button>
          <Button
            disabled={!!source.fault}
            title="Built-in models are copied into your mod"
            onClick={() => apply(siblings)}
          >
            To all
          </Button>
        </div>
        {!isApplied && <p class="warning">The game plays this once you apply the template.</p>}
        <FileNote file={source} />
        <GraphInspector {...{ layerIndex, chosen, choose, edit }} template={written} />
      </aside>
      {report && (
        <Modal title={`Applied the ${template.id} template`} onClose={() => setReport(undefined)}>
          <pre>{report.join('\n')}</pre>
        </Modal>
      )}
    </>
  );
}
