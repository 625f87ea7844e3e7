/** Signs on the track are lettered once, so the font has to be there first. It never rejects. */
export function loadSignFont(): Promise<unknown> {
  return document.fonts.load('700 1em Fredoka').catch(() => undefined);
}
