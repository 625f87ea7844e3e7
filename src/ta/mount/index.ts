export { FileSystem, type FolderEntry, foldPath, type MountedFile } from './file-system.ts';
export { type Folders, KINGDOMS_OBJECTION, type Mount, type MountOptions, mount } from './mount.ts';
