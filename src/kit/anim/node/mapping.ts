// Which of a map's entries apply to which model.
import { resolve } from 'node:path';
import { InputError } from '../../../base/text/index.ts';
import type { Overrides } from '../format.ts';
import type { Finding, ModelDescription } from '../generate/model.ts';
import { findSpelt } from '../generate/names.ts';
import { suggest } from '../nearest.ts';
import type { MapFile } from './read.ts';
import { stemOf, type Target } from './targets.ts';

const fold = (path: string): string => path.normalize().toLowerCase().replaceAll('\\', '/');

function isCalled({ id, file }: Target, key: string): boolean {
  const name = fold(key).replace(/^(?:\.\.?\/|\/)+/, '');
  return name === id || name === fold(stemOf(file)) || fold(resolve(file)).endsWith(`/${name}`);
}

/** One map may serve several runs, so an entry for another model is no error. It may be a slip. */
export function unusedEntries({ file, models }: MapFile, targets: readonly Target[]): InputError[] {
  const files = targets.map((target) => target.id);
  return models
    .filter(({ model }) => !targets.some((target) => isCalled(target, model)))
    .map(({ model, line }) => {
      const message = `no model of this run is called "${model}"; ${suggest(model, files)}`;
      return new InputError(message, { file, line });
    });
}

function hasName(model: ModelDescription, table: keyof Overrides, name: string): boolean {
  const names = (table === 'clips' ? model.clips : model.nodes).map((entry) => entry.name);
  return findSpelt(name, names).length > 0;
}

/**
 * Lays the map over what was stored. An entry for all models passes by one that lacks its clip,
 * unless all do: then it is a slip, and stays to be reported as one.
 */
export function mappedOverrides(
  map: MapFile | undefined,
  target: Target,
  model: ModelDescription,
  allModels: readonly ModelDescription[],
  stored: Overrides | undefined,
): { overrides: Overrides; findings: Finding[] } {
  const overrides = { clips: { ...stored?.clips }, bones: { ...stored?.bones } };
  const findings: Finding[] = [];
  const entries = map?.models.filter((entry) => isCalled(target, entry.model)) ?? [];
  for (const table of ['clips', 'bones'] as const) {
    const own = Object.assign({}, ...entries.map((entry) => entry.overrides[table]));
    for (const [key, name] of Object.entries(map?.shared[table] ?? {})) {
      if (Object.hasOwn(own, key)) continue;
      const isForOthers =
        name !== null &&
        !hasName(model, table, name) &&
        allModels.some((other) => hasName(other, table, name));
      if (!isForOthers) {
        overrides[table][key] = name;
        continue;
      }
      findings.push({
        severity: 'note',
        kind: 'override',
        ...(table === 'clips' ? { slot: key } : { bone: key }),
        message: `the map's "${name}" for "${key}" was passed over, since this model lacks it`,
        candidates: [],
      });
    }
    Object.assign(overrides[table], own);
  }
  return { overrides, findings };
}
