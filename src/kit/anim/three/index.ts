export { ModelAnimator } from './model-animator.ts';
export { describeScene, type SceneClip, type SceneNode } from './scene.ts';
