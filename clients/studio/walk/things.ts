// The objects that the runtime can move, hide or change.
import * as THREE from "three";

import type { Result } from "../daemon.js";
import { meshesOf } from "../view/canvas.js";
import { componentsOf, type MapObject } from "./formats.js";
import type { Drawn, Looks } from "./looks.js";
import { linear, recolored } from "./materials.js";

export type ObjectState = Result<"play.step">["objects"][number];

export const startsVisible = (object: MapObject): boolean =>
  object.visible ?? ([...componentsOf(object, "dh.renderer"), ...componentsOf(object, "dh.sprite")].every(({ visible }) => visible !== false) && (object.instance?.enabled ?? true));

export class Thing {
  readonly node = new THREE.Group();
  #mixer?: THREE.AnimationMixer;
  #clip?: ObjectState["clip"];
  #skin: number;
  #color = "";
  #recolor = new THREE.Vector4(1, 1, 1, 1);
  #sprites: THREE.Object3D[] = [];

  constructor(
    readonly object: MapObject,
    private readonly looks: Looks,
  ) {
    this.#skin = object.instance?.skin ?? 0;
    this.#place(object);
    this.node.visible = !object.template && startsVisible(object);
    if (object.instance?.playsAtStart) this.#clip = { name: object.instance.playsAtStart, time: 0, rate: 1 };
  }

  wear(look: THREE.Group): void {
    this.node.clear().add(look);
    this.#sprites = look.children.filter(({ userData }) => userData.facesViewer);
    // A skeleton can carry a mesh far from where it was.
    for (const mesh of meshesOf(look)) mesh.frustumCulled = look.animations.length === 0 || !(mesh instanceof THREE.SkinnedMesh);
    this.#mixer = look.animations.length > 0 ? new THREE.AnimationMixer(look) : undefined;
    this.#play();
    if (this.#color) this.#paint();
  }

  apply(state: ObjectState): void {
    this.#place(state);
    this.node.visible = state.alive && state.visible;
    if (state.clip) {
      this.#clip = state.clip;
      this.#play();
    }
    if (state.skin !== this.#skin && this.object.instance?.skins?.[state.skin]) void this.looks.of(this.object, (this.#skin = state.skin)).then((look) => this.wear(look));
    const tint = this.object.tint ?? [1, 1, 1, 1];
    if (state.color.every((value, index) => Math.abs(value - (tint[index] ?? 1)) < 0.004) && !this.#color) return;
    // Its materials have the first tint in them.
    const [now, first] = [linear(state.color, state.color[3]), linear(tint, tint[3])];
    this.#recolor.copy(now).divide(first.max(new THREE.Vector4(0.002, 0.002, 0.002, 0.002)));
    const color = this.#recolor.w < 1 ? "clear" : "tinted";
    if (this.#color !== (this.#color = color)) this.#paint();
  }

  update(seconds: number, camera: THREE.Camera): void {
    if (!this.node.visible) return;
    this.#mixer?.update(seconds);
    for (const sprite of this.#sprites) {
      const facing = sprite.userData.upright ? new THREE.Quaternion().setFromEuler(new THREE.Euler(0, camera.rotation.y, 0)) : camera.quaternion;
      sprite.quaternion.copy(this.node.quaternion).invert().multiply(facing);
    }
  }

  #place({ position, rotation, scale = 1 }: { position: number[]; rotation: number[]; scale?: number }): void {
    this.node.position.fromArray(position);
    this.node.quaternion.fromArray(rotation);
    this.node.scale.setScalar(scale);
  }

  #paint(): void {
    for (const mesh of meshesOf(this.node) as Drawn[]) mesh.material = recolored(mesh.material, this.#recolor);
  }

  #play(): void {
    const clip = this.node.children[0]?.animations.find(({ name }) => name === this.#clip?.name);
    if (!clip || !this.#mixer || !this.#clip) return;
    this.#mixer.stopAllAction();
    const loops = componentsOf(this.object, "dh.animator")[0]?.animations.find((one) => one.clip === clip.name)?.loops ?? true;
    const action = this.#mixer.clipAction(clip).setLoop(loops ? THREE.LoopRepeat : THREE.LoopOnce, Infinity).play();
    const time = loops && clip.duration > 0 ? this.#clip.time % clip.duration : Math.min(this.#clip.time, clip.duration);
    Object.assign(action, { time, timeScale: this.#clip.rate, clampWhenFinished: true });
  }
}
