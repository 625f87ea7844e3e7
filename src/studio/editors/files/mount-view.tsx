import type { VNode } from 'preact';
import { groupBy } from '../../../base/math/index.ts';
import { counted } from '../../../kit/ta/index.ts';
import { baseName, formatBytes, formatCount } from '../parts/format.ts';
import { perProject, useStudio } from '../shell/project.ts';

const winnersByLayer = perProject(({ files }) => groupBy(files.files(), ({ layer }) => layer));

/** The layers in the order in which the game looks through them. */
export function MountView(): VNode {
  const { project } = useStudio();
  const winners = winnersByLayer(project);
  return (
    <article>
      <header class="heading">
        <h1>What is mounted</h1>
        <p>The first layer that holds a path wins the whole file, and hides the copies below.</p>
      </header>
      <ol class="card layers">
        {project.files.layers.map((layer, index) => {
          const hidden = layer.files.length - (winners.get(layer)?.length ?? 0);
          const bytes = layer.files.reduce((sum, { size }) => sum + size, 0);
          return (
            <li>
              <small>
                {index + 1}. {layer.kind}
              </small>
              <b title={layer.name}>{baseName(layer.name)}</b>
              {hidden > 0 && <span class="warning">{formatCount(hidden)} hidden</span>}
              <span class="quiet">
                {counted(layer.files.length, 'file')}, {formatBytes(bytes)}
              </span>
            </li>
          );
        })}
      </ol>
    </article>
  );
}
