import { ATMOSPHERE } from './atmosphere-shader.ts';

// The sky sits on the far plane and is drawn last, so only the pixels that show it are paid for.
// Its triangles cover each other in the order in which they were added.
export const SKY_VERTEX = /* glsl */ `
varying vec3 vDirection, vPaint;
varying vec2 vAt;
flat varying int vFill;
void main() {
  vDirection = position;
  vPaint = pow(color.rgb, vec3(1.0 / 2.2));
  vAt = uv;
  vFill = int(normal.x + 0.5);
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * position * 100.0, 1.0);
  gl_Position.z = gl_Position.w * 0.999999;
}`;

const HEAVENS = /* glsl */ `
vec3 scatter(vec3 cell) {
  cell = fract(cell * vec3(0.1031, 0.103, 0.0973));
  cell += dot(cell, cell.yxz + 33.33);
  return fract((cell.xxy + cell.yxx) * cell.zyx);
}

vec3 stars(vec3 direction, float count, float size) {
  vec3 cell = floor(direction * count), luck = scatter(cell);
  float apart = length(direction * count - cell - 0.3 - luck * 0.4) / size;
  float twinkle = 0.85 + 0.15 * sin(seconds * 3.0 + luck.y * 40.0);
  vec3 tint = mix(vec3(0.7, 0.85, 1.0), vec3(1.0, 0.9, 0.75), luck.z);
  return tint * pow2(saturate(1.0 - apart)) * luck.x * luck.x * twinkle * 2.6;
}

vec4 noiseAround(vec3 point) {
  vec3 weights = point * point / dot(point, point);
  return noiseAt(point.yz) * weights.x + noiseAt(point.zx) * weights.y + noiseAt(point.xy) * weights.z;
}

vec3 nebula(vec3 direction) {
  vec4 broad = noiseAround(direction * 0.36);
  #ifdef DETAILED
    vec4 fine = noiseAround(direction * 0.8 + broad.rgr * 0.16);
  #else
    vec4 fine = broad;
  #endif
  float belt = 1.0 - abs(dot(direction, vec3(0.35, 0.85, 0.4)));
  float density = smoothstep(0.4, 0.9, broad.r * 0.6 + fine.g * 0.3 + belt * belt * 0.24);
  vec3 gas = mix(veilColours[0], veilColours[1], smoothstep(-0.5, 0.5, direction.x + (fine.r - 0.5) * 3.0));
  return gas * density * (0.45 + fine.g * 0.6) + pow4(density) * vec3(0.4, 0.33, 0.3);
}

vec3 aurora(vec3 direction, float turns) {
  vec3 sum = vec3(0.0);
  for (float curtain = 0.0; curtain < CURTAINS; curtain++) {
    float angle = turns * PI2;
    float hem = 0.2 + curtain * 0.13 + 0.07 * sin(angle * (3.0 + curtain) + curtain * 2.0 + seconds * 0.06)
      + 0.025 * sin(angle * 11.0 + curtain - seconds * 0.13);
    float rise = direction.y - hem;
    vec4 rays = noiseAt(vec2(turns * 7.0 + rise * 0.12, curtain * 0.3 + seconds * 0.006));
    float strength = smoothstep(-0.015, 0.02, rise) * exp(-max(rise, 0.0) * (17.0 - rays.g * 17.0));
    strength *= smoothstep(-0.9, 0.6, sin(angle * 2.0 + curtain * 2.6)) * (0.3 + rays.r);
    sum += mix(veilColours[0], veilColours[1], smoothstep(0.02, 0.2, rise)) * strength;
  }
  return sum * 0.75 * (1.0 - smoothstep(0.6, 0.9, direction.y));
}

/** Where a direction falls on a disc that faces the eye, in radii from its centre. */
vec2 onDisc(vec3 direction, vec3 centre, float radius) {
  vec3 right = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
  vec2 at = vec2(dot(direction, right), dot(direction, cross(right, centre)));
  return at / (radius * max(dot(direction, centre), 0.001));
}

vec3 withPlanet(vec3 behind, vec3 direction) {
  vec2 at = mat2(0.94, -0.34, 0.34, 0.94) * onDisc(direction, vec3(-0.56, 0.2, -0.804), 0.27);
  float radii = length(at), ring = length(at * vec2(1.0, 4.0));
  if (radii > 2.2) return behind;
  vec3 facing = vec3(at, sqrt(saturate(1.0 - radii * radii)));
  float latitude = at.y + facing.z * 0.22 + noiseAt(at * 0.4).g * 0.07;
  vec3 globe = mix(vec3(0.86, 0.4, 0.36), vec3(1.0, 0.87, 0.62), smoothstep(0.3, 0.65, noiseAt(vec2(0.3, latitude * 0.5)).g));
  globe = mix(vec3(0.1, 0.06, 0.26), globe, smoothstep(-0.2, 0.75, dot(facing, vec3(-0.72, 0.42, 0.5))));
  globe += vec3(0.3, 0.4, 0.9) * pow4(1.0 - facing.z) * 0.6;
  float solid = 1.0 - smoothstep(0.99, 1.0, radii);
  vec3 colour = mix(behind + vec3(0.2, 0.2, 0.5) * exp((1.0 - max(radii, 1.0)) * 14.0), globe, solid);
  float dust = smoothstep(1.3, 1.36, ring) * (1.0 - smoothstep(2.05, 2.15, ring));
  dust *= smoothstep(0.25, 0.55, noiseAt(vec2(ring * 0.6, 0.6)).g) * (1.0 - solid * step(0.0, at.y));
  return mix(colour, vec3(0.95, 0.8, 0.72) * (0.8 - at.x * 0.12), dust * 0.9);
}

vec3 withSun(vec3 behind, vec3 direction) {
  float radii = length(direction - towardsGlow) / sunRadius;
  float disc = 1.0 - smoothstep(0.96, 1.02, radii);
  #ifdef MOON
    vec2 at = onDisc(direction, towardsGlow, sunRadius);
    vec3 face = discColour * (0.72 + 0.33 * smoothstep(0.35, 0.6, noiseAt(at * 0.22).r) - pow2(at.x + 0.4) * 0.1);
    return mix(behind + discColour * 0.4 * exp(-radii * 0.55), face, disc);
  #else
    vec3 halo = discColour * (0.6 * exp(-radii * 0.7) + 0.3 * exp(-radii * 0.2));
    return mix(behind + saturate(halo) * (1.0 - behind * 0.8), discColour * 0.4 + 0.68, disc);
  #endif
}`;

export const SKY_FRAGMENT = /* glsl */ `
#include <common>
${ATMOSPHERE}
uniform sampler2D map, noiseMap;
uniform vec3 discColour, cloudLight, cloudShade, veilColours[2];
uniform float seconds, sunRadius, veil;
varying vec3 vDirection, vPaint;
varying vec2 vAt;
flat varying int vFill;

vec4 noiseAt(vec2 at) { return textureLod(noiseMap, at, 0.0); }
float turnsOf(vec3 direction) { return atan(direction.x, direction.z) / PI2; }
${HEAVENS}

/** High cloud, drawn out by the wind. */
vec3 withVeil(vec3 behind, vec3 direction) {
  vec2 at = direction.xz / (max(direction.y, 0.0) + 0.16) * vec2(0.05, 0.13) + seconds * 0.0012;
  vec4 broad = noiseAt(at);
  float density = broad.r;
  #ifdef DETAILED
    density = broad.r * 0.72 + noiseAt(at * 2.7 + broad.g * 0.12).g * 0.28;
  #endif
  density += veil * 0.2 - 0.6;
  vec3 cloud = mix(cloudLight, cloudShade, saturate(density * 7.0 + direction.y - sunward(direction) * 0.6) * veil);
  return mix(behind, cloud, smoothstep(0.0, 0.16, density) * smoothstep(0.03, 0.2, direction.y) * (0.3 + veil * 0.65));
}

vec3 air(vec3 direction) {
  vec3 colour = airTowards(direction, direction.y);
  #ifdef NEBULA
    colour = mix(hazeTowards(direction), zenithColour, 0.4) + nebula(direction);
    float darkness = 1.0;
  #else
    float darkness = smoothstep(0.08, 0.4, direction.y);
  #endif
  #ifdef STARRY
    colour += stars(direction, 46.0, 0.2) * darkness;
    #ifdef DETAILED
      colour += stars(direction.zxy, 110.0, 0.3) * darkness * 0.45;
    #endif
  #endif
  #ifdef AURORA
    colour += aurora(direction, turnsOf(direction));
  #endif
  #ifdef PLANET
    colour = withPlanet(colour, direction);
  #endif
  #ifndef NEBULA
    // The fog meets the sky at the horizon, so nothing may brighten it there.
    colour = mix(colour, withSun(colour, direction), smoothstep(0.0, 0.06, direction.y));
    if (veil > 0.0) colour = withVeil(colour, direction);
  #else
    colour = withSun(colour, direction);
  #endif
  return colour;
}

vec4 cloud(vec3 direction) {
  vec4 puff = textureLod(map, vAt, 0.0);
  float fray = 0.5;
  #ifdef DETAILED
    fray = noiseAt(vAt * 5.0 + seconds * 0.003).g;
  #endif
  vec2 slope = puff.rg * 2.0 - 1.0;
  // The red of a cloud's paint is 1 if its picture runs with the azimuth, and 0 if it is mirrored.
  float aside = cross(direction, towardsGlow).y * (vPaint.r * 2.0 - 1.0), behind = sunward(direction);
  float lit = 0.36 + slope.x * aside * 0.6 + slope.y * 0.5 * LIT_FROM + (puff.b - 0.3) * 0.8 * LIT_FROM;
  lit += (fray - 0.5) * 0.3 + (1.0 - puff.a) * behind * 0.5 + 0.12 - behind * 0.2;
  vec3 colour = mix(cloudShade, cloudLight, smoothstep(0.0, 0.9, lit));
  colour += discColour * pow4(behind) * (1.0 - puff.a) * 0.25;
  colour = mix(airTowards(direction, direction.y), colour, 0.95 * smoothstep(-0.02, 0.16, direction.y));
  return vec4(colour, smoothstep(0.1, 0.5, puff.a * (0.5 + fray)) * smoothstep(0.0, 0.03, direction.y));
}

vec3 skyline(vec3 direction) {
  vec3 colour = vPaint;
  vec2 at = vec2(turnsOf(direction), direction.y);
  if (vFill == 3) {
    vec2 pane = at * vec2(900.0, 130.0);
    vec3 luck = scatter(vec3(floor(pane), 7.0));
    vec2 inside = smoothstep(0.1, 0.3, min(fract(pane), 1.0 - fract(pane)));
    colour += mix(vec3(1.0, 0.7, 0.35), vec3(0.3, 0.8, 1.0), step(0.6, luck.y)) * inside.x * inside.y * pow4(luck.x) * 0.8;
  } else {
    #ifdef DETAILED
      colour *= 0.9 + 0.2 * noiseAt(at * vec2(11.0, 2.2)).g;
    #endif
  }
  return mix(hazeTowards(direction), colour, sqrt(saturate(vAt.x)) * 0.95);
}

void main() {
  vec3 direction = normalize(vDirection);
  if (vFill == 0) gl_FragColor = vec4(air(direction), 1.0);
  else if (vFill == 1) gl_FragColor = cloud(direction);
  else gl_FragColor = vec4(skyline(direction), 1.0);
}`;
