// `whirlkart/anim`. Every name here is promised for good.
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
} from '../anim/index.ts';
export { InputError } from '../text/index.ts';
