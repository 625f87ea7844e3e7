/** Long enough for any browser to have begun the download. */
const KEEP_MILLISECONDS = 60_000;

export function download(name: string, content: BlobPart): void {
  const type = content instanceof Blob ? content.type : 'application/octet-stream';
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
