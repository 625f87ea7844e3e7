/** Signs are lettered only once, so their font must load first. This promise never rejects. */
export function loadSignFont(): Promise<unknown> {
  return document.fonts.load('700 1em Fredoka').catch(() => undefined);
}
