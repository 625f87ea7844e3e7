import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { JsonSchema, Theme } from '../../../game/content/index.ts';
import { IMPORT_RANGES, LINE_KINDS } from '../../../game/track/import/index.ts';
import type { TrackFile } from '../../../game/track/index.ts';
import { Form } from '../form/form.tsx';
import { Modal, Row, Select } from '../parts/controls.tsx';
import { formatCount, withoutFlags } from '../parts/format.ts';
import { Warning } from '../parts/notice.tsx';
import { useContent } from '../workspace/use-workspace.ts';
import { layoutOf } from './building.ts';
import type { CircuitImport, ImportChoices } from './circuit-import.ts';
import { vectorOf } from './shaping.ts';
import { Roads } from './sketch.tsx';
import { focusOn, PlanView } from './views.tsx';

/** An empty box shows what the import chose. */
const choicesSchema = (file: TrackFile | undefined, themes: readonly Theme[]): JsonSchema => ({
  type: 'object',
  properties: {
    kind: { type: 'string', enum: [...LINE_KINDS] },
    scale: { type: 'number', default: 1, ...IMPORT_RANGES.scale },
    widthMetres: { type: 'number', default: file?.road?.widthMetres, ...IMPORT_RANGES.widthMetres },
    reverse: { type: 'boolean' },
    columns: { type: 'string' },
    line: { type: 'integer', ...IMPORT_RANGES.line },
    name: { type: 'string', default: file?.name },
    id: { type: 'string', default: file?.id },
    theme: { type: 'string', enum: themes.map(({ id }) => id) },
  },
});

const metres = (length: number): string => `${formatCount(Math.round(length))} m`;

function Preview({ file }: { file: TrackFile }): VNode {
  const layout = useMemo(() => layoutOf(file), [file]);
  const focus = useMemo(() => focusOn(file.points.map(vectorOf)), [file]);
  return (
    <PlanView focus={focus} hint="North is up." onClick={() => {}}>
      {(projection) => <Roads {...{ layout, projection }} startScale={focus.spanMetres / 300} />}
    </PlanView>
  );
}

function statusOf({ isBusy, outcome, added }: CircuitImport): string {
  if (isBusy) return 'Reading…';
  if (!added) return 'It is not in your mod.';
  const { file, lengthMetres } = added.track;
  const verb = outcome?.track ? 'is' : 'is still';
  return `${file.name}, a ${file.kind ?? 'lap'} of ${metres(lengthMetres)}, ${verb} in your mod.`;
}

export function ImportDialog(props: { circuit: CircuitImport; onClose(): void }): VNode {
  const { circuit, onClose } = props;
  const { choices, outcome } = circuit;
  const { themes } = useContent();
  const layouts = outcome?.layouts ?? [];
  return (
    <Modal title={`Import ${circuit.file.name}`} look="import" onClose={onClose}>
      <p role="status">{statusOf(circuit)}</p>
      <div class="import-columns">
        <div class="circuit-report">
          {outcome?.refusal && <Warning>{withoutFlags(outcome.refusal)}</Warning>}
          {outcome?.track && <Preview file={outcome.track.file} />}
          {outcome?.track?.changes.map((change) => (
            <p key={change}>{withoutFlags(change)}</p>
          ))}
        </div>
        <div class="form">
          {layouts.length > 0 && (
            <Row label="Layout">
              <Select
                label="Layout"
                value={String(choices.layout ?? (outcome?.track ? 1 : ''))}
                options={layouts.map(({ name, lengthMetres }, index) => [
                  String(index + 1),
                  `${index + 1}. ${metres(lengthMetres)}: ${name}`,
                ])}
                onPick={(picked) =>
                  circuit.choose({ ...choices, layout: Number(picked) || undefined })
                }
              />
            </Row>
          )}
          <Form
            schema={choicesSchema(outcome?.track?.file, themes)}
            value={choices}
            onChange={(next, key) =>
              circuit.choose({
                ...(next as ImportChoices),
                ...(key === 'line' && { layout: undefined }),
              })
            }
          />
        </div>
      </div>
    </Modal>
  );
}
