export * from './curves.ts';
export * from './envelopes.ts';
export * from './filters.ts';
export * from './mastering.ts';
export * from './signal.ts';
export * from './sources.ts';
export * from './space.ts';
