export { extractFiles, mountPaths, openArchiveFile, openFolder } from '../../kit/ta/node/index.ts';
