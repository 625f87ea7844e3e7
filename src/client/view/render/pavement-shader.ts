/** One repeat of a pavement's map covers this much road, each way. */
export const PAVEMENT_METRES = 8;

/**
 * Wear that never repeats, over a pavement's map, whose alpha is what glows in its seams. The
 * attribute `lane` holds the half width, the racing line's offset, and how hard karts corner.
 */
export const PAVEMENT = /* glsl */ `
uniform vec3 seamColour, dustColour, neonColours[2];
uniform float rubber, repairs, wetness;

/** Darkens the racing line and dusts the edges. Returns how much rubber there is. */
float wear(inout vec4 texel, vec2 metres, float streaks, float blotches) {
  float line = 1.0 - smoothstep(0.0, 4.2, abs(metres.x - vLane.y));
  float laid = saturate(line * (0.5 + vLane.z * 0.6) * streaks * rubber);
  float inset = vLane.x - abs(metres.x);
  float dust = 1.0 - smoothstep(0.0, 1.0 + blotches * 5.0, inset);
  texel.rgb *= (1.0 - laid * 0.42) * mix(vec3(1.0), dustColour, dust * dust);
  return laid;
}

#ifdef PER_PIXEL
void pave(inout vec4 texel, inout float gloss, out vec3 emitted, vec3 facing, vec3 toEye, float sunlit) {
  vec2 metres = vMapAt * ${PAVEMENT_METRES}.0;
  vec4 broad = texture2D(noiseMap, metres * vec2(0.017, 0.0113));
  vec2 crooked = texture2D(noiseMap, metres * 0.19).rg;
  vec4 close = texture2D(noiseMap, metres * 0.06 + broad.gr * 0.07 + crooked * 0.016);
  vec4 streaks = texture2D(noiseMap, vec2((metres.x - vLane.y) * 0.11, metres.y * 0.0017));
  float grain = texel.g;
  emitted = seamColour * texel.a * 1.3 * smoothstep(0.3, 0.62, broad.r + 0.12 * sin(seconds + broad.g * 9.0));
  texel.rgb *= 0.8 + broad.r * 0.26 + streaks.g * 0.14;
  float laid = wear(texel, metres, smoothstep(0.2, 0.7, streaks.g) + streaks.b * 0.5, close.g);

  vec2 plot = metres / vec2(5.0, 13.0);
  float luck = rand(floor(plot) * 0.37 + 0.11);
  vec2 beyond = (abs(fract(plot) - 0.5) - vec2(0.16 + luck * 2.0, 0.3 - luck * 2.0)) * vec2(5.0, 13.0);
  float border = max(beyond.x, beyond.y) + (close.g - 0.5) * 0.2;
  float soft = fwidth(metres.x) + fwidth(metres.y) * 0.5 + 0.02;
  float repaired = step(luck, 0.09) * repairs;
  texel.rgb *= 1.0 - repaired * 0.13 * (1.0 - smoothstep(-soft, soft, border));
  float tar = repaired * (1.0 - smoothstep(0.03, 0.05 + soft, abs(border))) * 0.06 / (0.04 + soft);
  float crack = (1.0 - smoothstep(0.015, 0.04, close.a)) * smoothstep(0.58, 0.7, broad.g) * repairs;
  texel.rgb *= 1.0 - 0.33 * max(tar, crack);

  float puddle = wetness * smoothstep(0.44, 0.56, broad.g * 0.6 + close.r * 0.4);
  texel.rgb *= 1.0 - puddle * 0.2;
  gloss = saturate(gloss * (1.0 + (grain - 1.0) * 1.6) + laid * 0.1 + puddle * 0.3);
  if (wetness <= 0.0) return;
  // Distant signs smear into upright streaks on a wet road.
  vec3 level = normalize(toEye - facing * dot(facing, toEye));
  vec2 signs = textureLod(noiseMap, level.xz * 0.55 + level.y * 0.4 + close.b * 0.004, 0.0).rg;
  vec3 neon = mix(neonColours[0], neonColours[1], smoothstep(0.42, 0.58, signs.r));
  float smear = smoothstep(0.46, 0.7, signs.g) * pow3(1.0 - saturate(dot(facing, toEye)));
  emitted += neon * smear * (0.24 * wetness + puddle * 0.6) * grain * grain * (0.35 + 0.65 * sunlit);
}
#else
void pave(inout vec4 texel, out vec3 emitted) {
  emitted = seamColour * texel.a * 0.95;
  wear(texel, vMapAt * ${PAVEMENT_METRES}.0, 0.8, 0.5);
}
#endif`;
