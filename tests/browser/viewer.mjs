// Runs in the page. Draws an import as Source does: its colour times its baked light, and no other light.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { RGBELoader } from "three/addons/loaders/RGBELoader.js";

/** @typedef {{ position: number[], yaw: number, pitch: number }} View Meters, and degrees as Source counts them. */
/** @typedef {THREE.Mesh<THREE.BufferGeometry, THREE.Material>} Mesh */

/** @param {string} url */
const fetchJson = async (url) => (await fetch(url)).json();

/** @param {THREE.Object3D} root */
function meshesOf(root) {
  return /** @type {Mesh[]} */ (root.getObjectsByProperty("isMesh", true));
}

/** @param {string} url */
async function loadGlb(url) {
  const gltf = await new GLTFLoader().loadAsync(url);
  for (const mesh of meshesOf(gltf.scene)) {
    const source = /** @type {THREE.MeshPhysicalMaterial} */ (mesh.material);
    if (source.transmission) {
      const adds = source.emissive.getHex() !== 0;
      const blending = adds ? THREE.AdditiveBlending : THREE.MultiplyBlending;
      mesh.material = new THREE.MeshBasicMaterial({ map: source.emissiveMap ?? source.map, blending, transparent: true });
    } else if (source.isMeshStandardMaterial) {
      const { map, color, opacity, transparent, alphaTest, side, depthWrite, aoMap: lightMap } = source;
      if (lightMap) lightMap.colorSpace = THREE.SRGBColorSpace;
      const lightMapIntensity = Math.PI * (source.userData.gltfExtensions?.MOZ_lightmap.intensity ?? 1);
      mesh.material = new THREE.MeshBasicMaterial({
        map, color, opacity, transparent, alphaTest, side, depthWrite, lightMap, lightMapIntensity,
      });
    }
  }
  return gltf.scene;
}

/** @param {string} barcode @param {string} from The URL of the pallet that it is written in. */
function resolve(barcode, from) {
  if (!barcode.includes(":")) return { pallet: from, url: from + barcode };
  const [id, file] = barcode.split(":");
  const parts = id.split(".");
  const pallet = `${from}../../${parts.slice(0, 2).join(".")}/${parts.slice(2).join(".")}/`;
  return { pallet, url: pallet + file };
}

/** @param {string} barcode @param {string} from */
async function loadMaterial(barcode, from) {
  const { pallet, url } = resolve(barcode, from);
  const file = await fetchJson(url);
  const [r, g, b, opacity] = file.tint ?? [1, 1, 1, 1];
  const material = new THREE.MeshBasicMaterial({
    color: new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace),
    opacity,
    transparent: file.alphaMode === "blend",
    blending: file.blendMode === "additive" ? THREE.AdditiveBlending : THREE.NormalBlending,
    alphaTest: file.alphaCutoff ?? 0,
    side: file.renderFace === "both" ? THREE.DoubleSide : THREE.FrontSide,
    userData: file,
  });
  if (file.textures?.baseColor) {
    material.map = await new THREE.TextureLoader().loadAsync(resolve(file.textures.baseColor, pallet).url);
    const wrap = THREE.RepeatWrapping;
    Object.assign(material.map, { colorSpace: THREE.SRGBColorSpace, flipY: false, wrapS: wrap, wrapT: wrap });
  }
  return material;
}

/** @param {string} url */
async function loadPallet(url) {
  const pallet = url.slice(0, url.lastIndexOf("maps/"));
  const map = await fetchJson(url);
  const gltf = await new GLTFLoader().loadAsync(pallet + map.model);
  const lightMap = map.lightmap ? await new RGBELoader().loadAsync(pallet + map.lightmap.image) : null;
  if (lightMap) Object.assign(lightMap, { flipY: false, channel: map.lightmap.uvSet });

  const materials = new Map();
  for (const [slot, barcode] of Object.entries(map.materials)) {
    const material = await loadMaterial(barcode, pallet);
    if (lightMap && material.userData.shader === "lit") {
      Object.assign(material, { lightMap, lightMapIntensity: Math.PI * map.lightmap.intensity });
    }
    materials.set(slot, material);
  }

  const scene = new THREE.Group();
  for (const { position, rotation, components } of map.objects) {
    for (const renderer of components) {
      if (renderer.$type !== "dh.renderer" || !renderer.visible) continue;
      const part = (await gltf.parser.getDependency("mesh", renderer.mesh)).clone();
      part.position.fromArray(position);
      part.quaternion.fromArray(rotation);
      for (const mesh of meshesOf(part)) mesh.material = materials.get(mesh.material.name);
      scene.add(part);
    }
  }
  return scene;
}

/** @param {string} url @param {View[]} views @param {number} width @param {number} height */
export async function render(url, views, width, height) {
  const scene = new THREE.Scene().add(await (url.endsWith(".glb") ? loadGlb(url) : loadPallet(url)));
  scene.background = new THREE.Color(0x8fb4d9);
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(width, height);
  return views.map(({ position, yaw, pitch }) => {
    const camera = new THREE.PerspectiveCamera(70, width / height, 0.1, 2000);
    camera.position.fromArray(position);
    // A yaw of 0 looks along +X, and a positive pitch looks down.
    camera.rotation.set(THREE.MathUtils.degToRad(-pitch), THREE.MathUtils.degToRad(yaw - 90), 0, "YXZ");
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL("image/png");
  });
}
