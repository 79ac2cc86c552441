// An imported map, drawn.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";

import { meshesOf } from "../view/canvas.js";
import { componentsOf, type Fog, type MapFile, type MapObject, type MaterialFile } from "./formats.js";
import { Lightmap, lightTexture } from "./light_images.js";
import { type Drawn, Looks, matrixOf } from "./looks.js";
import { linear, Materials, type Surface } from "./materials.js";
import { once, type Pallets, type Place, resolve } from "./pallet.js";
import { PropLight } from "./prop_light.js";
import { type ObjectState, startsVisible, Thing } from "./things.js";

/** What has only these does nothing by itself. */
const stillKinds = ["dh.renderer", "dh.collider", "dh.boxBrush"];

interface Pool {
  box: THREE.Box3;
  fog: Fog;
}

export class Level {
  /** What could not be loaded, and is drawn plain or not at all. */
  readonly faults = new Set<string>();
  readonly things = new Map<string, Thing>();
  #pools: Pool[] = [];
  #scene = new THREE.Scene();
  #backdrop = new THREE.Scene();
  #backdropCamera = new THREE.PerspectiveCamera();
  #materials: Materials;
  #lightmap?: Lightmap;
  #looks!: Looks;
  #objects: Map<string, MapObject>;

  private constructor(
    readonly map: MapFile,
    private readonly home: Place,
    private readonly pallets: Pallets,
  ) {
    this.#materials = new Materials(pallets, this.#note);
    this.#objects = new Map(map.objects.map((object) => [object.id, object]));
  }

  static async load(map: MapFile, home: Place, pallets: Pallets): Promise<Level> {
    const level = new Level(map, home, pallets);
    await level.#loadLight();
    await level.#loadObjects();
    return level;
  }

  objectOf(id: string): MapObject | undefined {
    return this.#objects.get(id);
  }

  poolAt(point: THREE.Vector3): Pool | undefined {
    return this.#pools.find(({ box }) => box.containsPoint(point));
  }

  apply(state: ObjectState): void {
    const object = this.#objects.get(state.copyOf ?? state.id);
    if (!object) return;
    this.#objects.set(state.id, object);
    for (const { style } of componentsOf(object, "dh.lamp")) this.#lightmap?.setBrightness(style, state.brightness ?? 1);
    const thing = once(this.things, state.id, () => {
      const made = this.#addThing(object);
      if (state.copyOf) this.#looks.of(object).then((look) => made.wear(look), this.#note);
      return made;
    });
    thing.apply(state);
    if (state.copyOf && !state.alive && this.things.delete(state.id)) thing.node.removeFromParent();
  }

  /** Gives the number of draw calls. */
  draw(renderer: THREE.WebGLRenderer, camera: THREE.PerspectiveCamera, seconds: number): number {
    const { backdrop, fog } = this.map;
    this.#materials.uniforms.time.value += seconds;
    for (const thing of this.things.values()) thing.update(seconds, camera);
    renderer.info.reset();
    const far = Object.assign(this.#backdropCamera.copy(camera), { near: 0.02 });
    if (backdrop) far.position.divideScalar(backdrop.scale).add(new THREE.Vector3(...backdrop.anchor));
    far.updateProjectionMatrix();
    const underwater = this.poolAt(camera.position)?.fog;
    this.#materials.setFog(backdrop?.fog, backdrop?.scale);
    renderer.clear();
    renderer.render(this.#backdrop, far);
    this.#materials.setFog(underwater ?? fog);
    renderer.clearDepth();
    renderer.render(this.#scene, camera);
    return renderer.info.render.calls;
  }

  #note = (error: unknown): undefined => void this.faults.add(error instanceof Error ? error.message : `${error}`);

  async #loadLight(): Promise<void> {
    const { map, home, pallets } = this;
    const image = (path?: string) => (path ? pallets.light(resolve(path, home)).catch(this.#note) : undefined);
    const [group] = map.objects.flatMap((object) => componentsOf(object, "dh.lightProbeGroup"));
    const [atlas, layers, vertices, sky, probes] = await Promise.all([
      image(map.lightmap?.image),
      image(map.lightmap?.layerImage),
      image(map.vertexLight?.image),
      image(map.sky?.image),
      group && pallets.bytes(resolve(group.file, home)).catch(this.#note),
    ]);
    const { uniforms } = this.#materials;
    this.#lightmap = atlas && new Lightmap(atlas, map.lightmap?.layers ?? [], layers);
    uniforms.lightmap.value = this.#lightmap?.texture ?? null;
    uniforms.lightIntensity.value = map.lightmap?.intensity ?? 1;
    uniforms.sky.value = sky ? Object.assign(lightTexture(sky), { flipY: true, mapping: THREE.EquirectangularReflectionMapping }) : null;
    this.#backdrop.background = uniforms.sky.value ?? new THREE.Color(0x8fb4d9);
    const props = new PropLight(map.objects, probes && new DataView(probes), probes && (await this.#walls()));
    this.#looks = new Looks(map, home, pallets, this.#materials, { props, vertices });
  }

  async #walls(): Promise<MeshBVH | undefined> {
    const [world] = componentsOf(this.#objects.get("world"), "dh.renderer");
    if (!world) return undefined;
    const { parser } = await this.pallets.model(resolve(this.map.model, this.home));
    const shapes = meshesOf(await parser.getDependency("mesh", world.mesh)).map(({ geometry }) =>
      new THREE.BufferGeometry().setAttribute("position", geometry.attributes.position).setIndex(geometry.index),
    );
    return new MeshBVH(mergeGeometries(shapes));
  }

  #sceneOf({ folder }: MapObject): THREE.Scene {
    return folder === "backdrop" ? this.#backdrop : this.#scene;
  }

  #addThing(object: MapObject): Thing {
    const thing = new Thing(object, this.#looks);
    this.#sceneOf(object).add(thing.node);
    return thing;
  }

  /** All that nothing can change is drawn together, a call for each material. */
  async #loadObjects(): Promise<void> {
    const { objects } = this.map;
    const told = new Set(objects.flatMap(({ connections = [] }) => connections.flatMap(({ targets }) => targets)));
    const isStill = (object: MapObject) =>
      !told.has(object.id) && !object.parent && !object.template && !object.connections?.length && !object.instance?.playsAtStart &&
      object.components.every(({ $type }) => stillKinds.includes($type) || (object.instance && ["dh.animator", "dh.breakable"].includes($type)) || $type === "dh.switch");
    const looks = await Promise.all(objects.map((object) => (isStill(object) && !startsVisible(object) ? undefined : this.#looks.of(object).catch(this.#note))));
    const batches = new Map<string, { scene: THREE.Scene; material: Surface; shapes: THREE.BufferGeometry[] }>();
    for (const [index, object] of objects.entries()) {
      const look = looks[index];
      if (!look?.children.length) continue;
      await this.#addPools(object);
      const meshes = meshesOf(look) as Drawn[];
      if (!isStill(object) || meshes.some((mesh) => mesh instanceof THREE.SkinnedMesh)) {
        once(this.things, object.id, () => this.#addThing(object)).wear(look);
        continue;
      }
      look.applyMatrix4(matrixOf(object));
      look.updateMatrixWorld(true);
      for (const { geometry, material, matrixWorld } of meshes) {
        once(batches, `${object.folder} ${material.id}`, () => ({ scene: this.#sceneOf(object), material, shapes: [] })).shapes.push(geometry.applyMatrix4(matrixWorld));
      }
    }
    for (const { scene, material, shapes } of batches.values()) {
      // Decals lie on what is opaque, and under all else that is clear.
      scene.add(Object.assign(new THREE.Mesh(mergeGeometries(shapes), material), { renderOrder: material.polygonOffset && material.transparent ? -1 : 0 }));
    }
  }

  async #addPools(object: MapObject): Promise<void> {
    for (const { center, size, material } of componentsOf(object, "dh.boxBrush")) {
      const water = (await this.pallets.json<MaterialFile>(resolve(material, this.home)).catch(this.#note))?.water;
      const box = new THREE.Box3().setFromCenterAndSize(new THREE.Vector3(...center), new THREE.Vector3(...size)).applyMatrix4(matrixOf(object));
      const { x, y, z } = linear(water?.fogColor ?? [0.1, 0.2, 0.3]);
      this.#pools.push({ box, fog: { color: [x, y, z], start: -4, end: water?.atDistance ?? 12, maxDensity: 1 } });
    }
  }
}
