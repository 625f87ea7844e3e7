export * from './lists.ts';
export * from './random.ts';
export * from './scalar.ts';
export * from './trigonometry.ts';
export * from './vector.ts';
