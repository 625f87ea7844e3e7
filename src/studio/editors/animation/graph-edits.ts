// Edits to a layer's states, which update its transitions to match.
import type { Template } from '../../../kit/anim/index.ts';

/** A layer as the file has it, so a key that has a default may be absent. */
export type LayerFile = Template['layers'][number];
export type StateFile = LayerFile['states'][number];
export type TransitionFile = NonNullable<LayerFile['transitions']>[number];

export const sourcesOf = ({ from }: TransitionFile): string[] => [from].flat();

export const isNameTaken = (layer: LayerFile, index: number, wanted: string): boolean =>
  layer.states.some(({ name }, at) => at !== index && name === wanted);

export function replaceState(layer: LayerFile, index: number, state: StateFile): void {
  const old = layer.states[index].name;
  // A half-typed name may be another state's, and must not take over that state's transitions.
  if (isNameTaken(layer, index, state.name)) return;
  const renamed = (name: string): string => (name === old ? state.name : name);
  layer.states[index] = state;
  for (const transition of layer.transitions ?? []) {
    transition.to = renamed(transition.to);
    transition.from = Array.isArray(transition.from)
      ? transition.from.map(renamed)
      : renamed(transition.from);
  }
}

export function removeState(layer: LayerFile, index: number): void {
  const [{ name }] = layer.states.splice(index, 1);
  if (!layer.transitions) return;
  layer.transitions = layer.transitions.flatMap((transition) => {
    const sources = sourcesOf(transition).filter((source) => source !== name);
    if (transition.to === name || sources.length === 0) return [];
    return Array.isArray(transition.from) ? { ...transition, from: sources } : transition;
  });
}

export function freeName(stem: string, taken: readonly { name: string }[]): string {
  let number = 1;
  while (taken.some(({ name }) => name === `${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}
