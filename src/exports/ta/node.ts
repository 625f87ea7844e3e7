export { extractFiles, mountPaths, openArchiveFile, openFolder } from '../../ta/node/index.ts';
