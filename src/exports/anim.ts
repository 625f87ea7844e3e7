// `whirlkart/anim`. Every name here is promised for good.

export { InputError } from '../base/text/index.ts';
export {
  type ActiveState,
  Animator,
  type Controller,
  type Finding,
  type Generated,
  generateController,
  type LayerStatus,
  type ModelDescription,
  parseController,
  parseTemplate,
  type Sample,
  type Template,
} from '../kit/anim/index.ts';
