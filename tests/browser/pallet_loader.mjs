// Runs in the page. Reads a map's pallet by docs/output.md alone.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { RGBELoader } from "three/addons/loaders/RGBELoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

/** @typedef {THREE.Mesh<THREE.BufferGeometry, THREE.Material>} Mesh */
/** @typedef {{ pallet: string, url: string }} Place */

/** @param {THREE.Object3D} root */
export function meshesOf(root) {
  return /** @type {Mesh[]} */ (root.getObjectsByProperty("isMesh", true));
}

/** @template T @param {(url: string) => Promise<T>} load @returns {(url: string) => Promise<T>} */
function once(load) {
  const loaded = new Map();
  return (url) => loaded.get(url) ?? loaded.set(url, load(url)).get(url);
}

const fetchJson = once(async (url) => (await fetch(url)).json());
const loadGltf = once((url) => new GLTFLoader().loadAsync(url));
const loadTexture = once((url) => new THREE.TextureLoader().loadAsync(url));

/** @param {string} barcode @param {string} from The URL of the pallet that it is written in. @returns {Place} */
function resolve(barcode, from) {
  if (!barcode.includes(":")) return { pallet: from, url: from + barcode };
  const [id, file] = barcode.split(":");
  const parts = id.split(".");
  const pallet = `${from}../../${parts.slice(0, 2).join(".")}/${parts.slice(2).join(".")}/`;
  return { pallet, url: pallet + file };
}

/** @param {Place} place */
async function loadMaterial({ pallet, url }) {
  const file = await fetchJson(url);
  const [r, g, b, opacity] = file.water ? [...file.water.fogColor, 0.8] : (file.tint ?? [1, 1, 1, file.glass ? 0.2 : 1]);
  const material = new THREE.MeshBasicMaterial({
    color: new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace),
    opacity,
    transparent: file.alphaMode === "blend",
    depthWrite: file.alphaMode !== "blend",
    blending: file.blendMode === "additive" ? THREE.AdditiveBlending : THREE.NormalBlending,
    alphaTest: file.alphaCutoff ?? 0,
    side: file.renderFace === "both" ? THREE.DoubleSide : THREE.FrontSide,
    userData: file,
  });
  if (file.textures?.baseColor) {
    const map = (material.map = (await loadTexture(resolve(file.textures.baseColor, pallet).url)).clone());
    const wrap = THREE.RepeatWrapping;
    Object.assign(map, { colorSpace: THREE.SRGBColorSpace, flipY: false, wrapS: wrap, wrapT: wrap });
    map.repeat.fromArray(file.flipbook ? [1 / file.flipbook.columns, 1 / file.flipbook.rows] : (file.uvScale ?? [1, 1]));
  }
  return material;
}

/** With what it inherits. @param {Place} place @returns {Promise<{ model: string, slots: Record<string, Place> }>} */
async function loadObject({ pallet, url }) {
  const file = await fetchJson(url);
  const object = file.inherits ? await loadObject(resolve(file.inherits, pallet)) : { model: "", slots: {} };
  if (file.model) object.model = resolve(file.model, pallet).url;
  for (const { components } of Object.values(file.children ?? {})) {
    for (const [slot, barcode] of Object.entries(components?.[0].materials ?? {})) object.slots[slot] = resolve(barcode, pallet);
  }
  return object;
}

/** @param {any} instance @param {string} pallet @param {Float32Array | undefined} light Four values a vertex. */
async function loadInstance(instance, pallet, light) {
  const { model, slots } = await loadObject(resolve(instance.object, pallet));
  const root = clone((await loadGltf(model)).scene);
  let first = instance.vertexLight?.first;
  for (const mesh of meshesOf(root)) {
    const slot = slots[mesh.material.name];
    if (slot) mesh.material = await loadMaterial(slot);
    if (!light || first === undefined) continue;
    const end = first + mesh.geometry.attributes.position.count;
    mesh.geometry = mesh.geometry.clone().setAttribute("color", new THREE.BufferAttribute(light.slice(4 * first, 4 * end), 4));
    mesh.material.vertexColors = mesh.material.userData.shader === "lit";
    first = end;
  }
  return root;
}

/** @param {string} url */
export async function loadPallet(url) {
  const pallet = url.slice(0, url.lastIndexOf("maps/"));
  const map = await fetchJson(url);
  const gltf = await loadGltf(pallet + map.model);
  const loadLight = (/** @type {{ image: string } | undefined} */ light) =>
    light && new RGBELoader().setDataType(light === map.lightmap ? THREE.HalfFloatType : THREE.FloatType).loadAsync(pallet + light.image);
  const lightMap = await loadLight(map.lightmap);
  if (lightMap) Object.assign(lightMap, { flipY: false, channel: map.lightmap.uvSet });
  const vertexLight = /** @type {Float32Array | undefined} */ (/** @type {unknown} */ ((await loadLight(map.vertexLight))?.image.data));

  /** @param {any} renderer */
  async function loadPart(renderer) {
    const part = (await gltf.parser.getDependency("mesh", renderer.mesh)).clone();
    for (const mesh of meshesOf(part)) {
      mesh.material = await loadMaterial(resolve((renderer.materials ?? map.materials)[mesh.material.name], pallet));
      mesh.material.vertexColors = mesh.geometry.hasAttribute("color");
      if (lightMap && mesh.geometry.hasAttribute("uv1") && mesh.material.userData.shader === "lit") {
        Object.assign(mesh.material, { lightMap, lightMapIntensity: Math.PI * map.lightmap.intensity });
      }
    }
    return part;
  }

  const scene = new THREE.Group();
  const backdrop = new THREE.Group();
  if (map.backdrop) {
    backdrop.position.fromArray(map.backdrop.anchor).multiplyScalar(-map.backdrop.scale);
    backdrop.scale.setScalar(map.backdrop.scale);
    scene.add(backdrop);
  }
  if (map.sky) scene.userData.sky = await new RGBELoader().loadAsync(pallet + map.sky.image);
  for (const { position, rotation, scale, components, instance, folder, template } of map.objects) {
    if (template) continue;
    const node = new THREE.Group();
    node.position.fromArray(position);
    node.quaternion.fromArray(rotation);
    node.scale.setScalar(scale ?? 1);
    if (instance?.enabled) node.add(await loadInstance(instance, pallet, vertexLight));
    for (const renderer of components) {
      if (renderer.$type === "dh.renderer" && renderer.visible) node.add(await loadPart(renderer));
    }
    (folder === "backdrop" ? backdrop : scene).add(node);
  }
  return scene;
}
