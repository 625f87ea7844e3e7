export * from './accepted-file.ts';
export * from './archive-file.ts';
export * from './extract.ts';
export { FOLDER_LIMITS, fileOnDisk, openFolder } from './folder.ts';
export * from './installs/install.ts';
export { mountPaths, openSource } from './open.ts';
export * from './pack-folder.ts';
