export { FileSystem, type FolderEntry, foldPath, type MountedFile } from './file-system.ts';
export { type Folders, type Mount, type MountOptions, mount } from './mount.ts';
