#include <common>
#include <skinning_pars_vertex>

attribute vec2 lightUv;
attribute vec4 tone;
attribute vec3 weights;

varying vec2 vUv, vLightUv;
varying vec4 vTone;
varying vec3 vWeights, vNormal, vPlace;

void main() {
  #include <beginnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <begin_vertex>
  #include <skinning_vertex>
  vUv = uv;
  vLightUv = lightUv;
  vTone = tone;
  vWeights = weights;
  vNormal = mat3(modelMatrix) * objectNormal;
  vPlace = (modelMatrix * vec4(transformed, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}
