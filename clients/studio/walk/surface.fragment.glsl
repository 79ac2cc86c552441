// A surface as Source draws it: its colour times its baked light. materials.ts sets the defines.
#include <common>

uniform float time, lightIntensity, cutoff, rippleSize;
uniform vec2 scroll;
uniform vec3 glow, mirrorTint, mirrorShape, fogColor, fogRange;
uniform vec4 tint, recolor, flipbook;
uniform mat3 baseUv, modulateUv;
uniform sampler2D base, glowMap, lightmap, mirrorMask, modulate, ripples, sky;
uniform samplerCube mirror;

varying vec2 vUv, vLightUv;
varying vec4 vTone;
varying vec3 vWeights, vNormal, vPlace;

// A flipbook is its columns, rows, frames and frames a second.
vec4 framed(sampler2D picture, vec2 at) {
#ifdef FLIPBOOK
  float frame = floor(mod(time * flipbook.w, flipbook.z));
  vec2 cell = vec2(mod(frame, flipbook.x), floor(frame / flipbook.x));
  return textureGrad(picture, (cell + clamp(fract(at), 0.004, 0.996)) / flipbook.xy, dFdx(at) / flipbook.xy, dFdy(at) / flipbook.xy);
#else
  return texture(picture, at);
#endif
}

#if LAYERS > 0
uniform sampler2D layerMaps[LAYERS];
uniform mat3 layerUvs[LAYERS];
// Its tint and strength; then the vertex weights that paint it, and its mode.
uniform vec4 layerTints[LAYERS], layerWays[LAYERS];

vec3 layered(vec3 under, sampler2D picture, int layer) {
  vec4 over = texture(picture, (layerUvs[layer] * vec3(vUv, 1.0)).xy) * layerTints[layer];
  vec4 way = layerWays[layer];
  float share = layerTints[layer].a;
  if (way.xyz != vec3(0.0)) {
    share = dot(way.xyz, vWeights);
#ifdef MODULATE
    vec2 edge = texture(modulate, (modulateUv * vec3(vUv, 1.0)).xy).rg;
    share = smoothstep(saturate(edge.g - edge.r), saturate(edge.g + edge.r) + 0.001, share);
#endif
  } else if (way.w == 0.0) {
    share = over.a;
  }
  return mix(under, way.w == 0.0 ? over.rgb : way.w == 1.0 ? under + over.rgb : under * over.rgb * (way.w - 1.0), share);
}
#endif

vec3 reflection(vec3 way) {
#if defined(MIRROR)
  return texture(mirror, way).rgb;
#elif defined(SKY)
  return textureLod(sky, equirectUv(way), 0.0).rgb;
#else
  return vec3(0.25);
#endif
}

void main() {
  vec2 at = (baseUv * vec3(vUv, 1.0)).xy + scroll * time;
  vec3 gaze = normalize(vPlace - cameraPosition);
  vec3 normal = normalize(vNormal);
  vec4 texel = framed(base, at);
  vec4 color = texel;
#if defined(CUTOUT)
  color.rgb /= max(color.a, 0.01);
#elif !defined(BLENDS)
  color.a = 1.0;
#endif
#if LAYERS > 0
  color.rgb = layered(color.rgb, layerMaps[0], 0);
#endif
#if LAYERS > 1
  color.rgb = layered(color.rgb, layerMaps[1], 1);
#endif
#if LAYERS > 2
  color.rgb = layered(color.rgb, layerMaps[2], 2);
#endif
  color *= tint * recolor * vTone;
  if (color.a < cutoff) discard;
#ifdef LIGHTMAP
  color.rgb *= texture(lightmap, vLightUv).rgb * lightIntensity;
#endif
#ifdef GLOW
  color.rgb = max(color.rgb, glow * framed(glowMap, at).rgb);
#endif

#if defined(WATER)
  vec2 slope = framed(ripples, vPlace.xz / rippleSize + scroll * time).rg * 2.0 - 1.0;
  normal = normalize(vec3(0.3 * slope.x, -sign(gaze.y), 0.3 * slope.y));
  float grazing = 0.04 + 0.8 * pow(1.0 - saturate(dot(normal, -gaze)), 4.0);
  color = vec4(mix(tint.rgb, reflection(reflect(gaze, normal)), grazing), mix(tint.a, 1.0, grazing));
#elif defined(SHINY)
  vec3 shine = reflection(reflect(gaze, normal)) * mirrorTint;
#if SHINY == 1
  shine *= texture(mirrorMask, at).rgb;
#elif SHINY == 2
  shine *= 1.0 - texel.a;
#endif
  // Its shape is its contrast, its saturation, and its strength head on.
  shine = mix(shine, shine * shine, mirrorShape.x);
  shine = mix(vec3(dot(shine, vec3(0.299, 0.587, 0.114))), shine, mirrorShape.y);
  color.rgb += shine * mix(mirrorShape.z, 1.0, pow(1.0 - saturate(dot(normal, -gaze)), 5.0));
#endif

  // Its range is its start, its end and its greatest density.
  float fog = min(fogRange.z, saturate((distance(vPlace, cameraPosition) - fogRange.x) / (fogRange.y - fogRange.x)));
  gl_FragColor = linearToOutputTexel(vec4(mix(color.rgb, FOG_COLOR, fog * fog), color.a));
#ifdef OPAQUE
  gl_FragColor.a = 1.0;
#endif
#ifdef NEUTRAL
  gl_FragColor.rgb = mix(vec3(NEUTRAL), gl_FragColor.rgb, step(0.01, color.a) * (1.0 - fog));
#endif
}
