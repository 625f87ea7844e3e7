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
export type { Finding, ModelDescription, NodeDescription } from './generate/model.ts';
export { Animator } from './machine/animator.ts';
export type { ActiveState, LayerStatus, Sample } from './machine/layer.ts';
