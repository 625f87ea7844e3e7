// Layered animation. A template describes a state machine, `generateController` binds it to one
// model's clips and bones, and an `Animator` runs the result.
export {
  CONTROLLER,
  type Controller,
  formatController,
  type Overrides,
  parseController,
  parseTemplate,
  TEMPLATE,
  type Template,
} from './format.ts';
export { type BoneMatches, matchBones } from './generate/bones.ts';
export { type Generated, type GenerateOptions, generateController } from './generate/controller.ts';
export {
  clipNameOf,
  type Finding,
  type ModelDescription,
  type NodeDescription,
} from './generate/model.ts';
export { ANY_STATE } from './graph.ts';
export { Animator } from './machine/animator.ts';
export type { ActiveState, LayerStatus, Sample } from './machine/layer.ts';
