export * from './clips.ts';
export * from './document.ts';
export * from './joint.ts';
export * from './looks.ts';
export * from './shapes.ts';
export * from './space.ts';
