/** The colour of the air in any direction, in display colours. The sky and all fog share it. */
export const ATMOSPHERE = /* glsl */ `
uniform vec3 towardsGlow, hazeColour, sunHazeColour, middleColour, zenithColour;

/** Returns 0 facing away from the sun or moon, and 1 facing it. */
float sunward(vec3 direction) {
  float share = dot(direction, towardsGlow) * 0.5 + 0.5;
  share *= share;
  return share * share;
}

vec3 hazeTowards(vec3 direction) { return mix(hazeColour, sunHazeColour, sunward(direction)); }

vec3 airTowards(vec3 direction, float height) {
  float low = 1.0 - clamp(height * (3.6 - 1.3 * sunward(direction)), 0.0, 1.0);
  vec3 air = mix(middleColour, hazeTowards(direction), low * low);
  return mix(air, zenithColour, smoothstep(0.08, 0.62, height));
}`;
