/** The search stops here, since someone may drop a whole disk by mistake. */
const MOST_ENTRIES = 2000;

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  while (entries.length < MOST_ENTRIES) {
    const batch = await new Promise<FileSystemEntry[]>((resolve) =>
      reader.readEntries(resolve, () => resolve([])),
    );
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  return entries.filter(({ name }) => !name.startsWith('.'));
}

/** Lists the files that were dropped, and those in dropped folders. What cannot be read is left out. */
export async function filesIn(dropped: readonly FileSystemEntry[]): Promise<File[]> {
  const entries = [...dropped];
  for (const entry of entries)
    if (entry.isDirectory && entries.length < MOST_ENTRIES)
      entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
  const read = (entry: FileSystemEntry): Promise<File[]> =>
    new Promise((resolve) =>
      (entry as FileSystemFileEntry).file(
        (file) => resolve([file]),
        () => resolve([]),
      ),
    );
  return (await Promise.all(entries.filter(({ isFile }) => isFile).map(read))).flat();
}
