// `whirlkart/anim/three`. Every name here is promised for good.
export { describeScene, ModelAnimator } from '../../kit/anim/three/index.ts';
