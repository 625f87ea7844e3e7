const CHROMIUM_MASK = 'WebKit WebGL';

/**
 * Whether to filter textures anisotropically. Mesa's software driver, which Linux uses when it has
 * none for the graphics card, takes minutes over one frame of road that way.
 */
export function canSharpenTextures(
  context: WebGLRenderingContext | WebGL2RenderingContext,
): boolean {
  const name = context.getParameter(context.RENDERER);
  // Firefox gives the name itself, and warns if the extension is asked for.
  const details = name === CHROMIUM_MASK && context.getExtension('WEBGL_debug_renderer_info');
  return !/llvmpipe/.test(details ? context.getParameter(details.UNMASKED_RENDERER_WEBGL) : name);
}
