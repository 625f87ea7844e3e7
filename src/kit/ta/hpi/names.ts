const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

export function isArchiveName(path: string): boolean {
  return /\.(hpi|ufo|ccx|gp3|kmp)$/i.test(path);
}

/**
 * Why a path could lead outside the folder that it is written under, if it could. The rules are the
 * same on every system, so that a mod which unpacks on one unpacks on all.
 */
export function dangerInPath(path: string): string | undefined {
  if (path.startsWith('/')) return 'the path is absolute';
  if (path.includes('\\')) return 'the name holds a backslash';
  if (path.includes(':')) return 'the name holds a colon, which marks a drive on Windows';
  if (/[^ -~\x80-\uffff]/.test(path)) return 'the name holds a control character';
  for (const part of path.split('/')) {
    if (part === '') return 'part of the path is empty';
    // Windows drops dots and spaces from the end of a name.
    if (/^[. ]+$/.test(part)) return `"${part}" in the path could lead out of the folder`;
    if (DEVICE.test(part)) return `"${part}" names a device on Windows`;
  }
  return undefined;
}
