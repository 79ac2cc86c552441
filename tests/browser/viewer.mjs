// Runs in the page. Draws an import as Source does: its colour times its baked light, and no other light.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { loadPallet, meshesOf } from "./pallet_loader.mjs";

/**
 * @typedef {object} View
 * @property {number[]} [position] In meters. Without one, the camera steps back until it sees everything.
 * @property {number} yaw Degrees as Source counts them, as is the pitch.
 * @property {number} pitch
 * @property {string} [clip] An animation of a GLB to pose it in.
 * @property {number} [seconds]
 * @property {string[]} [shapes] Morph targets to turn on.
 * @property {string} [bone] Its `position` is then from that bone.
 */

/** @param {string} url */
async function loadGlb(url) {
  const gltf = await new GLTFLoader().loadAsync(url);
  for (const light of gltf.scene.getObjectsByProperty("isLight", true)) light.visible = false;
  for (const mesh of meshesOf(gltf.scene)) {
    mesh.visible = !mesh.userData.collider;
    const source = /** @type {THREE.MeshPhysicalMaterial} */ (mesh.material);
    if (source.transmission) {
      const adds = source.emissive.getHex() !== 0;
      const blending = adds ? THREE.AdditiveBlending : THREE.MultiplyBlending;
      const [map, color] = adds ? [source.emissiveMap, source.emissive] : [source.map, source.color];
      mesh.material = new THREE.MeshBasicMaterial({ map, color, blending, transparent: true, depthWrite: false });
    } else if (source.isMeshStandardMaterial) {
      const { map, color, opacity, transparent, alphaTest, side, depthWrite, vertexColors } = source;
      const light = source.userData.gltfExtensions?.MOZ_lightmap;
      const lightMap = light ? source.aoMap : null;
      if (lightMap) lightMap.colorSpace = THREE.SRGBColorSpace;
      const lightMapIntensity = Math.PI * (light?.intensity ?? 1);
      mesh.material = new THREE.MeshBasicMaterial({
        map, color, opacity, transparent, alphaTest, side, depthWrite, vertexColors, lightMap, lightMapIntensity,
      });
    }
    mesh.frustumCulled = false;
  }
  gltf.scene.animations = gltf.animations;
  return gltf.scene;
}

/** @param {THREE.Object3D} content @param {View} view @param {number} aspect */
function cameraFor(content, { position, yaw, pitch, bone = "" }, aspect) {
  const camera = new THREE.PerspectiveCamera(position ? 70 : 30, aspect, 0.1, 100000);
  // A yaw of 0 looks along +X, and a positive pitch looks down.
  camera.rotation.set(THREE.MathUtils.degToRad(-pitch), THREE.MathUtils.degToRad(yaw - 90), 0, "YXZ");
  if (position) {
    camera.position.fromArray(position);
    if (bone) camera.position.add(content.getObjectByName(bone)?.getWorldPosition(new THREE.Vector3()) ?? new THREE.Vector3());
  } else {
    const { center, radius } = new THREE.Box3().setFromObject(content, true).getBoundingSphere(new THREE.Sphere());
    camera.position.copy(center);
    camera.translateZ(3.6 * radius);
  }
  return camera;
}

/** @param {string} url @param {View[]} views @param {number} width @param {number} height */
export async function render(url, views, width, height) {
  const content = await (url.endsWith(".glb") ? loadGlb(url) : loadPallet(url));
  const scene = new THREE.Scene().add(content);
  const { sky } = content.userData;
  scene.background = sky ? Object.assign(sky, { mapping: THREE.EquirectangularReflectionMapping }) : new THREE.Color(0x8fb4d9);
  const mixer = new THREE.AnimationMixer(content);
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(width, height);
  return views.map((view) => {
    mixer.stopAllAction();
    for (const clip of content.animations.filter(({ name }) => name === view.clip)) mixer.clipAction(clip).play();
    mixer.setTime(view.seconds ?? 0);
    for (const { morphTargetDictionary = {}, morphTargetInfluences = [] } of meshesOf(content)) {
      for (const [name, index] of Object.entries(morphTargetDictionary)) morphTargetInfluences[index] = view.shapes?.includes(name) ? 1 : 0;
    }
    scene.updateMatrixWorld(true);
    renderer.render(scene, cameraFor(content, view, width / height));
    return renderer.domElement.toDataURL("image/png");
  });
}
