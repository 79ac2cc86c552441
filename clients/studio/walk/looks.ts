// What a map's object looks like, as meshes in its own frame.
import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import { meshesOf } from "../view/canvas.js";
import { componentsOf, type Instance, type MapFile, type MapObject } from "./formats.js";
import { cubeTexture } from "./light_images.js";
import type { Materials, Surface } from "./materials.js";
import { type LightImage, once, type Pallets, type Place, resolve } from "./pallet.js";
import type { PropLight } from "./prop_light.js";
import { waterSurfaces } from "./water.js";

export type Drawn = THREE.Mesh<THREE.BufferGeometry, Surface>;

/** With the attributes of surface.vertex.glsl, all as floats, so that any two can be merged. */
function uniform(source: THREE.BufferGeometry): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry();
  const { count } = source.attributes.position;
  const wanted = [["position", "position", 3], ["normal", "normal", 3], ["uv", "uv", 2], ["lightUv", "uv1", 2], ["tone", "color", 4], ["weights", "color_1", 3]] as const;
  for (const [name, from, size] of wanted) {
    const values = new Float32Array(count * size).fill(name === "tone" ? 1 : 0);
    const given = source.attributes[from] as THREE.BufferAttribute | undefined;
    for (let part = 0; given && part < Math.min(size, given.itemSize); part++) {
      for (let vertex = 0; vertex < count; vertex++) values[vertex * size + part] = given.getComponent(vertex, part);
    }
    geometry.setAttribute(name, new THREE.BufferAttribute(values, size));
  }
  for (const name of ["skinIndex", "skinWeight"]) if (source.hasAttribute(name)) geometry.setAttribute(name, source.attributes[name]);
  return geometry.setIndex(source.index ?? [...Array(count).keys()]);
}

export const matrixOf = ({ position, rotation, scale = 1 }: { position: number[]; rotation: number[]; scale?: number }): THREE.Matrix4 =>
  new THREE.Matrix4().compose(new THREE.Vector3().fromArray(position), new THREE.Quaternion().fromArray(rotation), new THREE.Vector3().setScalar(scale));

export class Looks {
  #mirrors = new Map<string, Promise<THREE.Texture | undefined>>();
  #probes: MapObject[];

  constructor(
    private readonly map: MapFile,
    private readonly home: Place,
    private readonly pallets: Pallets,
    private readonly materials: Materials,
    private readonly light: { props: PropLight; vertices?: LightImage },
  ) {
    this.#probes = map.objects.filter((object) => componentsOf(object, "dh.reflectionProbe").length > 0);
  }

  /** Its `animations` are its model's. */
  async of(object: MapObject, skin?: number): Promise<THREE.Group> {
    const parts = [
      ...componentsOf(object, "dh.renderer").map(({ mesh, materials }) => this.#brushes(object, mesh, materials ?? this.map.materials)),
      ...this.#water(object).map(async ({ geometry, material, center }) =>
        new THREE.Mesh(uniform(geometry), await this.materials.get(resolve(material, this.home), false, this.#mirror(undefined, center))),
      ),
      ...componentsOf(object, "dh.sprite").map(async ({ size: [width, height], pivot: [x, y] = [0.5, 0.5], material, upright }) => {
        const square = new THREE.PlaneGeometry(width, -height).translate((0.5 - x) * width, (y - 0.5) * height, 0);
        square.setIndex([0, 1, 2, 2, 1, 3]);
        return Object.assign(new THREE.Mesh(uniform(square), await this.materials.get(resolve(material, this.home), false)), { userData: { facesViewer: true, upright } });
      }),
      ...(object.instance ? [this.#prop(object, object.instance, skin)] : []),
    ];
    const group = new THREE.Group();
    for (const part of await Promise.all(parts)) group.add(part).animations.push(...part.animations);
    return group;
  }

  #water(object: MapObject) {
    const own = componentsOf(object, "dh.boxBrush");
    // Their boxes are placed from their objects.
    const neighbours = own.length > 0 ? this.map.objects.filter(({ position }) => `${position}` === `${object.position}`) : [];
    return waterSurfaces(own, neighbours.flatMap((other) => componentsOf(other, "dh.boxBrush")));
  }

  /** By its name, or else the nearest. */
  #mirror(name: string | undefined, [x, y, z]: number[]): () => Promise<THREE.Texture | undefined> {
    return async () => {
      const away = ({ position }: MapObject) => Math.hypot(position[0] - x, position[1] - y, position[2] - z);
      const probe = this.#probes.find((one) => one.name === name) ?? [...this.#probes].sort((one, other) => away(one) - away(other))[0];
      const [{ image, resolution } = { image: "", resolution: 0 }] = componentsOf(probe, "dh.reflectionProbe");
      return image ? once(this.#mirrors, image, async () => cubeTexture(await this.pallets.light(resolve(image, this.home)), resolution)) : undefined;
    };
  }

  async #brushes(object: MapObject, index: number, barcodes: Record<string, string>): Promise<THREE.Object3D> {
    const { parser } = await this.pallets.model(resolve(this.map.model, this.home));
    const group = new THREE.Group();
    const dressed = meshesOf(await parser.getDependency("mesh", index)).map(async ({ geometry, material }) => {
      const barcode = barcodes[material.name] ?? this.map.materials[material.name];
      const probe = geometry.userData.dh?.reflectionProbe;
      const mirror = probe || object.id !== "world" ? this.#mirror(probe, object.position) : undefined;
      return new THREE.Mesh(uniform(geometry), await this.materials.get(barcode ? resolve(barcode, this.home) : undefined, geometry.hasAttribute("uv1"), mirror));
    });
    for (const mesh of await Promise.all(dressed)) group.add(mesh);
    return group;
  }

  async #prop(object: MapObject, instance: Instance, skin?: number): Promise<THREE.Object3D> {
    const { model, slots, parts } = await this.pallets.prop(resolve(instance.skins?.[skin ?? ""] ?? instance.object, this.home));
    const gltf = await this.pallets.model(model);
    const moves = Boolean(instance.clips?.length ?? instance.playsAtStart) || meshesOf(gltf.scene).some((mesh) => mesh instanceof THREE.SkinnedMesh);
    const root = moves ? Object.assign(clone(gltf.scene), { animations: gltf.animations }) : new THREE.Group();
    for (const [name, { mesh, enabled }] of moves ? [] : Object.entries(parts).sort(([, one], [, other]) => (one.mesh ?? 0) - (other.mesh ?? 0))) {
      if (mesh !== undefined && (instance.children?.[name]?.enabled ?? enabled ?? true)) root.add((await gltf.parser.getDependency("mesh", mesh)).clone());
    }
    const meshes = meshesOf(root);
    const mirror = this.#mirror(instance.reflectionProbe, object.position);
    const surfaces = await Promise.all(meshes.map(({ material }) => this.materials.get(slots[material.name], false, mirror)));
    meshes.forEach((mesh, index) => Object.assign(mesh, { geometry: uniform(mesh.geometry), material: surfaces[index], morphTargetInfluences: undefined }));
    this.#illuminate(object, root, meshes as Drawn[]);
    return root;
  }

  #illuminate(object: MapObject, root: THREE.Object3D, meshes: Drawn[]): void {
    const place = matrixOf(object);
    const { vertices, props } = this.light;
    const baked = object.instance?.vertexLight;
    const isBaked = vertices && baked?.count === meshes.reduce((sum, { geometry }) => sum + geometry.attributes.tone.count, 0);
    const bounds = new THREE.Box3().setFromObject(root).applyMatrix4(place).getBoundingSphere(new THREE.Sphere());
    const shade = isBaked ? undefined : props.at(bounds.center, bounds.radius);
    const [normal, light] = [new THREE.Vector3(), new THREE.Vector3()];
    let pixel = baked?.first ?? 0;
    for (const mesh of meshes) {
      const { tone, normal: normals } = mesh.geometry.attributes;
      const turn = mesh instanceof THREE.SkinnedMesh ? place : place.clone().multiply(mesh.matrixWorld);
      for (let vertex = 0; mesh.material.userData.shader === "lit" && vertex < tone.count; vertex++) {
        if (shade) shade(normal.fromBufferAttribute(normals, vertex).transformDirection(turn), light);
        else light.fromArray(vertices?.data ?? [], 4 * (pixel + vertex)).multiplyScalar(this.map.vertexLight?.intensity ?? 1);
        tone.setXYZ(vertex, light.x, light.y, light.z);
      }
      pixel += tone.count;
    }
  }
}
