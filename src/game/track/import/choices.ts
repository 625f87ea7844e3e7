// What the command and the studio both need before they import.

export const IMPORT_RANGES = {
  scale: { minimum: 0.0001, maximum: 10_000 },
  widthMetres: { minimum: 6, maximum: 60 },
  line: { minimum: 1, maximum: 9999 },
} as const;

/** `Monza.track.json` and `Monza.fit.gz` both give `Monza`. */
export const stemOf = (fileName: string): string =>
  fileName.replace(/(\.track)?\.[^.]*(\.(gz|zip))?$/i, '');
