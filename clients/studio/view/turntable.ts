// A GLB that turns by itself until it is dragged.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { h } from "../dom.js";
import { fitCanvas, makeRenderer, meshesOf } from "./canvas.js";

export class Turntable {
  readonly canvas = h("canvas", { ariaLabel: "3D view. Drag to turn it, and scroll to come closer." });
  #camera = new THREE.PerspectiveCamera(30);
  #scene = new THREE.Scene();
  #content = new THREE.Group();
  #cut = new THREE.Plane(new THREE.Vector3(0, -1, 0));
  #controls?: OrbitControls;

  /** `lookDown` is the camera's slope. */
  async show(glb: ArrayBuffer, { lookDown }: { lookDown: number }): Promise<GLTF> {
    const controls = (this.#controls ??= this.#start());
    const gltf = await new GLTFLoader().parseAsync(glb, "");
    for (const { geometry, material } of meshesOf(this.#content)) {
      for (const used of [geometry, material, ...Object.values(material).filter((value) => value?.isTexture)]) used.dispose();
    }
    this.#content.clear().add(gltf.scene).updateMatrixWorld(true);
    for (const mesh of meshesOf(gltf.scene)) {
      mesh.frustumCulled = false;
      // Or a cut would leave walls hollow.
      if (!mesh.material.transparent) mesh.material.side = THREE.DoubleSide;
    }
    const { center, radius } = new THREE.Box3().setFromObject(gltf.scene, true).getBoundingSphere(new THREE.Sphere());
    controls.target.copy(center);
    controls.autoRotate = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#camera.position.set(1, lookDown, -0.4).setLength(3.7 * radius).add(center);
    Object.assign(this.#camera, { near: radius / 100, far: 40 * radius });
    this.cutAt(1e6);
    return gltf;
  }

  cutAt(height: number): void {
    this.#cut.constant = height;
  }

  #start(): OrbitControls {
    const renderer = makeRenderer({ canvas: this.canvas, alpha: true });
    renderer.clippingPlanes = [this.#cut];
    const sun = new THREE.DirectionalLight(0xffffff, 1.6);
    sun.position.set(1, 2.5, 1.7);
    this.#scene.add(this.#content, sun, new THREE.HemisphereLight(0xffffff, 0x8088a0, 1.9));
    const controls = new OrbitControls(this.#camera, this.canvas);
    controls.addEventListener("start", () => (controls.autoRotate = false));
    const clock = new THREE.Clock();
    renderer.setAnimationLoop(() => {
      const seconds = clock.getDelta();
      if (!this.canvas.isConnected) return;
      controls.update(seconds);
      fitCanvas(renderer, this.#camera);
      renderer.render(this.#scene, this.#camera);
    });
    return controls;
  }
}
