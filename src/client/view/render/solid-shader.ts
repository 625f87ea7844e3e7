import { ATMOSPHERE } from './atmosphere-shader.ts';
import { GLOW_MARK } from './model.ts';
import { PAVEMENT } from './pavement-shader.ts';

// Paint and light are linear. Maps, fog and the picture itself are in display colours, so that
// without PER_PIXEL a pixel costs one look-up and one blend, which keeps a software renderer fast.
export const SHARED = /* glsl */ `
#include <common>
${ATMOSPHERE}
uniform vec3 towardsSun, lightUp, sunColour, fromAbove, fromBelow, fillColour, rimColour;
uniform float seconds, viewMetres, hazeShare, unlit;
varying vec4 vPaint;
varying vec4 vFog;
#ifdef MAPPED
  varying vec2 vMapAt;
#endif
#ifdef GLOWS
  varying vec3 vGlow, vGlowAt;
#endif
#ifdef PER_PIXEL
  varying vec3 vNormal, vWorld;
  varying vec2 vFinish;
#endif
#ifdef PAVED
  varying vec3 vLane;
#endif
#ifdef DISSOLVES
  varying float vPresence;
#endif

/** The key light, the sky and the ground, and a fill at the camera that keeps shade round. */
vec3 lightOn(vec3 facing, vec3 toEye, float sunlit) {
  float key = saturate(dot(facing, towardsSun) * 1.15 + 0.06);
  // Level ground sets the exposure, so a wall that faces a low sun is held back.
  key = min(key, 0.5 + key * 0.3) * sunlit;
  float level = dot(facing, lightUp);
  vec3 ambient = mix(fromBelow * 0.62, fromAbove * 0.8, level * 0.5 + 0.5);
  // The ground takes no fill, which would wash out the shadows on it.
  float fill = saturate(dot(facing, toEye) * 1.2 - 0.2) * (1.0 - pow4(saturate(level)));
  return ambient + sunColour * key + fillColour * fill * (1.0 - key * 0.85) * 1.8;
}

/** Leaves middle tones alone, and rolls bright ones off towards white without changing hue. */
vec3 toDisplay(vec3 linear) {
  const float KNEE = 0.7;
  float peak = max(max3(linear), KNEE);
  float rolled = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  vec3 toned = mix(vec3(rolled), linear * rolled / peak, 1.0 / (0.14 * (peak - rolled) + 1.0));
  return pow(max(toned, 0.0), vec3(1.0 / 2.2));
}

/** Without a post pass, this approximates its colour grading. */
vec3 graded(vec3 colour) {
  return mix(vec3(dot(colour, vec3(0.3, 0.59, 0.11))), colour, 1.12) * 1.04;
}

/** How much of a thing's own colour comes through the fog. What glows shows through haze. */
float clearShare(float metres, float glows) {
  float haze = hazeShare * (1.0 - glows * 0.7) * smoothstep(8.0, 260.0, metres);
  return (1.0 - smoothstep(0.2, 1.0, metres / viewMetres)) * (1.0 - haze);
}`;

export const SOLID_VERTEX = /* glsl */ `
${SHARED}
#include <skinning_pars_vertex>
#include <shadowmap_pars_vertex>
uniform vec2 scroll;
uniform float flutter, sway, bob;
#ifdef FINISHED
  attribute vec2 finish;
#else
  uniform vec2 finish;
#endif
#ifdef GLOWS
  attribute vec3 glow, glowAt;
#endif
#ifdef PAVED
  attribute vec3 lane;
#endif
#if defined(DISSOLVES) && defined(USE_INSTANCING)
  attribute float presence;
#else
  uniform float presence;
#endif

void main() {
  mat4 placement = modelMatrix;
  vec3 paint = color.rgb;
  float glows = step(${GLOW_MARK}.0, paint.r);
  paint.r -= glows * ${GLOW_MARK}.0;
  #ifdef USE_INSTANCING
    placement *= instanceMatrix;
  #endif
  #ifdef USE_INSTANCING_COLOR
    // Only the bright parts take a tint: petals do, and stalks do not.
    paint *= mix(vec3(1.0), instanceColor, step(0.33, max(paint.r, paint.g)));
  #endif
  vec3 transformed = position, objectNormal = normal;
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <skinning_vertex>
  if (flutter + sway + bob > 0.0) {
    vec3 at = placement[3].xyz;
    float gust = sin(seconds * 1.7 + at.x * 0.11 + at.z * 0.07) + 0.4 * sin(seconds * 3.9 + at.z);
    transformed.z += flutter * sin(seconds * 6.0 - position.x * 2.6 + at.x) * position.x;
    transformed.xz += sway * gust * sqrt(max(position.y, 0.0)) * vec2(1.0, 0.6);
    transformed.y += bob * max(0.0, sin(seconds * 7.0 + at.x * 12.9 + at.z * 7.3));
  }
  vec4 worldPosition = placement * vec4(transformed, 1.0);
  vec3 facing = normalize(mat3(placement) * objectNormal);
  vec3 toEye = cameraPosition - worldPosition.xyz;
  float metres = length(toEye);
  toEye /= metres;
  vFog = vec4(hazeTowards(-toEye), 1.0 - clearShare(metres, glows));
  #ifdef PER_PIXEL
    vPaint = vec4(paint, glows);
    vNormal = facing;
    vWorld = worldPosition.xyz;
    vFinish = finish;
    vec3 transformedNormal = mat3(viewMatrix) * facing;
    #include <shadowmap_vertex>
  #else
    vec3 lit = graded(toDisplay(paint * lightOn(facing, toEye, 1.0)));
    vPaint = vec4(mix(lit, pow(paint, vec3(1.0 / 2.2)), max(glows, unlit)), glows);
  #endif
  #ifdef MAPPED
    vMapAt = uv + fract(scroll * seconds);
  #endif
  #ifdef GLOWS
    vGlow = glow;
    vGlowAt = glowAt;
  #endif
  #ifdef PAVED
    vLane = lane;
  #endif
  #ifdef DISSOLVES
    vPresence = presence;
  #endif
  gl_Position = projectionMatrix * viewMatrix * worldPosition;
}`;

export const PER_PIXEL = /* glsl */ `
#include <shadowmap_pars_fragment>
uniform bool receiveShadow;
uniform float ripple, bloom;

/** Four filtered taps: a soft edge with no grain. Shadows fade out before their map ends. */
float sunlitShare() {
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    vec3 at = vDirectionalShadowCoord[0].xyz;
    float outside = smoothstep(0.4, 0.49, max3(abs(at - 0.5)));
    if (!receiveShadow || outside >= 1.0) return 1.0;
    at.z += directionalLightShadows[0].shadowBias;
    vec2 aside = vec2(1.0, 0.4) / directionalLightShadows[0].shadowMapSize;
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
      lit += textureLod(directionalShadowMap[0], at + vec3(aside, 0.0), 0.0);
      aside = vec2(-aside.y, aside.x);
    }
    return mix(lit * 0.25, 1.0, outside);
  #else
    return 1.0;
  #endif
}

/** The sky over a dark ground. The horizon is sharper on a glossier surface. */
vec3 mirrored(vec3 direction, float gloss) {
  float height = dot(direction, lightUp), blur = 0.5 - gloss * 0.47;
  if (ripple > 0.0) height = abs(height) + 0.03;
  vec3 sky = airTowards(direction, height);
  return mix(fromBelow * 0.2, sky * sky, smoothstep(-blur - 0.06, blur - 0.06, height));
}

vec3 rippled(vec3 facing, vec3 place) {
  vec2 at = place.xz + place.y * 0.4;
  vec2 slope = texture2D(noiseMap, at * 0.031 + seconds * vec2(0.013, 0.009)).rg
    + texture2D(noiseMap, at.yx * 0.083 - seconds * vec2(0.017, 0.028)).gr - 1.0;
  return normalize(facing + vec3(slope.x, 0.0, slope.y) * ripple);
}

vec3 shade(vec3 paint, vec3 facing, vec3 toEye, vec2 finish, float sunlit) {
  float gloss = finish.x, metal = finish.y;
  float edgeOn = 1.0 - saturate(dot(facing, toEye)), grazing = pow4(edgeOn);
  float level = abs(dot(facing, lightUp));
  vec3 colour = paint * lightOn(facing, toEye, sunlit) * (1.0 - metal * 0.88);
  // Level ground is always seen edge on, so it takes no rim light.
  colour += rimColour * (paint + 0.1 * gloss) * pow3(edgeOn) * (1.0 - level * level);
  if (gloss <= 0.0) return colour;

  vec3 bounce = reflect(-toEye, facing);
  vec3 sky = mirrored(bounce, gloss);
  float coat = gloss * gloss * (0.05 + 0.5 * grazing * edgeOn) * (0.45 + 0.55 * sunlit);
  // Metal mirrors bright bands as well, as in a studio, or it would be black at night.
  float height = dot(bounce, lightUp);
  float bands = smoothstep(-0.1, 0.0, height) * (1.0 - 0.7 * smoothstep(0.25, 0.55, height))
    + smoothstep(0.7, 0.85, abs(height)) * 0.4;
  vec3 studio = (fromAbove + sunColour * 0.6) * bands;
  colour = mix(colour, sky, coat) + paint * metal * (sky * 0.6 + studio * 0.8);
  float tightness = exp2(3.0 + gloss * 4.5);
  float glint = pow(saturate(dot(bounce, towardsSun)), tightness * 0.5) * gloss * gloss;
  float glare = pow(saturate(dot(facing, normalize(toEye + towardsGlow))), tightness * 3.0);
  #ifndef PAVED
    // Lacquer shows a crisp patch of bright sky, in shade too, which is what makes it look wet.
    float lacquer = smoothstep(0.6, 0.85, gloss) * (1.0 - step(0.01, ripple));
    float pane = smoothstep(0.8, 0.86, dot(bounce, normalize(lightUp + toEye * 0.45)));
    colour += (fromAbove * 0.3 + 0.06) * lacquer * (pane + pow3(edgeOn) * (1.0 - level) * 1.2);
    glint += lacquer * smoothstep(0.982, 0.992, dot(bounce, towardsSun));
  #endif
  vec3 shine = sunColour * glint + sunHazeColour * sunHazeColour * glare * gloss * grazing * 1.5;
  return colour + shine * sunlit * mix(vec3(1.0), paint, metal * 0.6);
}`;

export const SOLID_FRAGMENT = /* glsl */ `
${SHARED}
uniform sampler2D map, noiseMap;
uniform float mapGain;
#ifdef GLOWS
  uniform sampler2D glowMap;
#endif
#ifdef GHOSTLY
  uniform float presence;
#endif
#ifdef PER_PIXEL
  ${PER_PIXEL}
#endif
#ifdef PAVED
  ${PAVEMENT}
#endif

void main() {
  #ifdef DISSOLVES
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)));
    if (vPresence < dither) discard;
  #endif
  vec4 texel = vec4(1.0);
  #ifdef MAPPED
    texel = texture2D(map, vMapAt);
    texel.rgb *= mapGain;
  #endif
  #ifdef CUT_OUT
    if (texel.a < 0.5) discard;
  #endif
  vec3 emitted = vec3(0.0);
  float glare = 0.0;
  #ifdef PER_PIXEL
    vec3 facing = normalize(vNormal), toEye = normalize(cameraPosition - vWorld);
    vec2 finish = vFinish;
    float sunlit = sunlitShare();
    #ifdef PAVED
      pave(texel, finish.x, emitted, facing, toEye, sunlit);
    #endif
    if (ripple > 0.0) facing = rippled(facing, vWorld);
    vec3 paint = vPaint.rgb * pow(texel.rgb, vec3(2.2));
    vec3 colour = toDisplay(shade(paint, facing, toEye, finish, sunlit));
    colour = mix(colour, pow(saturate(paint), vec3(1.0 / 2.2)), max(vPaint.a, unlit));
    glare = max(vPaint.a, bloom * smoothstep(0.55, 1.0, max3(colour))) + max3(emitted) * 0.7;
  #else
    #ifdef PAVED
      pave(texel, emitted);
    #endif
    vec3 colour = vPaint.rgb * texel.rgb;
  #endif
  #ifdef GLOWS
    vec3 mapped = pow(texture2D(glowMap, vGlowAt.xy).rgb, vec3(2.2));
    vec3 own = toDisplay(vGlow * mix(vec3(1.0), mapped, vGlowAt.z));
    // Squared display colours add nearly as light does. A bright glow outshines the paint, and so
    // keeps its hue.
    colour = sqrt(colour * colour * pow2(1.0 - max3(own * own)) + own * own);
    #ifdef PER_PIXEL
      glare = max(glare, smoothstep(0.4, 1.0, max3(own)) * 0.7);
    #endif
  #endif
  // What is missing from alpha tells the bloom pass how much a pixel glows.
  gl_FragColor = vec4(mix(colour + emitted, vFog.rgb, vFog.a), 1.0 - glare * (1.0 - vFog.a));
  #ifdef GHOSTLY
    gl_FragColor = vec4(mix(colour, vec3(0.6, 0.92, 1.0), 0.58), presence * (1.0 - vFog.a));
  #endif
}`;
