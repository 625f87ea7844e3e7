export { FileSystem, type FolderEntry, foldPath, type MountedFile } from './file-system.ts';
export { KINGDOMS_OBJECTION, type Mount, type MountOptions, mount } from './mount.ts';
export { mountOverBase, optionsFor } from './over-base.ts';
export { type Folders, renamedFolders } from './renamed-parts.ts';
